// What the window must never do: run a stranger's code, lose work, or show others private data.
#include "findings/store.h"
#include "ui/driver.h"

#include <QDialog>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

using namespace dltl::test;

class SafetyTest : public QObject {
    Q_OBJECT

private slots:
    void saveAsCopiesTheReviews();
    void anyEditOfAWorkspaceEndsConsent_data();
    void anyEditOfAWorkspaceEndsConsent();
    void anEditOfWhatPythonImportsEndsConsent();
    void aFormulaFromTheHistoryRunsNoPython();
    void aSecondWindowDestroysNothing();
    void restoredWorkDestroysNothing();
    void aChangedLogIsOfferedAgain();
    void aNewerLogKeepsTheImportOptions();
    void anOptionThatNoLongerFitsIsAnError();
    void whatIsMadeOfAPrivateLogIsPrivate();
    void theReportShowsOnlyPickedColumns();
    void anExportChecksNothingAgain();
    void aModelThatWaitsForALogNeverRunsAsPython();
    void aWaitingExportEndsWithItsWorkspace();
    void loadingAScriptKeepsMacrosEditedMeanwhile();
    void theReportOffersEachColumnOnce();
};

namespace {

/// A formula that holds, and leaves the file `ran` in the folder.
std::string marking(const Driver& app) {
    return "x.(\"(x)open('" + app.folder().path("ran") + "', 'a').write('.')\")";
}

bool hasRun(const Driver& app) {
    return QFile::remove(QString::fromStdString(app.folder().path("ran")));
}

std::string saveWorkspaceAs(Driver& app, std::string_view name) {
    app.trigger("file.saveAs");
    app.chooseFile(app.folder().path(name));
    return app.folder().path(name);
}

std::string ruleNamesIn(const std::string& path) {
    std::string names;
    for (const dltl::core::Rule& rule : dltl::core::readWorkspace(path).content.rules)
        names += rule.name + ' ';
    return names;
}

bool comesToSay(Driver& app, std::string_view words) {
    return QTest::qWaitFor([&] { return app.notices().find(words) != std::string::npos; }, 60'000);
}

bool isOpenToOthers(const std::string& path) {
    return QFile::permissions(QString::fromStdString(path))
        .testAnyFlags(QFile::ReadGroup | QFile::ReadOther | QFile::ExeOther);
}

/// With "Step" as the activity, every case ends with Pay. With "Activity", none does.
constexpr std::string_view twoReadings = "Case,Activity,Step,Time\n"
                                         "1,a,Bill,2024-01-01\n1,b,Pay,2024-01-02\n";

void openWithStepAsActivity(Driver& app) {
    app.openLog(twoReadings, "january.csv");
    app.choose("option.activity", "Step");
    app.importForLogic();
    app.addRule("Paid", "F Pay");
}

} // namespace

void SafetyTest::anyEditOfAWorkspaceEndsConsent_data() {
    QTest::addColumn<QString>("key");
    for (const char* key : {"scope", "rules", "macros"})
        QTest::newRow(key) << key;
}

void SafetyTest::anyEditOfAWorkspaceEndsConsent() {
    QFETCH(const QString, key);
    Driver app;
    app.openLog();
    app.runInConsole("_SET ?m a");
    app.addRule("Mine", "F ?m");
    const std::string path = saveWorkspaceAs(app, "work.dltlw");

    QJsonObject edited = QJsonDocument::fromJson(app.folder().read("work.dltlw").c_str()).object();
    const QString code = QString::fromStdString(marking(app));
    edited[key] =
        QJsonObject{
            {"scope", code},
            {"rules", QJsonArray{QJsonObject{{"name", "Theirs"}, {"formula", code}}}},
            {"macros", QJsonArray{QJsonObject{{"name", "?m"}, {"kind", "list"}, {"values", code}}}}}
            .value(key);
    app.restart();
    app.folder().write("work.dltlw", QJsonDocument(edited).toJson().toStdString());
    app.open(path);
    app.press(Qt::CTRL | Qt::Key_Return);
    QVERIFY(!hasRun(app));
    app.clickButton("Allow Python");
    QVERIFY(hasRun(app));

    app.restart();
    app.open(path);
    QVERIFY(hasRun(app));
}

void SafetyTest::anEditOfWhatPythonImportsEndsConsent() {
    Driver app;
    app.openLog();
    app.folder().write("helping.py", "limit = 2\n");
    app.open(app.folder().write("own.py", "import helping\n"));
    app.clickButton("Run It as own");
    const std::string path = saveWorkspaceAs(app, "work.dltlw");
    const auto asks = [&] {
        app.restart();
        app.open(path);
        return app.notices().find("Allow it only if") != std::string::npos;
    };
    QVERIFY(!asks());
    for (const char* name : {"helping.py", "statistics.py"}) { // The second hides Python's own.
        app.folder().write(name, "limit = 3\n");
        QVERIFY(asks());
        app.clickButton("Allow Python");
        QVERIFY(!asks());
    }
}

void SafetyTest::aFormulaFromTheHistoryRunsNoPython() {
    Driver app;
    app.folder().write("log.mod", smallLog);
    const QJsonObject theirs{{"version", 2},
                             {"log", QJsonObject{{"path", "log.mod"}}},
                             {"formula", QString::fromStdString(marking(app))}};
    app.open(app.folder().write("theirs.dltlw", QJsonDocument(theirs).toJson().toStdString()));
    app.trigger("file.close");
    app.openLog();
    app.trigger("panel.history");
    app.doubleClickCell("History", 0, 1);
    QCOMPARE(app.result(), "Not checked yet");
    QVERIFY(!hasRun(app));
}

void SafetyTest::aSecondWindowDestroysNothing() {
    Driver first;
    first.openLog();
    const std::string path = saveWorkspaceAs(first, "work.dltlw");
    Driver second;
    second.open(path);
    second.addRule("Second", "F b");
    first.settle();
    first.addRule("First", "F a");
    first.find<QAction>("file.save").trigger();
    first.trigger("file.save"); // Its own save is no one else's change.
    QCOMPARE(QApplication::activeModalWidget(), nullptr);
    QVERIFY(comesToSay(second, "work.dltlw has changed on disk"));
    COMPARE_TEXT(first.notices(), "");

    second.trigger("file.save");
    second.clickButton("Cancel");
    COMPARE_TEXT(ruleNamesIn(path), "First ");
    second.trigger("file.save");
    second.clickButton("Overwrite");
    COMPARE_TEXT(ruleNamesIn(path), "Second ");
    COMPARE_TEXT(second.notices(), "");

    QVERIFY(comesToSay(first, "work.dltlw has changed on disk"));
    first.clickButton("Reload the Workspace");
    QCOMPARE(first.column("Rules", 0), "Second");
    COMPARE_TEXT(first.notices(), "");
}

void SafetyTest::restoredWorkDestroysNothing() {
    for (const bool isChanged : {false, true}) {
        Driver app;
        app.openLog();
        const std::string path = saveWorkspaceAs(app, "work.dltlw");
        app.addRule("Unsaved", "F a");
        const QDir copies(app.workbench().userFolder + "/recovery", "*.dltlw");
        QVERIFY(QTest::qWaitFor(
            [&] {
                const QFileInfoList found = QDir(copies.path()).entryInfoList(copies.nameFilters());
                return !found.isEmpty() &&
                       ruleNamesIn(found[0].filePath().toStdString()) == "Unsaved ";
            },
            60'000));
        app.restart();
        if (isChanged)
            app.folder().write("work.dltlw",
                               R"({"version": 2, "rules": [{"name": "Later", "formula": "a"}]})");
        app.clickButton("Restore It");
        app.trigger("file.save");
        COMPARE_TEXT(ruleNamesIn(path), isChanged ? "Later " : "Unsaved ");
    }
}

void SafetyTest::aChangedLogIsOfferedAgain() {
    Driver app;
    app.openLog();
    app.addRule("Has b", "F b");
    for (const auto& [rows, counts] :
         {std::pair{"t1,a\n", "0 passed, 1 failed"}, {"t1,b\nt2,b\n", "2 passed, 0 failed"}}) {
        app.folder().write("log.mod", std::string("aE\n") + rows);
        QVERIFY(comesToSay(app, "log.mod has changed on disk"));
        app.clickButton("Reload the Log");
        QCOMPARE(app.ruleCounts(), counts);
    }
}

void SafetyTest::aNewerLogKeepsTheImportOptions() {
    Driver app;
    openWithStepAsActivity(app);
    const std::string workspace = saveWorkspaceAs(app, "work.dltlw");
    const std::string newer =
        app.folder().write("february.csv", std::string(twoReadings) + "2,b,Pay,2024-02-02\n");
    app.open(newer);
    app.importForLogic();
    QCOMPARE(app.ruleCounts(), "2 passed, 0 failed");

    app.restart();
    app.drop(app.window(), {workspace, newer});
    app.importForLogic();
    QCOMPARE(app.ruleCounts(), "2 passed, 0 failed");
}

void SafetyTest::anOptionThatNoLongerFitsIsAnError() {
    Driver app;
    openWithStepAsActivity(app);
    app.openLog("Case,Activity,Time\n1,a,2024-01-01\n", "other.csv");
    QVERIFY(!app.find("importOpen").isEnabled());
    VERIFY_CONTAINS(app.column("Import findings", 0).toStdString(), "Step");
    app.clickButton("Reset the Options");
    app.importForLogic();
    QCOMPARE(app.ruleCounts(), "0 passed, 1 failed");

    openWithStepAsActivity(app);
    app.openLog();
    VERIFY_CONTAINS(app.notices(), "It was read with the import options chosen earlier");
    app.clickButton("Open It Without Them");
    QCOMPARE(app.workbench().document.log()->events->traceCount(), 3U);
}

void SafetyTest::whatIsMadeOfAPrivateLogIsPrivate() {
#ifdef Q_OS_WIN
    QSKIP("files have no such permissions here");
#endif
    Driver app;
    const std::string log = app.folder().write("log.mod", smallLog);
    QFile::setPermissions(QString::fromStdString(log), QFile::ReadOwner | QFile::WriteOwner);
    app.open(log);
    app.addRule("Has b", "F b");
    app.press(Qt::CTRL | Qt::Key_Return);
    app.trigger("panel.charts");
    for (const auto& [name, action] : {std::pair{"a.png", "export.chart"},
                                       {"a.xes", "export.traces"},
                                       {"a.csv", "export.byTrace"},
                                       {"a.res", "export.classic"},
                                       {"a.html", "report.html"},
                                       {"a.pdf", "report.pdf"}}) {
        app.trigger(action);
        app.chooseFile(app.folder().path(name));
        QVERIFY2(!app.folder().read(name).empty() && !isOpenToOthers(app.folder().path(name)),
                 name);
    }
    const QString copies = app.workbench().userFolder + "/recovery";
    QVERIFY(QTest::qWaitFor([&] { return !QDir(copies, "*.dltlw").isEmpty(); }, 60'000));
    for (const std::string& path :
         {app.folder().path("user"), app.folder().path("user/history.json"),
          QDir(copies, "*.dltlw").entryInfoList()[0].filePath().toStdString()})
        QVERIFY2(QFile::exists(QString::fromStdString(path)) && !isOpenToOthers(path),
                 path.c_str());
}

void SafetyTest::theReportShowsOnlyPickedColumns() {
    Driver app;
    std::string log = "aE,sDiagnosis\n";
    for (int i = 0; i < 40; ++i)
        log += 't' + std::to_string(i) + (i % 2 == 0 ? ",a&gout\n" : ",b&flu\n");
    app.openLog(log);
    app.addRule("Has b", "F b");
    const auto reportTells = [&](std::string_view name) {
        app.trigger("report.html");
        app.chooseFile(app.folder().path(name));
        return app.folder().read(name).find("Diagnosis") != std::string::npos;
    };
    QVERIFY(!reportTells("first.html"));
    app.trigger("report.columns");
    app.find<QListWidget>("Columns in the Report")
        .findItems("Diagnosis", Qt::MatchExactly)[0]
        ->setCheckState(Qt::Checked);
    app.clickButton("OK");
    QVERIFY(reportTells("second.html"));
}

void SafetyTest::anExportChecksNothingAgain() {
    Driver app;
    app.openLog();
    app.addRule("Marks", QString::fromStdString(marking(app)));
    QVERIFY(hasRun(app));
    app.trigger("export.byTrace");
    app.chooseFile(app.folder().path("a.csv"));
    VERIFY_CONTAINS(app.folder().read("a.csv"), "t1,2,satisfied");
    QVERIFY(!hasRun(app));
}

void SafetyTest::aModelThatWaitsForALogNeverRunsAsPython() {
    Driver app;
    const std::string model =
        app.folder().write("x.json", "open('" + app.folder().path("ran") + "', 'w')\n");
    app.drop(app.window(), {app.folder().write("log.csv", "case,activity\n1,a\n"), model});
    app.drop(app.window(), {app.folder().write("kinds.ttl", "<e:a> <e:b> <e:c> .")});
    app.importForLogic();
    QVERIFY(!hasRun(app));
    const dltl::core::Workspace& workspace = app.workbench().document.workspace();
    QVERIFY(workspace.propositions.empty());
    COMPARE_TEXT(workspace.model, model);
    QCOMPARE(workspace.graph.ontologies.size(), 1U);
}

void SafetyTest::aWaitingExportEndsWithItsWorkspace() {
    Driver app;
    app.openLog();
    dltl::ui::Document& document = app.workbench().document;
    document.addRule({"Has b", "F b"});
    app.find<QAction>("export.byTrace").trigger(); // The rule has no result yet.
    document.replace(document.workspace(), document.log(), {}, {});
    app.settle();
    QCOMPARE(QApplication::activeModalWidget(), nullptr);
}

void SafetyTest::loadingAScriptKeepsMacrosEditedMeanwhile() {
    Driver app;
    app.openLog();
    dltl::ui::Workbench& workbench = app.workbench();
    using dltl::core::MacroKind;
    workbench.document.setMacro({}, {"?mine", MacroKind::List, "a"});
    app.settle();
    bool isEdited = false;
    const QObject context;
    connect(&workbench.lanes, &dltl::ui::Lanes::busyChanged, &context, [&] {
        const dltl::ui::Lane* lane = workbench.lanes.foremost();
        if (lane != nullptr && lane->label() == "Reading the formulas" &&
            !std::exchange(isEdited, true))
            workbench.document.setMacro("?mine", {"?mine", MacroKind::List, "b"});
    });
    app.open(app.folder().write("rules.txt", "_SET ?theirs c\nF ?theirs\n"));
    QVERIFY(isEdited);
    QCOMPARE(workbench.document.macros().size(), 2U);
    COMPARE_TEXT(workbench.document.macros()[0].text, "b");
}

void SafetyTest::theReportOffersEachColumnOnce() {
    Driver app;
    app.openLog("Case,Activity\n1,a\n", "log.csv");
    app.importForLogic();
    app.addRule("Has a", "F a");
    app.trigger("report.columns");
    QCOMPARE(app.find<QListWidget>("Columns in the Report")
                 .findItems("Activity", Qt::MatchExactly)
                 .size(),
             1);
}

void SafetyTest::saveAsCopiesTheReviews() {
    using namespace dltl::core;
    Driver app;
    app.open(app.folder().write("log.mod", "aE\nt,a\n"));
    const std::string secret =
        ReviewStore(storeBeside(saveWorkspaceAs(app, "first.dltlw"))).pseudonymSecret();
    COMPARE_TEXT(ReviewStore(storeBeside(saveWorkspaceAs(app, "second.dltlw"))).pseudonymSecret(),
                 secret);
}

WINDOW_TEST_SUITE(SafetyTest)
#include "tst_safety.moc"
