// Rules, macros, and the console that shares them.
#include "ui/driver.h"
#include "widgets/theme.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>

using namespace dltl::test;
using namespace dltl::ui;

class RulesTest : public QObject {
    Q_OBJECT

private slots:
    void rulesAreAddedEditedMovedDeletedAndRestored();
    void aRuleShowsItsShareAsABar();
    void anotherLogIsCheckedAgainstEveryRule();
    void macrosArePreviewedAndExpanded();
    void aBadMacroIsNotApplied();
    void thePanelsFollowTheConsole();
    void theConsoleFollowsThePanels();
    void theConsoleFollowsAChangedMacro();
    void rulesRecoverFromAMacroThatCannotBeMade();
    void commandsAndPanelsWorkFromTheKeyboard();
    void aPanelTakesUpATabOnlyWhileItIsOfUse();
    void anotherLogCanLeaveTheWorkspaceAsItWas();
};

namespace {

std::string printed(Driver& app) {
    return app.find<QPlainTextEdit>("Console output").toPlainText().toStdString();
}

} // namespace

void RulesTest::rulesAreAddedEditedMovedDeletedAndRestored() {
    Driver app;
    app.openLog();
    app.addRule("Has b", "F b");
    app.addRule("Starts with c", "c");
    app.addRule("Broken", "F (a &)");
    QCOMPARE(app.column("Rules", 0), "Has b|Starts with c|Broken");
    QVERIFY(app.ruleCounts().startsWith("2 passed, 1 failed|1 passed, 2 failed|Expected"));

    app.press(Qt::Key_Delete);
    app.press(Qt::ALT | Qt::Key_Up);
    QCOMPARE(app.column("Rules", 0), "Starts with c|Has b");
    app.clickCell("Rules", 1);
    COMPARE_TEXT(app.editor().text(), "F b");
    app.press(Qt::CTRL | Qt::Key_L);
    app.type(" | a");
    QCOMPARE(app.label("ruleTitle"), "Has b (edited)");
    QCOMPARE(app.ruleCounts(), "1 passed, 2 failed|2 passed, 1 failed");
    app.clickButton("Update Rule");
    QCOMPARE(app.ruleCounts(), "1 passed, 2 failed|3 passed, 0 failed");

    app.press(Qt::ALT | Qt::Key_1);
    app.press(QKeySequence::Undo);
    COMPARE_TEXT(app.editor().text(), "F b");
    app.press(QKeySequence::Undo);
    app.press(QKeySequence::Undo);
    QCOMPARE(app.column("Rules", 0), "Has b|Starts with c|Broken");

    QAbstractItemModel& model = *app.view("Rules").model();
    const std::unique_ptr<QMimeData> dragged(model.mimeData({model.index(0, 0)}));
    QVERIFY(model.dropMimeData(dragged.get(), Qt::MoveAction, 2, 0, {}));
    QCOMPARE(app.column("Rules", 0), "Starts with c|Has b|Broken");
}

void RulesTest::aRuleShowsItsShareAsABar() {
    Driver app;
    app.openLog();
    app.addRule("Has b", "F b");
    const QImage image = app.view("Rules").viewport()->grab().toImage();
    const auto area = [&](Truth truth) {
        return pixelsOf(image, truthColour(truth, app.window().palette()));
    };
    QVERIFY(area(Truth::False) > 100);
    QCOMPARE(qRound(3.0 * area(Truth::True) / area(Truth::False)), 6);
}

void RulesTest::anotherLogIsCheckedAgainstEveryRule() {
    Driver app;
    app.openLog();
    app.addRule("Has b", "F b");
    app.addRule("Has c", "F c");
    app.openLog("aE\nu,b\n", "other.mod");
    QCOMPARE(app.ruleCounts(), "1 passed, 0 failed|0 passed, 1 failed");
    QCOMPARE(app.result(), "0%, 0 passed, 1 failed");
    QCOMPARE(app.find("problems").windowTitle(), "Problems (1)");
    app.clickButton("Start Without Them");
    app.clickButton("Discard");
    QCOMPARE(app.ruleCounts(), "");
    QCOMPARE(app.column("Traces", "Trace"), "u");
}

void RulesTest::anotherLogCanLeaveTheWorkspaceAsItWas() {
    Driver app;
    app.openLog();
    app.runInConsole("_SCOPE a");
    app.trigger("file.save");
    app.chooseFile(app.folder().path("first.dltlw"));
    app.openLog("aE\nu,b\nu,a\n", "other.mod");
    app.clickButton("Clear the Scope");
    QCOMPARE(app.column("Traces", "Trace"), "u");

    app.clickButton("Start Without Them");
    app.clickButton("Save");
    QCOMPARE(app.column("Traces", "Trace"), "u");
    VERIFY_CONTAINS(app.folder().read("first.dltlw"), "\"log.mod\"");

    app.open(app.folder().path("first.dltlw"));
    app.addRule("Has b", "F b");
    app.trigger("file.save");
    app.open(app.folder().path("other.mod"));
    app.clickButton("Start Without Them");
    QVERIFY(app.workbench().document.rules().empty());
    QCOMPARE(app.column("Traces", "Trace"), "u");
}

void RulesTest::macrosArePreviewedAndExpanded() {
    Driver app;
    app.openLog();
    const auto define = [&](const char* name, const char* kind, const char* values) {
        app.press(Qt::CTRL | Qt::Key_M);
        app.type(name);
        app.choose("Macro kind", kind);
        app.click(app.find("Macro values"));
        app.type(values);
        QString preview = app.find<QPlainTextEdit>("Macro preview").toPlainText();
        app.press(Qt::Key_Return);
        return preview;
    };
    QCOMPARE(define("some", "List", "a, b | c"), "2 values: a,  b | c");
    QCOMPARE(define("any", "Regex", "[b-z]"), "2 values: b,  c");
    QCOMPARE(define("n", "Range", "1, 5, 2"), "3 values: 1,  3,  5");
    QCOMPARE(app.column("Macros", 0), "?some|?any|?n");

    app.typeFormula("X?n ?any");
    QCOMPARE(app.label("expansionCount"), "The text expands to 6 formulas.");
    app.addRule("Has", "F ?any");
    QCOMPARE(app.ruleCounts(), "2 formulas, 66.7% to 66.7%");
    app.press(Qt::CTRL | Qt::Key_Period);
    QCOMPARE(app.label("choice"), "?any = c  (2 of 2)");
    QCOMPARE(app.column("Traces", "Trace"), "t1|t2|t10");

    app.clickCell("Macros", 1);
    app.click(app.find("Macro values"));
    app.type("|a");
    app.clickButton("Apply");
    QVERIFY(app.ruleCounts().startsWith("3 formulas"));
    app.clickCell("Macros", 1);
    app.press(Qt::Key_Delete);
    QCOMPARE(app.result(), "No result");
    app.press(QKeySequence::Undo);
    QVERIFY(app.ruleCounts().startsWith("3 formulas"));
}

void RulesTest::aBadMacroIsNotApplied() {
    Driver app;
    app.openLog();
    app.press(Qt::CTRL | Qt::Key_M);
    app.choose("Macro kind", "Range");
    app.click(app.find("Macro values"));
    app.type("1, 9999999");
    app.press(Qt::Key_Return);
    VERIFY_CONTAINS(app.find<QPlainTextEdit>("Macro preview").toPlainText().toStdString(),
                    "limit of 100,000");
    QVERIFY(!app.find<QPushButton>("Apply macro").isEnabled());
    QCOMPARE(app.column("Macros", 0), "");
}

void RulesTest::thePanelsFollowTheConsole() {
    Driver app;
    app.openLog();
    app.runInConsole("_SET ?m c, b");
    QCOMPARE(app.column("Macros", 0), "?m");
    app.runInConsole("F ?m");
    COMPARE_TEXT(app.editor().text(), "F ?m");
    QCOMPARE(app.label("choice"), "?m = b  (2 of 2)");
    app.runInConsole("_WHO_NOT");
    QVERIFY(printed(app).ends_with("DLTL -> _WHO_NOT\nt2 "));
    QCOMPARE(app.column("Traces", "Trace"), "t2");

    app.runInConsole("_WRITE");
    COMPARE_TEXT(app.folder().read("log.forms"), "F c\nF b\n");
    app.runInConsole("@echo '<b>hi'");
    QVERIFY(printed(app).ends_with("\n<b>hi"));
    app.press(Qt::Key_Up);
    app.press(Qt::Key_Up);
    QCOMPARE(app.find<QPlainTextEdit>("Console input").toPlainText(), "_WRITE");
}

void RulesTest::theConsoleFollowsThePanels() {
    Driver app;
    app.openLog();
    app.type("F c");
    app.runInConsole("_WHO");
    QVERIFY(printed(app).ends_with("\nt10 t2 "));
    app.typeFormula("F (c &");
    app.runInConsole("_WHO");
    VERIFY_CONTAINS(printed(app),
                    "the last formula has no result; these traces are those of 'F c'");
    app.runInConsole("_BYE");
    QVERIFY(!app.window().isVisible());
}

void RulesTest::commandsAndPanelsWorkFromTheKeyboard() {
    Driver app;
    app.openLog();
    app.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
    app.type("variant group");
    app.press(Qt::Key_Return);
    QVERIFY(app.find<QAction>("traces.group").isChecked());

    QSet<QKeySequence> keys;
    for (const QAction* action : app.window().actions()) {
        QVERIFY2(!keys.contains(action->shortcut()), qPrintable(action->objectName()));
        if (!action->shortcut().isEmpty())
            keys.insert(action->shortcut());
    }
    for (QDockWidget* dock : app.window().findChildren<QDockWidget*>()) {
        const QKeySequence key = app.find<QAction>("panel." + dock->objectName()).shortcut();
        app.press(key);
        QVERIFY2(dock->isAncestorOf(QApplication::focusWidget()), qPrintable(dock->objectName()));
        app.press(key);
        QVERIFY(dock->isHidden());
    }
    QVERIFY(app.window().close());
    app.restart();
    app.openLog();
    QVERIFY(app.find("details").isHidden());
    app.trigger("layout.reset");
    QVERIFY(app.find("details").isVisible());
    app.press(Qt::ALT | Qt::Key_1);
    app.find("history").raise();
    app.settle();
    app.press(Qt::ALT | Qt::Key_1);
    QVERIFY(!app.view("Rules").viewport()->visibleRegion().isEmpty());
    QVERIFY(app.window().minimumSizeHint().width() < 1024 &&
            app.window().minimumSizeHint().height() < 600);
}

void RulesTest::aPanelTakesUpATabOnlyWhileItIsOfUse() {
    Driver app;
    const auto tabsBelow = [&] {
        QStringList ids;
        for (const QDockWidget* dock : app.window().findChildren<QDockWidget*>())
            if (!dock->isHidden() && app.find<QMainWindow>("logicPage")
                                             .dockWidgetArea(&app.find<QDockWidget>(
                                                 dock->objectName())) == Qt::BottomDockWidgetArea)
                ids.append(dock->objectName());
        ids.sort();
        return ids.join(' ');
    };
    app.openLog();
    QCOMPARE(tabsBelow(), "charts events problems shared");
    app.folder().write("linked.nq", "<urn:s> <urn:p> <urn:o> <urn:g> .\n");
    app.openLog("aE,sEvent\nt,a&urn:g\n", "linked.mod");
    QCOMPARE(tabsBelow(), "charts events graph problems shared");
    QVERIFY(!app.view("Events").viewport()->visibleRegion().isEmpty());

    app.find("graph").close();
    app.trigger("panel.console");
    app.addRule("Any", "F a");
    QCOMPARE(tabsBelow(), "charts console events problems shared");
    app.openLog();
    QCOMPARE(tabsBelow(), "charts console events problems shared");

    QList<QAction*> listed;
    for (const QMenu* menu : app.window().menuBar()->findChildren<QMenu*>())
        if (const auto* above = qobject_cast<QMenu*>(menu->parent());
            above != nullptr && above->title() == "Pa&nels")
            listed.append(menu->actions());
    for (const QDockWidget* dock : app.window().findChildren<QDockWidget*>())
        QCOMPARE(listed.count(&app.find<QAction>("panel." + dock->objectName())), 1);
}

void RulesTest::theConsoleFollowsAChangedMacro() {
    Driver app;
    app.openLog();
    app.runInConsole("_SET ?m (, c, b");
    app.runInConsole("F ?m");
    QCOMPARE(app.label("choice"), "?m = b  (3 of 3)");
    QCOMPARE(app.label("message"), "No result for 1 of 3 formulas. See Problems.");
    QCOMPARE(app.find("problems").windowTitle(), "Problems (1)");
    app.runInConsole("_WHO");
    QVERIFY(printed(app).ends_with("\nt1 t10 "));
    app.workbench().document.setMacro("?m", {"?m", dltl::core::MacroKind::List, "a"});
    app.settle();
    app.runInConsole("_WHO");
    QVERIFY(printed(app).ends_with("\nt1 t2 "));
}

void RulesTest::rulesRecoverFromAMacroThatCannotBeMade() {
    Driver app;
    app.openLog();
    app.addRule("Has b", "F b");
    app.workbench().document.setMacro("?m", {"?m", dltl::core::MacroKind::Regex, "("});
    app.openLog(smallLog, "again.mod");
    QCOMPARE(app.result(), "No result");
    app.trigger("edit.undo");
    QCOMPARE(app.ruleCounts(), "2 passed, 1 failed");
    QCOMPARE(app.result(), "66.7%, 2 passed, 1 failed");
}

WINDOW_TEST_SUITE(RulesTest)
#include "tst_rules.moc"
