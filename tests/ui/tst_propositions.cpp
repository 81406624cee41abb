// Python in the window: when it may run, and what is shown of it.
#include "ui/driver.h"

#include <QFile>

using namespace dltl::test;

class PropositionsTest : public QObject {
    Q_OBJECT

private slots:
    void aDroppedFileIsListedShownAndCompleted();
    void typingRunsNoPython();
    void aChangedFileIsReloaded();
    void anEditDuringLoadingIsNoticed();
    void aBrokenFileGivesNoVerdict();
    void anEndlessLoopIsCancelled();
    void aWorkspaceFromElsewhereAsksFirst();
    void aFormulaFileAsksFirst();
    void theConsoleSharesItsModules();
    void theEnvironmentCanBeChosen();
    void aNewNameDoesNotRestartASlowCheck();
};

namespace {

constexpr const char* callsIsSmall = R"f(x.("(x)own.is_small(x[V])"))f";
constexpr const char* twoOfThree = "66.7%, 2 passed, 1 failed";

/// Each call leaves the file `called` beside it.
std::string moduleWithLimit(int limit) {
    return "import pathlib\n"
           "def is_small(value):\n"
           "    '''Whether it is under the limit.'''\n"
           "    pathlib.Path(__file__).with_name('called').touch()\n"
           "    return value < " +
           std::to_string(limit) + '\n';
}

bool exists(const Driver& app, std::string_view name) {
    return QFile::exists(QString::fromStdString(app.folder().path(name)));
}

void load(Driver& app, std::string_view source) {
    app.openLog();
    app.drop(app.window(), {app.folder().write("own.py", source)});
    app.clickButton("Run It as own");
}

void check(Driver& app, const QString& formula) {
    app.typeFormula(formula);
    app.press(Qt::CTRL | Qt::Key_Return);
}

} // namespace

void PropositionsTest::aDroppedFileIsListedShownAndCompleted() {
    Driver app;
    load(app, moduleWithLimit(2));
    QCOMPARE(app.column("Propositions", 0).simplified(), "own| is_small(value)");
    COMPARE_TEXT(app.find<QPlainTextEdit>("Proposition source").toPlainText().toStdString(),
                 moduleWithLimit(2));
    app.clickCell("Propositions", 1);
    QCOMPARE(app.label("propositionMessage"), "Whether it is under the limit.");

    app.typeFormula("");
    app.type("x.(\"(x)own.");
    const auto* list = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
    QVERIFY(list != nullptr);
    VERIFY_CONTAINS(list->currentIndex().data().toString().toStdString(), "is_small");
    VERIFY_CONTAINS(
        list->currentIndex().data(Qt::AccessibleDescriptionRole).toString().toStdString(),
        "Whether it is under the limit.");
}

void PropositionsTest::typingRunsNoPython() {
    Driver app;
    load(app, moduleWithLimit(2));
    app.typeFormula(callsIsSmall);
    QCOMPARE(app.result(), "Not checked yet");
    QVERIFY(!exists(app, "called"));
    app.press(Qt::CTRL | Qt::Key_Return);
    QCOMPARE(app.result(), twoOfThree);
    QVERIFY(QFile::remove(QString::fromStdString(app.folder().path("called"))));

    app.typeFormula(R"f(x.("(x)own.is_small(x[V] + 100)"))f");
    QCOMPARE(app.result(), "Not checked yet");
    app.trigger("python.reload");
    QVERIFY(!exists(app, "called"));
}

void PropositionsTest::aChangedFileIsReloaded() {
    Driver app;
    load(app, moduleWithLimit(2));
    app.addRule("Small", callsIsSmall);
    QCOMPARE(app.ruleCounts(), "2 passed, 1 failed");
    QCOMPARE(app.result(), twoOfThree);

    for (const auto& [limit, counts] :
         {std::pair{9, "3 passed, 0 failed"}, {0, "0 passed, 3 failed"}}) {
        app.folder().write("own.py", moduleWithLimit(limit));
        QVERIFY(QTest::qWaitFor([&] { return !app.notices().empty(); }, 60'000));
        app.settle();
        VERIFY_CONTAINS(app.notices(), "own.py has changed");
        QCOMPARE(app.result(), "Not checked yet");
        app.clickButton("Reload and Check");
        QCOMPARE(app.ruleCounts(), counts);
        VERIFY_CONTAINS(app.result().toStdString(), counts);
    }
}

void PropositionsTest::anEditDuringLoadingIsNoticed() {
    Driver app;
    load(app,
         moduleWithLimit(9) + "pathlib.Path(__file__).write_text('is_small = (2.0).__gt__')\n");
    VERIFY_CONTAINS(app.notices(), "own.py has changed");
    check(app, callsIsSmall);
    QCOMPARE(app.result(), twoOfThree);
}

void PropositionsTest::aBrokenFileGivesNoVerdict() {
    Driver app;
    load(app, "\ndef is_small(value:\n");
    VERIFY_CONTAINS(app.label("propositionMessage").toStdString(), "own.py, line 2");
    check(app, callsIsSmall);
    QCOMPARE(app.result(), "No result");
    app.folder().write("own.py", moduleWithLimit(2));
    QVERIFY(QTest::qWaitFor([&] { return !app.notices().empty(); }, 60'000));
    app.press(Qt::CTRL | Qt::Key_Return);
    QCOMPARE(app.result(), twoOfThree);
}

void PropositionsTest::anEndlessLoopIsCancelled() {
    Driver app;
    load(app, moduleWithLimit(2) + "def spin():\n    is_small(0)\n    while True: pass\n");
    app.typeFormula(R"f(x.("(x)own.spin()"))f");
    app.find<QAction>("formula.check").trigger();
    QVERIFY(QTest::qWaitFor([&] { return exists(app, "called"); }, 60'000));
    app.press(Qt::Key_Escape);
    QCOMPARE(app.result(), "Cancelled");
    check(app, callsIsSmall);
    QCOMPARE(app.result(), twoOfThree);
}

void PropositionsTest::aWorkspaceFromElsewhereAsksFirst() {
    Driver app;
    app.folder().write("log.mod", smallLog);
    const std::string source = moduleWithLimit(2) + "is_small(0)\n";
    app.folder().write("own.py", source);
    const std::string path = app.folder().write("theirs.dltlw", R"f({
        "version": 1, "log": {"path": "log.mod"},
        "propositions": [{"module": "own", "path": "own.py"}],
        "rules": [{"name": "Small", "formula": "x.(\"(x)own.is_small(x[V])\")"},
                  {"name": "Native", "formula": "F b"}]})f");
    app.open(path);
    app.press(Qt::CTRL | Qt::Key_Return);
    VERIFY_CONTAINS(app.notices(), "Allow it only if you trust theirs.dltlw");
    QCOMPARE(app.ruleCounts(), "not checked: needs Python|2 passed, 1 failed");
    QVERIFY(!exists(app, "called"));
    app.clickButton("Allow Python");
    QCOMPARE(app.ruleCounts(), "2 passed, 1 failed|2 passed, 1 failed");

    app.restart();
    app.open(path);
    QCOMPARE(app.result(), twoOfThree);

    app.folder().write("own.py", source + "# Someone has changed it.\n");
    app.press(QKeySequence::Save);
    app.restart();
    app.open(path);
    QCOMPARE(app.result(), "Not checked yet");
}

void PropositionsTest::aFormulaFileAsksFirst() {
    Driver app;
    app.openLog();
    app.open(app.folder().write("rules.txt", "x.(\"(x)sum([x[V]]) < 2\")\n"));
    QCOMPARE(app.ruleCounts(), "not checked: needs Python");
    app.clickButton("Allow Python");
    QCOMPARE(app.ruleCounts(), "2 passed, 1 failed");
}

void PropositionsTest::theConsoleSharesItsModules() {
    Driver app;
    app.openLog();
    const std::string path = app.folder().write("own.py", moduleWithLimit(2) + "print('<b>hi')\n");
    app.runInConsole("_LOAD own " + QString::fromStdString(path));
    app.runInConsole(callsIsSmall);
    const std::string shown =
        app.find<QPlainTextEdit>("Console output").toPlainText().toStdString();
    VERIFY_CONTAINS(shown, "<b>hi\n");
    VERIFY_CONTAINS(shown, "2,1,66.67");
    QCOMPARE(app.result(), twoOfThree);
    QCOMPARE(app.workbench().document.workspace().propositions.size(), 1U);

    emit app.workbench().requests.panelRequested("propositions");
    app.trigger("python.remove");
    QCOMPARE(app.column("Propositions", 0), "");
    QCOMPARE(app.result(), "No result");
}

void PropositionsTest::theEnvironmentCanBeChosen() {
    Driver app;
    const QString environment =
        app.folder().makeEnvironment("def is_small(value): return value < 2\n");
    load(app, "from installed import is_small\n");
    VERIFY_CONTAINS(app.label("propositionMessage").toStdString(), "No module named 'installed'");
    app.trigger("python.environment");
    app.chooseFile(environment.toStdString());
    check(app, callsIsSmall);
    QCOMPARE(app.result(), twoOfThree);
    app.restart();
    QCOMPARE(app.workbench().propositions.environment(), environment);
}

void PropositionsTest::aNewNameDoesNotRestartASlowCheck() {
    Driver app;
    app.openLog("aE\nt1,a\n");
    dltl::ui::Document& document = app.workbench().document;
    document.addRule({"Slow", "x.(\"(x)[open('" + app.folder().path("calls") +
                                  "', 'a').write('.'), __import__('time').sleep(0.5)]\")"});
    QVERIFY(QTest::qWaitFor([&] { return exists(app, "calls"); }, 60'000));
    QVERIFY(app.workbench().ruleChecks.isChecking());
    dltl::core::Rule rule = document.rules()[0];
    rule.name = rule.notes = "Renamed";
    document.changeRule(0, rule);
    app.settle();
    QCOMPARE(app.column("Rules", 0), "Renamed");
    QCOMPARE(app.ruleCounts(), "1 passed, 0 failed");
    COMPARE_TEXT(app.folder().read("calls"), ".");
}

WINDOW_TEST_SUITE(PropositionsTest)
#include "tst_propositions.moc"
