// Typing formulas: the live result, faults, colours, completion, and what other panels insert.

#include "ui/driver.h"
#include "widgets/theme.h"

#include <QTabWidget>
#include <QTextBlock>
#include <QToolTip>

using namespace dltl::test;
using namespace dltl::ui;

class EditorTest : public QObject {
    Q_OBJECT

private slots:
    void theResultFollowsTheText();
    void anOldResultIsDimmed();
    void faultsAreUnderlinedWhereTheyAre();
    void bracketsCloseAndMatch();
    void syntaxIsColoured();
    void dataExpressionsAreColoured();
    void namesAreCompleted();
    void panelsInsertNamesQuoted();
    void operatorsAreExplained();
    void historyOutlastsTheWindow();
    void historyIsSharedAndNeverMixesWorkspaces();
    void aSlowCheckCanBeCancelledOrClosedOn();
};

namespace {

/// Of the last character of `upTo`, with which the editor's line starts.
QTextCharFormat formatAfter(FormulaEdit& editor, const QString& upTo, int line = 0) {
    const QTextBlock block = editor.document()->findBlockByNumber(line);
    if (!block.text().startsWith(upTo))
        qFatal("the line does not start with %s", qPrintable(upTo));
    for (const QTextLayout::FormatRange& range : block.layout()->formats())
        if (range.start < upTo.size() && upTo.size() <= range.start + range.length)
            return range.format;
    return {};
}

QColor colourAfter(FormulaEdit& editor, const QString& upTo, int line = 0) {
    return formatAfter(editor, upTo, line).foreground().color();
}

QString decorated(FormulaEdit& editor, bool isUnderlined) {
    QStringList texts;
    for (const QTextEdit::ExtraSelection& each : editor.extraSelections())
        if ((each.format.underlineStyle() == QTextCharFormat::WaveUnderline) == isUnderlined)
            texts.append(QString::number(each.cursor.selectionStart()) +
                         each.cursor.selectedText());
    return texts.join('|');
}

} // namespace

void EditorTest::theResultFollowsTheText() {
    Driver app;
    app.openLog();
    QVERIFY(app.editor().hasFocus());
    QCOMPARE(app.editor().placeholderText(), "Type a rule, such as   G (a -> F b)");
    app.type("F b");
    QCOMPARE(app.result(), "66.7%, 2 passed, 1 failed");
    app.type(" & a");
    QCOMPARE(app.result(), "33.3%, 1 passed, 2 failed");
    QCOMPARE(app.column("Traces", "Verdict"), "failed|failed|passed");
    app.typeFormula("c -> F b");
    QVERIFY(app.label("message").startsWith("This tests only each trace's first event."));
}

void EditorTest::anOldResultIsDimmed() {
    Driver app;
    app.openLog();
    app.type("F b");
    const QColor full = truthColour(Truth::False, app.window().palette());
    const auto fullPixels = [&] { return pixelsOf(app.window().grab().toImage(), full); };
    QVERIFY(fullPixels() > 0);
    QTest::keyClicks(&app.editor(), " &");
    QCOMPARE(app.result(), "Checking…");
    QCOMPARE(fullPixels(), 0);
    app.settle();
    QCOMPARE(app.result(), "No result");
    QCOMPARE(fullPixels(), 0);
    QCOMPARE(app.label("traceSummary"), "t2");
    app.type(" a");
    QVERIFY(fullPixels() > 0);
}

void EditorTest::faultsAreUnderlinedWhereTheyAre() {
    Driver app;
    app.openLog("aE\nt,é😀\nt,pay\n");
    app.editor().insertPlainText("'é😀' &\n F pai");
    app.settle();
    QCOMPARE(decorated(app.editor(), true), "11pai");
    VERIFY_CONTAINS(app.label("message").toStdString(), "did you mean pay?");

    QHelpEvent hover(QEvent::ToolTip, app.editor().cursorRect().center() - QPoint(5, 0), {});
    QApplication::sendEvent(app.editor().viewport(), &hover);
    VERIFY_CONTAINS(QToolTip::text().toStdString(), "did you mean pay?");

    app.press(Qt::ALT | Qt::Key_8);
    QCOMPARE(app.find("problems").windowTitle(), "Problems (1)");
    app.clickCell("Problems", 0);
    QCOMPARE(app.editor().textCursor().selectedText(), "pai");

    app.typeFormula("pay & ");
    QCOMPARE(decorated(app.editor(), true), "4&");
    app.typeFormula("@touch x");
    QCOMPARE(app.label("message"), "This is a command of the console, and not a formula.");
}

void EditorTest::bracketsCloseAndMatch() {
    Driver app;
    app.openLog();
    app.type("G (a -> F (b");
    COMPARE_TEXT(app.editor().text(), "G (a -> F (b))");
    QCOMPARE(app.result(), "50%, 1 passed, 1 not applicable, 1 failed");
    app.type("))");
    COMPARE_TEXT(app.editor().text(), "G (a -> F (b))");
    QCOMPARE(decorated(app.editor(), false), "13)|2(");
    app.type(" & (");
    app.press(Qt::Key_Backspace);
    COMPARE_TEXT(app.editor().text(), "G (a -> F (b)) & ");

    const QString awkward = R"f(x.('a(' | "(x)x[Who] in (':)', '(')"))f";
    app.typeFormula(awkward);
    COMPARE_TEXT(app.editor().text(), awkward.toStdString());
}

void EditorTest::syntaxIsColoured() {
    Driver app;
    app.openLog();
    FormulaEdit& editor = app.editor();
    editor.insertPlainText("'é G' U Go U x.(\"(x)x[#] >\n1\") U ?m");
    app.settle();
    const QTextCharFormat until = formatAfter(editor, "'é G' U");
    QCOMPARE(until.fontWeight(), QFont::Bold);
    QVERIFY(formatAfter(editor, "'é G") != until);
    QVERIFY(formatAfter(editor, "'é G' U G") != until);
    QVERIFY(colourAfter(editor, "'é G' U Go U x") != colourAfter(editor, "'é G' U G"));
    // Neither the # nor the line break ends the expression, and its quote does.
    QVERIFY(formatAfter(editor, "1\") U", 1) == until);
    QVERIFY(colourAfter(editor, "1\") U ?m", 1) != until.foreground().color());

    app.trigger("theme.dark");
    QVERIFY(colourAfter(editor, "'é G' U").lightness() > until.foreground().color().lightness());
    app.trigger("theme.system");
}

void EditorTest::dataExpressionsAreColoured() {
    Driver app;
    app.openLog();
    FormulaEdit& editor = app.editor();
    editor.insertPlainText("\"(x)V and 12 in 'and'\"");
    app.settle();

    const QTextCharFormat name = formatAfter(editor, "\"(x)V");
    for (const char* upTo : {"\"(x)V and", "\"(x)V and 12", "\"(x)V and 12 in 'a"})
        QVERIFY(formatAfter(editor, upTo) != name);

    // Whatever Python the expression ends with, the formula goes on after its quote.
    for (const char* python :
         {"1",     "1.5e3", "0x1F",    "x[#]",  "not",    "None",          "a.b",          "f",
          "r",     "'a",    "'\\\\''", "(1",    "lambda", "1 if a else b", "a for a in b", "a @ b",
          "a % b", "a:=1",  "\\",      "print", "import"}) {
        const QString text = QString("F \"(x)%1\" U").arg(python);
        editor.setPlainText(text);
        QVERIFY2(formatAfter(editor, text) == formatAfter(editor, "F"), python);
    }
}

void EditorTest::namesAreCompleted() {
    Driver app;
    app.openLog("aE,nValue,sWho\nt,ER Triage&1&Ann\nt,O'Brien&2&Bob\n");
    const auto offered = [] {
        const auto* list = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
        return list == nullptr ? "(closed)" : list->currentIndex().data().toString();
    };
    app.type("F");
    QCOMPARE(offered(), "(closed)");
    app.type(" x.(tria");
    QCOMPARE(offered(), "'ER Triage'");
    app.press(Qt::Key_Return);
    app.type(" & \"(");
    app.press(Qt::CTRL | Qt::Key_Space);
    QCOMPARE(offered(), "x");
    app.press(Qt::Key_Tab);
    app.type(")x[");
    QCOMPARE(offered(), "Value");
    app.press(Qt::Key_Down);
    app.press(Qt::Key_Tab);
    app.type("] == 'A");
    app.press(Qt::Key_Return);
    app.type("\")");
    COMPARE_TEXT(app.editor().text(), R"f(F x.('ER Triage' & "(x)x[Who] == 'Ann'"))f");
    QCOMPARE(app.result(), "100%, 1 passed, 0 failed");

    app.type(" & F O'B");
    app.press(Qt::Key_Escape);
    QCOMPARE(offered(), "(closed)");
}

void EditorTest::panelsInsertNamesQuoted() {
    Driver app;
    app.openLog("case,activity,the \"sum\"\n1,O'Brien & Co,5\n1,O'Brien & Co,6\n2,F,7\n",
                "log.csv");
    app.importForLogic();
    QCOMPARE(app.column("Atoms", "Atom"), "O'Brien & Co|F");
    QCOMPARE(app.column("Atoms", "Events"), "2|1");
    app.type("F");
    app.doubleClickCell("Atoms", 0);
    app.type(" |");
    app.doubleClickCell("Atoms", 1);
    COMPARE_TEXT(app.editor().text(), R"(F 'O\'Brien & Co' | 'F')");
    QCOMPARE(app.result(), "100%, 2 passed, 0 failed");

    app.typeFormula("F");
    app.find<QTabWidget>("logTabs").setCurrentIndex(1);
    QVERIFY(app.column("Attributes", 1).endsWith("|integer, 5 to 7"));
    app.doubleClickCell("Attributes", 2, 1);
    app.type(" > 6");
    QCOMPARE(app.result(), "50%, 1 passed, 1 failed");

    app.typeFormula("F");
    app.clickCell("Traces", 1);
    app.clickCell("Traces", 0);
    const bool isFirstTrace = app.column("Traces", "Trace").startsWith('1');
    app.doubleClickCell("Event details", 2, 1);
    VERIFY_CONTAINS(app.editor().text(), isFirstTrace ? "== 5" : "== 7");
    QCOMPARE(app.result(), "50%, 1 passed, 1 failed");
}

void EditorTest::operatorsAreExplained() {
    Driver app;
    app.openLog();
    app.press(QKeySequence("Shift+F1"));
    app.doubleClickCell("Operators", 1);
    QCOMPARE(app.label("operatorMeaning"), "F f  means: f holds now or at some later event.");
    app.type("a");
    COMPARE_TEXT(app.editor().text(), "F a");
    app.press(Qt::Key_Home);
    QCOMPARE(app.label("message"), app.label("operatorMeaning"));
}

void EditorTest::historyOutlastsTheWindow() {
    Driver app;
    app.openLog();
    for (const char* formula : {"F b", "G a", "F c"}) {
        app.typeFormula(formula);
        app.press(Qt::CTRL | Qt::Key_Return);
    }
    app.restart();
    app.openLog();
    app.press(Qt::ALT | Qt::Key_2);
    QCOMPARE(app.column("History", 0), "F c|G a|F b");
    app.click(app.find("historySearch"));
    app.type("g A");
    QVERIFY(app.column("History", 1).startsWith("0% on log.mod, "));
    app.doubleClickCell("History", 0, 1);
    COMPARE_TEXT(app.editor().text(), "G a");
}

void EditorTest::aSlowCheckCanBeCancelledOrClosedOn() {
    Driver app(Driver::Models::Untested);
    std::string log = "aE,nV\n";
    for (int i = 0; i < 20'000; ++i)
        log += "t,a&" + std::to_string(i) + '\n';
    app.openLog(log);
    const QString endless = R"f(G x.(G y.(G z.("(x,y,z)(x[V] * y[V] + z[V]) % 7 != 9"))))f";
    app.editor().insertPlainText(endless);
    QVERIFY(QTest::qWaitFor([&] { return app.find("busy").isVisible(); }, 60000));
    app.press(Qt::Key_Escape);
    QCOMPARE(app.result(), "Cancelled");
    QVERIFY(!app.find("busy").isVisible());
    app.typeFormula("a");
    QCOMPARE(app.result(), "100%, 1 passed, 0 failed");

    app.editor().insertPlainText(" & " + endless);
    QVERIFY(QTest::qWaitFor([&] { return app.find("busy").isVisible(); }, 60000));
    QVERIFY(app.window().close());
}

void EditorTest::historyIsSharedAndNeverMixesWorkspaces() {
    Driver app;
    MainWindow other(QString::fromStdString(app.folder().path("user")), {});
    app.openLog();
    app.typeFormula("F b");
    app.open(app.folder().write("w.dltlw",
                                R"({"version": 1, "log": {"path": "log.mod"}, "formula": "G a"})"));
    QVERIFY(app.workbench().history.entries().back().outcome == "66.7%");
    for (const dltl::core::HistoryEntry& entry : app.workbench().history.entries())
        COMPARE_TEXT(entry.outcome, entry.formula == "F b" ? "66.7%" : "0%");

    other.workbench().live.type("a draft with no log");
    other.workbench().history.keepDraft();
    QVERIFY(QTest::qWaitFor([&] { return !other.workbench().lanes.isBusy(); }, 60000));
    app.restart();
    QVERIFY(app.column("History", 0).split('|').contains("a draft with no log"));
    QVERIFY(app.column("History", 0).endsWith("|F b"));
}

WINDOW_TEST_SUITE(EditorTest)
#include "tst_editor.moc"
