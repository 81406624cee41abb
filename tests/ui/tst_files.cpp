// Opening, dropping, saving, recovering and exporting.
#include "support/run_console.h"
#include "ui/driver.h"

#include <QComboBox>
#include <QDir>
#include <QMessageBox>

using namespace dltl::test;

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void theStartPageLeadsToExamplesAndRecentFiles();
    void filesCanBeDroppedAnywhere();
    void filesDroppedOnTheIconOpenTogether();
    void csvColumnsAreConfirmedOrChanged();
    void anAmbiguousCsvSaysWhatToChoose();
    void xesOffersClassifiersAndLifecycles();
    void aBadOrCancelledLogLeavesTheOpenOne();
    void aScriptRunsNothingUntilTheUserAgrees();
    void aScriptWaitsForALog();
    void aWorkspaceComesBackWholeAndTheConsoleAgrees();
    void aMovedLogIsLocated();
    void aNewerWorkspaceIsRefused();
    void unsavedWorkSurvivesACrash();
    void closingAsksOnlyIfWorkWouldBeLost();
    void savingTakesInTheEditOfARule();
    void resultsAreExported();
    void realLogsOpen();
};

namespace {

bool hasCopyWith(const Driver& app, std::string_view text) {
    const QDir folder(QString::fromStdString(app.folder().path("user/recovery")));
    const QFileInfoList copies = folder.entryInfoList({"*.dltlw"});
    return std::any_of(copies.begin(), copies.end(), [&](const QFileInfo& copy) {
        return readFile(copy.filePath().toStdString()).find(text) != std::string::npos;
    });
}

} // namespace

void FilesTest::theStartPageLeadsToExamplesAndRecentFiles() {
    Driver app;
    app.click(app.find("Purchase to pay"));
    QCOMPARE(app.ruleCounts(),
             "17 passed, 2 not applicable, 1 failed|17 passed, 2 not applicable, 1 failed|16 "
             "passed, 3 not applicable, 1 failed|17 passed, 2 not applicable, 1 failed");
    QVERIFY(app.workbench().document.path().isEmpty());
    app.press(Qt::CTRL | Qt::Key_W);
    app.click(app.find("Orders"));
    QCOMPARE(app.result(), "75%, 3 passed, 1 not applicable, 1 failed");
    QCOMPARE(app.find("problems").windowTitle(), "Problems");

    app.openLog();
    app.restart();
    app.click(app.find("log.mod"));
    QCOMPARE(app.label("logName") + ' ' + app.label("logSummary"), "log.mod 3 cases");
    app.trigger("help.about");
    VERIFY_CONTAINS(app.window().findChild<QMessageBox*>()->text().toStdString(),
                    "DLTL Workbench 0.");
}

void FilesTest::filesCanBeDroppedAnywhere() {
    Driver app;
    app.drop(app.find("startPage"), {app.folder().write("first.mod", smallLog)});
    QCOMPARE(app.column("Traces", "Trace"), "t1|t2|t10");
    app.type("F b");
    int number = 0;
    for (QWidget* target :
         {app.editor().viewport(), app.view("Rules").viewport(), &app.find("traceSearch")}) {
        const std::string id = std::to_string(++number);
        app.drop(*target, {app.folder().write(id + ".mod", "aE\n" + id + ",b\n")});
        COMPARE_TEXT(app.column("Traces", "Trace").toStdString(), id);
    }
    COMPARE_TEXT(app.editor().text(), "F b");

    app.drop(app.window(), {app.folder().write("rules.txt", "; Has one\nF ?m\n"),
                            app.folder().write("a.init", "_SET ?m b\n"),
                            app.folder().path("first.mod"), app.folder().path("1.mod")});
    QCOMPARE(app.column("Rules", 0), "Has one");
    QCOMPARE(app.ruleCounts(), "2 passed, 1 failed");
    VERIFY_CONTAINS(app.notices(), "1.mod: it was not opened");
}

void FilesTest::filesDroppedOnTheIconOpenTogether() {
    Driver app;
    for (const std::string& path : {app.folder().write("rules.txt", "; Has one\nF b\n"),
                                    app.folder().write("año 1.mod", smallLog)}) {
        QFileOpenEvent event(QString::fromStdString(path));
        QApplication::sendEvent(QApplication::instance(), &event);
    }
    app.settle();
    QCOMPARE(app.label("logName"), "año 1.mod");
    QCOMPARE(app.ruleCounts(), "2 passed, 1 failed");
}

void FilesTest::csvColumnsAreConfirmedOrChanged() {
    Driver app;
    app.openLog("Case;Activity;Customer\n1;a;x\n2;b;x\n", "log.csv");
    QCOMPARE(app.find<QComboBox>("option.case").currentText(), "Case");
    QCOMPARE(app.column("Preview", "activity = Activity"), "a|b");
    QCOMPARE(app.label("importOutcome"), "2 cases, 2 events and 2 activities");
    app.choose("option.case", "Customer");
    QCOMPARE(app.label("importOutcome"), "1 case, 2 events and 2 activities");
    app.importForLogic();
    QCOMPARE(app.column("Traces", "Trace"), "x");
    app.trigger("page.data");
    VERIFY_CONTAINS(app.column("Import report", 0).toStdString(), "Case = 'Customer'");
    app.trigger("page.logic");

    app.trigger("file.options");
    app.choose("option.case", "Case");
    app.press(Qt::Key_Escape);
    QVERIFY(app.view("Traces").isVisible());
    QCOMPARE(app.column("Traces", "Trace"), "x");
}

void FilesTest::anAmbiguousCsvSaysWhatToChoose() {
    Driver app;
    app.openLog("case,activity,time\n1,a,01/02/2024 10:00\n1,b,02/01/2024 10:00\n", "log.csv");
    VERIFY_CONTAINS(app.column("Import findings", 0).toStdString(),
                    "choose “Date format: Day, month, year”");
    QVERIFY(!app.find("importOpen").isEnabled());
    app.choose("option.date-format", "Day, month, year");
    app.importForLogic();
    QCOMPARE(app.column("Events", "time"), "2024-01-02 10:00:00|2024-02-01 10:00:00");
}

void FilesTest::xesOffersClassifiersAndLifecycles() {
    const auto event = [](const std::string& lifecycle) {
        return R"(<event><string key="concept:name" value="a"/><string key="lifecycle:transition" value=")" +
               lifecycle + R"("/></event>)";
    };
    Driver app;
    app.openLog(
        R"(<log><classifier name="Both" keys="concept:name lifecycle:transition"/><trace>)" +
            event("start") + event("complete") + "</trace></log>",
        "log.xes");
    app.choose("option.classifier", "Both (concept:name lifecycle:transition)");
    QCOMPARE(app.column("Preview", "Activity"), "a+complete|a+start");
    app.choose("option.lifecycle", "Keep only complete");
    QCOMPARE(app.find<QComboBox>("option.lifecycle").count(), 3);
    app.importForLogic();
    QCOMPARE(app.column("Events", "Event"), "a+complete");
}

void FilesTest::aBadOrCancelledLogLeavesTheOpenOne() {
    Driver app;
    app.openLog();
    app.openLog("aE,nV\nt,a\n", "bad.mod");
    VERIFY_CONTAINS(app.notices(), "bad.mod, line 2: ");
    app.open(app.folder().path("absent.csv"));
    app.press(Qt::Key_Escape);

    app.workbench().import.begin({app.folder().write("other.mod", "aE\nu,a\n")},
                                 dltl::ui::LogImport::Asking::Never);
    app.press(Qt::Key_Escape);
    QVERIFY(app.view("Traces").isVisible());
    QCOMPARE(app.column("Traces", "Trace"), "t1|t2|t10");
}

void FilesTest::aScriptRunsNothingUntilTheUserAgrees() {
    Driver app;
    app.openLog();
    const std::string command = "@echo ran>\"" + app.folder().path("proof") + '"';
    app.drop(app.window(),
             {app.folder().write("rules.txt", "F b\n" + command + "\n_WRITE\n_BYE\n")});
    QCOMPARE(app.ruleCounts(), "2 passed, 1 failed");
    COMPARE_TEXT(app.find<QPlainTextEdit>("noticeDetails").toPlainText().toStdString(),
                 command + "\n_WRITE");
    QCOMPARE(app.folder().entries(), QStringList({"log.mod", "rules.txt", "user"}));

    app.folder().write("rules.txt", "@echo changed>\"" + app.folder().path("proof") + '"');
    app.clickButton("Run the Whole File in the Console");
    QVERIFY(app.folder().read("proof").starts_with("ran"));
    COMPARE_TEXT(app.folder().read("log.forms"), "F b\n");
    QVERIFY(QApplication::activeModalWidget() == nullptr && app.window().isVisible());
}

void FilesTest::aScriptWaitsForALog() {
    Driver app;
    app.open(app.folder().write("rules.txt", "F\nb $\nF c $\n"));
    VERIFY_CONTAINS(app.notices(), "Open a log, and rules.txt");
    app.openLog();
    QCOMPARE(app.column("Rules", 0), "F b|F c");
}

void FilesTest::aWorkspaceComesBackWholeAndTheConsoleAgrees() {
    Driver app;
    QDir(QString::fromStdString(app.folder().path())).mkdir("old");
    app.openLog("Case,Activity,Customer\n1,a,x\n2,b,x\n3,a,y\n", "old/log.csv");
    app.choose("option.case", "Customer");
    app.importForLogic();
    app.runInConsole("_SET ?m a, b");
    app.addRule("Has é", "F ?m");
    app.typeFormula("a draft");
    QVERIFY(app.window().isWindowModified());
    app.press(QKeySequence::Save);
    app.chooseFile(app.folder().path("old/work"));
    QVERIFY(!app.window().isWindowModified());

    QVERIFY(QDir(QString::fromStdString(app.folder().path())).rename("old", "new"));
    app.restart();
    app.open(app.folder().path("new/work.dltlw"));
    QCOMPARE(app.ruleCounts(), "2 formulas, 50% to 100%");
    COMPARE_TEXT(app.editor().text(), "a draft");
    QVERIFY(!app.window().isWindowModified());
    VERIFY_CONTAINS(runConsole(app.folder(), {"--workspace", "new/work.dltlw"}).out,
                    "Has é:\n2,0,100.0\n1,1,50.0\n");
}

void FilesTest::aMovedLogIsLocated() {
    Driver app;
    app.open(app.folder().write(
        "w.dltlw", R"({"version": 1, "log": {"path": "gone.csv", "options": {"case": "k"}},
                                               "rules": [{"name": "R", "formula": "F b"}]})"));
    VERIFY_CONTAINS(app.notices(), "no longer at ");
    QCOMPARE(app.ruleCounts(), "no log is open");
    app.clickButton("Locate the Log…");
    app.chooseFile(app.folder().write("moved.csv", "case,activity,k\n1,a,x\n2,b,x\n"));
    QCOMPARE(app.ruleCounts(), "1 passed, 0 failed");
    COMPARE_TEXT(app.notices(), "");
    app.press(QKeySequence::Save);
    VERIFY_CONTAINS(app.folder().read("w.dltlw"), R"("path": "moved.csv")");

    QDir(QString::fromStdString(app.folder().path())).rename("moved.csv", "again.csv");
    app.open(app.folder().path("w.dltlw"));
    app.drop(app.window(), {app.folder().path("again.csv")});
    app.importForLogic();
    QCOMPARE(app.ruleCounts(), "1 passed, 0 failed");
}

void FilesTest::aNewerWorkspaceIsRefused() {
    Driver app;
    app.openLog();
    app.open(app.folder().write("w.dltlw", R"({"version": 3, "anything": []})"));
    VERIFY_CONTAINS(app.notices(), "w.dltlw: this workspace has version 3");
    QCOMPARE(app.column("Traces", "Trace"), "t1|t2|t10");
}

void FilesTest::unsavedWorkSurvivesACrash() {
    Driver app;
    app.openLog();
    app.press(QKeySequence::Save);
    app.chooseFile(app.folder().path("w.dltlw"));
    app.addRule("Unsaved", "F b");
    app.typeFormula("G (a &");
    QVERIFY(QTest::qWaitFor([&] { return hasCopyWith(app, "G (a &"); }, 60000));

    // A second window leaves the work of a living one alone.
    const dltl::ui::MainWindow other(QString::fromStdString(app.folder().path("user")), {});
    app.settle();
    QVERIFY(other.findChildren<QWidget*>("notice").isEmpty());

    for (int crash = 0; crash < 2; ++crash) {
        app.restart();
        VERIFY_CONTAINS(app.notices(), "unsaved work on w.dltlw");
        app.clickButton("Restore It");
        COMPARE_TEXT(app.notices(), "");
        QCOMPARE(app.ruleCounts(), "2 passed, 1 failed");
        COMPARE_TEXT(app.editor().text(), "G (a &)");
        QVERIFY(app.window().isWindowModified());
    }
    app.press(QKeySequence::Save);
    VERIFY_CONTAINS(app.folder().read("w.dltlw"), "Unsaved");
    QVERIFY(app.window().close());
    app.restart();
    COMPARE_TEXT(app.notices(), "");
}

void FilesTest::closingAsksOnlyIfWorkWouldBeLost() {
    Driver app;
    app.openLog();
    app.addRule("R", "F b");
    app.press(Qt::CTRL | Qt::Key_Q);
    app.clickButton("Cancel");
    QVERIFY(app.window().isVisible());

    app.press(Qt::CTRL | Qt::Key_Q);
    app.clickButton("Save");
    app.chooseFile(app.folder().path("w.txt"));
    VERIFY_CONTAINS(app.notices(), "must end in .dltlw");
    QVERIFY(app.window().isVisible());
    app.clickButton("Choose Another Name…");
    app.chooseFile(app.folder().path("w"));
    QVERIFY(!app.window().isVisible());
    VERIFY_CONTAINS(app.folder().read("w.dltlw"), "F b");
}

void FilesTest::resultsAreExported() {
    Driver app;
    app.openLog("aE\n=1+1,a\n@t,b\n");
    app.addRule("+Has a", "F a");
    app.typeFormula("F b");
    app.trigger("export.byTrace");
    app.chooseFile(app.folder().path("verdicts"));
    COMPARE_TEXT(app.folder().read("verdicts.csv").substr(3),
                 "case,events,'+Has a,F b,'+Has a: outcome,F b: "
                 "outcome\n'=1+1,1,satisfied,violated,passed,failed\n'@t,1,violated,satisfied,"
                 "failed,passed\n");
    app.trigger("export.byRule");
    app.chooseFile(app.folder().path("counts"));
    COMPARE_TEXT(app.folder().read("counts.csv").substr(3),
                 "rule,formula,satisfied,violated,percent,warning,vacuous,scope,passed,not_"
                 "applicable,pending,unknown,failed,pass_rate\n'+Has a,F "
                 "a,1,1,50.0,,0,,1,0,0,0,1,0.5\nF b,F b,1,1,50.0,,0,,1,0,0,0,1,0.5\n");
    app.trigger("export.classic");
    app.chooseFile(app.folder().path("all"));
    COMPARE_TEXT(app.folder().read("all.res"), "=1+1,1,0\n@t,0,1\n");
    COMPARE_TEXT(app.folder().read("all.forms"), "F a\nF b\n");

    app.addRule("Misspelt", "G !zebra");
    app.trigger("export.byRule");
    app.chooseFile(app.folder().path("warned"));
    VERIFY_CONTAINS(app.notices(), "'Misspelt' has a warning");
    VERIFY_CONTAINS(
        app.folder().read("warned.csv").substr(app.folder().read("warned.csv").find("100.0,")),
        "zebra");
    app.addRule("Broken", "a &");
    app.trigger("export.byRule");
    VERIFY_CONTAINS(app.notices(), "'Broken' has no result");
    QVERIFY(QApplication::activeModalWidget() == nullptr);
}

void FilesTest::realLogsOpen() {
    REQUIRE_SHARED_DATA();
    Driver app(Driver::Models::Untested);
    app.drop(app.window(), {sharedPath("logs/sepsis.xes.gz")});
    app.importForLogic();
    QCOMPARE(app.label("logSummary"), "1,050 cases · as of 5 Jun 2015");
    app.typeFormula("F 'Return ER'");
    QCOMPARE(app.result(), "28%, 294 passed, 756 failed");
}

void FilesTest::savingTakesInTheEditOfARule() {
    Driver app;
    app.folder().write("log.mod", smallLog);
    app.open(app.folder().write(
        "w.dltlw",
        R"({"version": 1, "log": {"path": "log.mod"}, "rules": [{"name": "R", "formula": "F b"}]})"));
    app.press(Qt::CTRL | Qt::Key_L);
    app.type(" | a");
    QVERIFY(app.window().isWindowModified());
    app.press(QKeySequence::Save);
    QVERIFY(!app.window().isWindowModified());
    VERIFY_CONTAINS(runConsole(app.folder(), {"--workspace", "w.dltlw"}).out, "R:\n3,0,100.0");
}

WINDOW_TEST_SUITE(FilesTest)
#include "tst_files.moc"
