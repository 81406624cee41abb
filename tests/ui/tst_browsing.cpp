// The trace browser, the table of events and the formula tree, with the colours that they paint.
#include "base/text.h"
#include "logic/traces/strip.h"
#include "logic/traces/trace_table.h"
#include "ui/driver.h"

#include <QClipboard>
#include <QHeaderView>
#include <QTreeView>

using namespace dltl;
using namespace dltl::test;
using namespace dltl::ui;

class BrowsingTest : public QObject {
    Q_OBJECT

private slots:
    void stripsArePaintedByTruth();
    void theBreakingEventIsSelected();
    void aPickedPartRecoloursEverything();
    void aFreeVariableIsTheSelectedEvent();
    void filtersSearchAndOrder();
    void variantsNeverMixVerdicts();
    void violationsAreSteppedThrough();
    void oneViolationInALongTraceGetsAPixel();
    void everyPixelAndEventOfAStripMeet();
    void theListedTracesAreExported();
    void logTextIsNeverRichText();
    void aVerdictFilterEndsWithItsFormula();
    void aLongTraceFoldsOnlyWhatHasOneTruth();
};

namespace {

/// T, F or ? for the colour along the bottom of each event of a row's strip.
QString paintedTruth(Driver& app, int row, int eventCount) {
    QAbstractItemView& table = app.view("Traces");
    const QRect cell = table.visualRect(table.model()->index(row, TraceTable::Events));
    const QImage image = table.viewport()->grab().toImage();
    const int line = table.fontMetrics().height();
    const int width = std::min((cell.width() - 8) / eventCount, 9 * line);
    const bool isInTheDark = isDark(table.palette());
    QString truths;
    for (int event = 0; event < eventCount; ++event) {
        const QString colour =
            image.pixelColor(cell.left() + 4 + width * event + width / 4, cell.bottom() - 7).name();
        truths += colour == (isInTheDark ? "#56b4e9" : "#0072b2")   ? 'T'
                  : colour == (isInTheDark ? "#e69f00" : "#d55e00") ? 'F'
                                                                    : '?';
    }
    return truths;
}

void pickPart(Driver& app, int part) {
    app.press(Qt::ALT | Qt::Key_0);
    app.press(Qt::Key_Home);
    for (int i = 1; i < part; ++i)
        app.press(Qt::Key_Down);
}

void clickHeader(Driver& app, const QString& table, int column) {
    QHeaderView& header = *app.find<QTableView>(table).horizontalHeader();
    app.click(*header.viewport(),
              {header.sectionViewportPosition(column) + header.sectionSize(column) / 2, 5});
}

} // namespace

void BrowsingTest::stripsArePaintedByTruth() {
    Driver app;
    app.openLog();
    QCOMPARE(app.column("Traces", "Trace"), "t1|t2|t10");
    QCOMPARE(paintedTruth(app, 2, 3), "???");
    app.type("F b");
    QCOMPARE(app.column("Traces", "Trace"), "t2|t1|t10");
    QCOMPARE(app.column("Traces", "Length"), "2|2|3");
    QCOMPARE(app.column("Traces", "True at"), "0%|100%|66.7%");
    for (const char* theme : {"theme.dark", "theme.light"}) {
        app.trigger(theme);
        QCOMPARE(isDark(app.view("Traces").palette()), QString(theme) == "theme.dark");
        QCOMPARE(paintedTruth(app, 0, 2), "FF");
        QCOMPARE(paintedTruth(app, 2, 3), "TTF");
    }
    app.clickCell("Traces", 2);
    QAbstractItemView& events = app.view("Events");
    for (const auto& [row, truth] : {std::pair{1, Truth::True}, {2, Truth::False}})
        QCOMPARE(
            colourAt(*events.viewport(),
                     events.visualRect(events.model()->index(row, 1)).topLeft() + QPoint(2, 2)),
            truthTint(truth, events.palette()));
}

void BrowsingTest::theBreakingEventIsSelected() {
    Driver app;
    app.open(sourcePath("examples/purchase-to-pay/purchase-to-pay.dltlw"));
    app.trigger("page.logic");
    QCOMPARE(app.label("traceSummary"), "PO-011 breaks the rule at event 5");
    QCOMPARE(app.view("Events").currentIndex().siblingAtColumn(1).data(), "Receive Invoice");
    QVERIFY(app.column("Events", "Timestamp").startsWith("2025-03-25 08:59:00|"));
    QCOMPARE(app.column("Event details", 1),
             "PO-011|Receive Invoice|2025-04-07 10:33:00|Accountant 1|1,948.50|Café Supplies");
}

void BrowsingTest::aPickedPartRecoloursEverything() {
    Driver app;
    app.openLog();
    app.type("G (c -> F b)");
    QCOMPARE(app.column("Traces", "Trace"), "t2|t10|t1");
    app.clickCell("Traces", 1);
    QCOMPARE(app.column("Events", "G (c -> F b)"), "false|false|false");
    QCOMPARE(app.column("Events", "c -> F b"), "true|true|false");
    QCOMPARE(app.column("Events", "c"), "true|false|true");
    QCOMPARE(app.column("Events", "Who"), "Cy|Cy|Bob");
    // Only the triggers are coloured, and the innocent one is not orange.
    QCOMPARE(paintedTruth(app, 1, 3), "T?F");

    pickPart(app, 3);
    QCOMPARE(app.label("colouring"), "Coloured by part 3:  c");
    QCOMPARE(paintedTruth(app, 0, 2), "FT");
    QCOMPARE(paintedTruth(app, 1, 3), "TFT");
    QCOMPARE(app.column("Traces", "True at"), "50%|66.7%|0%");
    QCOMPARE(app.column("Traces", "Verdict"), "failed|failed|not applicable");

    clickHeader(app, "Events", 6);
    QCOMPARE(paintedTruth(app, 1, 3), "FTF");
    QCOMPARE(app.view("Formula tree").currentIndex().data(), "b");
    app.clickButton("Whole Formula");
    QCOMPARE(paintedTruth(app, 1, 3), "FFF");
}

void BrowsingTest::aFreeVariableIsTheSelectedEvent() {
    Driver app;
    app.openLog();
    app.typeFormula(R"f(G x.(F y.("(x,y)y[Who] == x[Who]")))f");
    app.clickCell("Traces", 2);
    pickPart(app, 4);
    VERIFY_CONTAINS(app.label("colouring").toStdString(), "with x = event 1");
    QCOMPARE(paintedTruth(app, 2, 3), "TTF");
    QCOMPARE(paintedTruth(app, 0, 2), "??");
    app.clickCell("Events", 2);
    VERIFY_CONTAINS(app.label("colouring").toStdString(), "with x = event 3");
    QCOMPARE(paintedTruth(app, 2, 3), "FFT");
    QCOMPARE(app.column("Events", 5), "false|false|true");

    const QModelIndex freeze = app.view("Formula tree").currentIndex();
    const auto markOf = [](const QModelIndex& part) {
        return part.data(cellRole).value<Cell>().mark;
    };
    QCOMPARE(markOf(freeze), Truth::True);
    QCOMPARE(markOf(freeze.model()->index(0, 0, freeze)), Truth::None);
}

void BrowsingTest::filtersSearchAndOrder() {
    Driver app;
    app.openLog();
    app.type("F b");
    app.clickButton("Passed 2");
    QCOMPARE(app.column("Traces", "Trace"), "t1|t10");
    app.press(QKeySequence::Find);
    app.type("cY");
    QCOMPARE(app.column("Traces", "Trace"), "t10");
    app.clickButton("Failed 0");
    QCOMPARE(app.column("Traces", "Trace"), "");
    app.clickButton("Show All Traces");
    QCOMPARE(app.column("Traces", "Trace"), "t2|t1|t10");

    clickHeader(app, "Traces", TraceTable::Share);
    QCOMPARE(app.column("Traces", "Trace"), "t2|t10|t1");
    clickHeader(app, "Traces", TraceTable::Id);
    clickHeader(app, "Traces", TraceTable::Id);
    QCOMPARE(app.column("Traces", "Trace"), "t10|t2|t1");
}

void BrowsingTest::variantsNeverMixVerdicts() {
    Driver app;
    app.openLog("aE,nV\n1,a&1\n2,a&1\n3,a&2\n4,a&1\n5,b&1\n");
    app.clickButton("Variants");
    QCOMPARE(app.column("Traces", "Traces"), "4|1");
    app.typeFormula(R"f(x.("(x)x[V] == 1"))f");
    QCOMPARE(app.column("Traces", "Traces"), "1|3|1");
    QCOMPARE(app.column("Traces", "Verdict"), "failed|passed|passed");
    app.doubleClickCell("Traces", 1);
    QCOMPARE(app.column("Traces", "Trace"), "1|2|4");
    app.trigger("go.back");
    QCOMPARE(app.column("Traces", "Trace"), "3|1|5");
}

void BrowsingTest::violationsAreSteppedThrough() {
    Driver app;
    app.openLog();
    app.type("G !c");
    QStringList places;
    for (const QKeySequence& keys :
         QList<QKeySequence>{Qt::Key_F8, Qt::Key_F8, Qt::Key_F8, Qt::SHIFT | Qt::Key_F8}) {
        app.press(keys);
        places.append(app.label("treeLegend").mid(15));
    }
    QCOMPARE(places.join('|'), "1 of t10|3 of t10|2 of t2|3 of t10");
    app.press(Qt::CTRL | Qt::Key_G);
    app.type("2");
    app.press(Qt::Key_Return);
    QCOMPARE(app.view("Events").currentIndex().row(), 1);
}

void BrowsingTest::oneViolationInALongTraceGetsAPixel() {
    Driver app(Driver::Models::Untested);
    app.openLog("aE\n" + repeated("t,a\n", 123'456) + "t,b\n" + repeated("t,a\n", 100'000));
    app.type("a");
    QWidget& overview = app.find("overview");
    const QImage image = overview.grab().toImage();
    QList<int> falseColumns;
    for (int x = 0; x < image.width(); ++x)
        if (image.pixelColor(x, image.height() / 2) ==
            truthColour(Truth::False, overview.palette()))
            falseColumns.append(x);
    QCOMPARE(falseColumns.size(), 1);
    app.click(overview, {falseColumns[0], image.height() / 2});
    QCOMPARE(app.view("Events").currentIndex().row(), 123'456);
}

void BrowsingTest::everyPixelAndEventOfAStripMeet() {
    for (const core::EventIndex count : {1, 2, 7, 99, 100, 101, 250, 1013}) {
        const core::StripLayout layout({10, 0, 100, 5}, {3, 3 + count}, 40);
        for (core::EventIndex event = 3; event < 3 + count; ++event) {
            const QRect cell = layout.rectOf(event);
            QVERIFY(layout.box().contains(cell));
            for (int x = cell.left(); x <= cell.right(); ++x)
                QVERIFY(layout.eventsAt(x).begin <= event && event < layout.eventsAt(x).end);
        }
        QVERIFY(layout.eventsAt(9).empty() && layout.eventsAt(layout.box().right() + 1).empty());
    }
}

void BrowsingTest::theListedTracesAreExported() {
    Driver app;
    app.openLog();
    app.type("F b");
    app.clickButton("Failed 1");
    app.press(Qt::CTRL | Qt::Key_E);
    app.chooseFile(app.folder().path("bad"));
    VERIFY_CONTAINS(app.notices(), "Saved 1 case in ");
    app.open(app.folder().path("bad.mod"));
    QCOMPARE(app.column("Traces", "Trace"), "t2");
    QCOMPARE(app.column("Events", "V"), "5|3");
}

void BrowsingTest::logTextIsNeverRichText() {
    const QString markup = "<h1>=A1</h1><img src=x>";
    Driver app;
    app.openLog(core::concat("case,activity,<b>note\n<i>1,", markup.toStdString(), ",=1+1\n"),
                "<u>.csv");
    app.importForLogic();
    app.addRule(markup, "F '<s>'");
    QCOMPARE(app.label("ruleTitle"), markup);
    for (const QLabel* label : app.window().findChildren<QLabel*>())
        QVERIFY2(label->textFormat() == Qt::PlainText || !label->text().contains('<'),
                 qPrintable(label->text()));

    QStringList tips;
    for (const QWidget* widget : app.window().findChildren<QWidget*>())
        tips.append(widget->toolTip());
    for (const QAbstractItemView* view : app.window().findChildren<QAbstractItemView*>()) {
        for (int column = 0; column < view->model()->columnCount(); ++column) {
            tips.append(
                view->model()->headerData(column, Qt::Horizontal, Qt::ToolTipRole).toString());
            for (int row = 0; row < view->model()->rowCount(); ++row)
                tips.append(view->model()->index(row, column).data(Qt::ToolTipRole).toString());
        }
    }
    QVERIFY(tips.join(' ').contains("&lt;h1&gt;"));
    QCOMPARE(tips.filter(QRegularExpression("<(h1|img|[bius]>)")), QStringList());

    app.clickCell("Events", 0);
    app.press(QKeySequence::Copy);
    VERIFY_CONTAINS(QApplication::clipboard()->text().toStdString(), "\t'=1+1\t");
}

void BrowsingTest::aVerdictFilterEndsWithItsFormula() {
    Driver app;
    app.openLog();
    app.type("F b");
    app.clickButton("Failed 1");
    app.press(Qt::CTRL | Qt::Key_T);
    QCOMPARE(app.column("Traces", "Trace"), "t1|t2|t10");
    QVERIFY(app.find<QAction>("traces.all").isChecked());
}

void BrowsingTest::aLongTraceFoldsOnlyWhatHasOneTruth() {
    Driver app;
    app.openLog("aE\n" + repeated("t,a\nt,b\n", 40) + "t,c\n" + repeated("t,a\nt,b\n", 40));
    const auto eventsReached = [&] {
        const auto& table = static_cast<TraceTable&>(app.view("Traces"));
        std::set<core::EventIndex> events;
        for (int x = 0; x < table.width(); ++x)
            if (const auto event = table.stripOf(0).eventAt(x))
                events.insert(*event);
        return events;
    };
    app.typeFormula("G !c");
    QVERIFY(eventsReached().size() < 30 && eventsReached().contains(80));
    app.typeFormula("a");
    QCOMPARE(eventsReached().size(), 161U);
}

WINDOW_TEST_SUITE(BrowsingTest)
#include "tst_browsing.moc"
