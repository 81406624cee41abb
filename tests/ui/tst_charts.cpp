// Each chart: what it paints, where a click leads, and its export.
#include "base/text.h"
#include "logic/charts/plot.h"
#include "ui/driver.h"
#include "widgets/theme.h"

#include <QScrollBar>
#include <QXmlStreamReader>

using namespace dltl;
using namespace dltl::test;
using namespace dltl::ui;

class ChartsTest : public QObject {
    Q_OBJECT

private slots:
    void barsOfRules();
    void aLineOverARangeZooms();
    void aHeatMapOverTwoMacros();
    void aHistogramOfShares();
    void byAttributeAndOverTime();
    void fiveHundredBarsScroll();
    void aStaleChartTakesNoClicks();
    void exportsHoldEveryMarkAsText();
};

namespace {

Plot& showChart(Driver& app, const QString& subject) {
    emit app.workbench().requests.panelRequested("charts");
    app.settle();
    app.choose("chartSubject", subject);
    return app.find<Plot>("plot");
}

/// A point of a mark's cell, by its share of the way across and up.
QPoint within(const Plot& plot, int mark, double across = 0.5, double up = 0.5) {
    const QRectF cell = plot.grid().cellOf(mark);
    return (cell.bottomLeft() + QPointF(across * cell.width(), -up * cell.height())).toPoint();
}

QColor colourOf(bool truth) {
    return truthColour(truthOf(truth), QApplication::palette());
}

std::string marksOf(const Plot& plot) {
    std::string text;
    for (const core::ChartMark& mark : plot.data()->marks)
        if (mark.tally.total() > 0)
            text +=
                core::concat(mark.label, ' ', mark.tally.satisfied(), '/', mark.tally.total(), ';');
    return text;
}

} // namespace

void ChartsTest::barsOfRules() {
    Driver app;
    app.openLog();
    app.addRule("Has b", "F b");
    app.addRule("Starts with c", "c");
    Plot& plot = showChart(app, "All rules");
    QCOMPARE(colourAt(plot, within(plot, 0, 0.64)), colourOf(true));
    QCOMPARE(colourAt(plot, within(plot, 0, 0.69)), colourOf(false));
    QCOMPARE(colourAt(plot, within(plot, 1, 0.31)), colourOf(true));
    QCOMPARE(colourAt(plot, within(plot, 1, 0.36)), colourOf(false));

    app.click(*plot.viewport(), within(plot, 0, 0.9));
    QCOMPARE(app.label("ruleTitle"), "Has b");
    QCOMPARE(app.column("Traces", "Trace"), "t2");
    app.click(*plot.viewport(), within(plot, 1, 0.1));
    QCOMPARE(app.column("Traces", "Trace"), "t10");

    app.addRule("Misspelt", "G !cc");
    COMPARE_TEXT(marksOf(plot), "Has b 2/3;Starts with c 1/3;⚠ Misspelt 3/3;");
}

void ChartsTest::aLineOverARangeZooms() {
    Driver app;
    app.openLog();
    app.runInConsole("_RANGE ?n 1,10");
    app.typeFormula(R"f(F x.("(x)x[V] >= ?n"))f");
    Plot& plot = showChart(app, "By the macros' values");
    QVERIFY(plot.data()->form == core::ChartForm::Line);
    QCOMPARE(colourAt(plot, within(plot, 2, 0.5, (66.7 + 4) / 108)), colourOf(true));

    QTest::mousePress(plot.viewport(), Qt::LeftButton, {}, within(plot, 4));
    QTest::mouseMove(plot.viewport(), within(plot, 6));
    QTest::mouseRelease(plot.viewport(), Qt::LeftButton, {}, within(plot, 6));
    app.settle();
    QCOMPARE(std::pair(plot.grid().columns.first, plot.grid().columns.count), std::pair(4, 3));
    app.click(*plot.viewport(), within(plot, 5));
    QCOMPARE(app.label("choice"), "?n = 6  (6 of 10)");
    QCOMPARE(app.result(), "33.3%, 1 passed, 2 failed");
    app.clickButton("Zoom Out");
    QCOMPARE(plot.grid().columns.count, 10);
}

void ChartsTest::aHeatMapOverTwoMacros() {
    Driver app;
    app.openLog();
    app.runInConsole("_SET ?from a, c");
    app.runInConsole("_SET ?to a, b, c");
    app.typeFormula("F (?from & X ?to) <-> false");
    Plot& plot = showChart(app, "By the macros' values");
    COMPARE_TEXT(core::join(plot.data()->rowLabels, ","), "a,c");
    COMPARE_TEXT(core::join(plot.data()->columnLabels, ","), "a,b,c");
    QCOMPARE(colourAt(plot, within(plot, 3, 0.1)), colourOf(true));
    QVERIFY(colourAt(plot, within(plot, 4, 0.1)) != colourOf(true));
    app.click(*plot.viewport(), within(plot, 4));
    QCOMPARE(app.label("choice"), "?from = c, ?to = b  (5 of 6)");
    QCOMPARE(app.label("traceSummary"), "t10 breaks the rule at event 1");
}

void ChartsTest::aHistogramOfShares() {
    Driver app;
    app.openLog();
    app.type("F b");
    Plot& plot = showChart(app, "Share of true events");
    COMPARE_TEXT(marksOf(plot), "0–9% 0/1;60–69% 1/1;100% 1/1;");
    QCOMPARE(colourAt(plot, within(plot, 0, 0.5, 0.1)), colourOf(false));
    app.click(*plot.viewport(), within(plot, 6, 0.5, 0.1));
    QCOMPARE(app.column("Traces", "Trace"), "t10");

    app.trigger("panel.events");
    app.trigger("panel.charts");
    QVERIFY(app.find<QAction>("export.chart").isEnabled());
    app.trigger("rule.formula");
    app.type(" | true");
    QCOMPARE(app.label("subset"), "(hidden)");
    QCOMPARE(app.column("Traces", "Trace"), "t1|t2|t10");
}

void ChartsTest::byAttributeAndOverTime() {
    Driver app;
    app.openLog("case,activity,time,resource\n1,a,2024-01-05,Ann\n1,b,2024-06-06,Bob\n"
                "2,a,2024-01-20,Ann\n3,b,2025-03-01,Cy\n",
                "log.csv");
    app.importForLogic();
    app.type("F b");
    Plot& plot = showChart(app, "By attribute");
    COMPARE_TEXT(marksOf(plot), "Ann 1/2;Bob 1/1;Cy 1/1;");
    app.click(*plot.viewport(), {10, within(plot, 0).y()});
    QCOMPARE(app.label("subset"), "Only the traces with resource: Ann");
    QCOMPARE(app.column("Traces", "Trace"), "2|1");

    showChart(app, "Over time");
    COMPARE_TEXT(marksOf(plot), "2024-01 1/2;2025-03 1/1;");
    plot.setFocus();
    app.press(Qt::Key_End);
    app.press(Qt::Key_Return);
    QCOMPARE(app.column("Traces", "Trace"), "3");
    app.press(QKeySequence::Back);
    QCOMPARE(app.column("Traces", "Trace"), "2|1");
}

void ChartsTest::fiveHundredBarsScroll() {
    Driver app(Driver::Models::Untested);
    std::string log = "aE\n";
    for (int i = 1000; i < 1500; ++i)
        log += core::concat(
            't', i, ",an activity with a name that is much too long to fit beside a bar ", i, '\n');
    app.openLog(log);
    app.runInConsole("_RE ?any .*");
    app.typeFormula("?any");
    Plot& plot = showChart(app, "By the macros' values");
    QCOMPARE(plot.grid().rows.total, 500);
    QVERIFY(plot.grid().cellSize().height() >= 2 * plot.fontMetrics().height());

    auto& bar = app.find<QScrollBar>("chartRows");
    bar.setValue(bar.maximum());
    // One trace in 500 is less than a pixel's worth, and still shows.
    QCOMPARE(colourAt(plot, within(plot, 499, 0) + QPoint(1, 0)), colourOf(true));
    app.click(*plot.viewport(), within(plot, 499, 0) + QPoint(1, 0));
    QCOMPARE(app.column("Traces", "Trace"), "t1499");
}

void ChartsTest::aStaleChartTakesNoClicks() {
    Driver app;
    app.openLog();
    app.type("F b");
    Plot& plot = showChart(app, "Share of true events");
    app.typeFormula("F b");
    app.type(" &");
    QCOMPARE(pixelsOf(plot.grab().toImage(), colourOf(true)), 0);
    QVERIFY(!app.find<QAction>("export.chart").isEnabled());
    app.click(*plot.viewport(), within(plot, 6, 0.5, 0.1));
    QCOMPARE(app.label("subset"), "(hidden)");
}

void ChartsTest::exportsHoldEveryMarkAsText() {
    Driver app;
    app.openLog();
    app.runInConsole("_RANGE ?n 1,40");
    app.addRule("<b>R & D", "X?n b");
    Plot& plot = showChart(app, "All rules");
    QVERIFY(plot.grid().rows.count < 40);

    app.trigger("export.chart");
    app.chooseFile(app.folder().path("chart.svg"));
    QXmlStreamReader svg(QByteArray::fromStdString(app.folder().read("chart.svg")));
    QStringList texts;
    while (!svg.atEnd())
        if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
            texts.append(svg.readElementText());
    QVERIFY(!svg.hasError());
    QCOMPARE(texts.filter("<b>R & D (?n = ").size(), 40);
    QCOMPARE(texts.count("25%"), 1);
    QVERIFY(texts.contains("The rules on log.mod") && texts.contains("66.7% of 3"));

    app.trigger("export.chart");
    app.chooseFile(app.folder().path("chart"));
    const QImage picture(QString::fromStdString(app.folder().path("chart.png")));
    QVERIFY(pixelsOf(picture, colourOf(false)) > 40 * pixelsOf(picture, colourOf(true)));
    QVERIFY(pixelsOf(picture, colourOf(true)) > 1000);
}

WINDOW_TEST_SUITE(ChartsTest)
#include "tst_charts.moc"
