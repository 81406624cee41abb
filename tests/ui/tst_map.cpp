// The process map, and process models in the window.
#include "base/text.h"
#include "canvas/canvas.h"
#include "ui/driver.h"
#include "workspace/workspace.h"

#include <QDockWidget>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QSvgRenderer>

using namespace dltl::test;
using namespace dltl::ui;

class MapTest : public QObject {
    Q_OBJECT

private slots:
    void itFollowsTheBrowserAndTheRule();
    void slidersHideWhatIsRareUnlessItFails();
    void aClickListsTracesOrStartsARule();
    void aQuestionHighlightsStates();
    void usersTextStaysTextInTheExport();
    void aModelAloneShowsItsRuns();
    void aCounterexampleLeavesTheWorkspaceAsItWas();
    void aChangedOrBrokenModelLeavesNoOldVerdict();
    void aRunDoesNotStandInForTheLog();
    void aMacrosCounterexampleShowsItsValue();
};

namespace {

std::string purchaseFile(const char* name) {
    return sourcePath(std::string("examples/purchase-to-pay/") + name);
}

Canvas& mapCanvasOf(Driver& app) {
    return static_cast<Canvas&>(app.find("Process map"));
}

void openMap(Driver& app) {
    app.open(purchaseFile("purchase-to-pay.dltlw"));
    app.trigger("page.map");
    app.clickButton("Rule: Invoices are paid within 30 days");
    app.pickFromMenu("Every order");
}

QString arrowsOf(Driver& app, bool onlyHot = false) {
    const PlacedDiagram& diagram = *mapCanvasOf(app).diagram();
    QStringList all;
    for (const PlacedDiagram::Arrow& arrow : diagram.arrows)
        if (!onlyHot || arrow.heat > 0)
            all.append(QString::fromStdString(diagram.boxes[arrow.from].title + '>' +
                                              diagram.boxes[arrow.to].title + ' ' + arrow.label));
    return all.join('|');
}

/// Clicks there, and then picks the first item that starts so.
void pickAt(Driver& app, QPointF place, const QString& start) {
    app.click(mapCanvasOf(app), mapCanvasOf(app).view().map(place).toPoint());
    QMenu& menu = *app.window().findChildren<QMenu*>("mapMenu").last();
    for (QAction* action : menu.actions()) {
        if (action->text().startsWith(start)) {
            menu.close();
            action->trigger();
            return app.settle();
        }
    }
    QFAIL(qPrintable("the menu has no " + start));
}

std::string consoleOf(Driver& app) {
    return app.find<QPlainTextEdit>("Console output").toPlainText().toStdString();
}

void openModel(Driver& app, const std::string& path) {
    app.drop(app.window(), {path});
    app.settle();
}

} // namespace

void MapTest::itFollowsTheBrowserAndTheRule() {
    Driver app;
    openMap(app);
    QCOMPARE(mapCanvasOf(app).diagram()->boxes.size(), 9U);
    QCOMPARE(arrowsOf(app, true), "Request Purchase>Send Order 1");
    QCOMPARE(app.find<QLabel>("mapFinding").text(),
             "Request Purchase → Send Order: 100% of the failed cases, and 0% of the passed.");
    QVERIFY(pixelsOf(mapCanvasOf(app).grab().toImage(),
                     truthColour(Truth::False, app.window().palette())) > 0);

    app.trigger("traces.failed");
    QCOMPARE(mapCanvasOf(app).diagram()->boxes.size(), 7U);
    app.choose("Labels of the paths", "Median waits");
    QCOMPARE(arrowsOf(app, true), "Request Purchase>Send Order 3 d 2 h");

    app.typeFormula("G (");
    app.trigger("page.map");
    QCOMPARE(arrowsOf(app, true), "");
    app.trigger("page.cases");
    app.press(QKeySequence::Find);
    app.type("nothing has this");
    app.trigger("page.map");
    QVERIFY(!mapCanvasOf(app).diagram());
}

void MapTest::slidersHideWhatIsRareUnlessItFails() {
    Driver app;
    openMap(app);
    QCOMPARE(app.label("mapPaths"), "10 of 10");
    app.find<QSlider>("Paths shown").setValue(0);
    app.settle();
    QCOMPARE(app.label("mapPaths"), "10 of 10");
    app.find<QSlider>("Activities shown").setValue(0);
    app.settle();
    QCOMPARE(arrowsOf(app, true), "Request Purchase>Send Order 1");

    app.clickButton("Rule: Every order was approved first");
    app.pickFromMenu("No rule");
    app.find<QSlider>("Activities shown").setValue(7);
    app.settle();
    app.find<QSlider>("Paths shown").triggerAction(QSlider::SliderToMaximum);
    app.settle();
    QCOMPARE(app.label("mapPaths"), "10 of 10");
    app.find<QSlider>("Paths shown").setValue(0);
    app.settle();
    QCOMPARE(app.label("mapPaths"), "9 of 10");
    app.find<QSlider>("Activities shown").setValue(6);
    app.settle();
    QCOMPARE(app.label("mapActivities"), "6 of 7");
    QVERIFY(!arrowsOf(app).contains("Reject"));
}

void MapTest::aClickListsTracesOrStartsARule() {
    Driver app;
    openMap(app);
    const auto layout = [&] { return mapCanvasOf(app).diagram()->layout; };
    pickAt(app, layout().boxes.back().rect.center(), "List the 2 cases with Reject Request");
    QCOMPARE(app.view("Cases").model()->rowCount(), 2);
    app.trigger("page.map");
    QCOMPARE(arrowsOf(app),
             "Start>Request Purchase 2|Reject Request>End 2|Request Purchase>Reject Request 2");
    app.click(app.find("mapSubset"));
    pickAt(app, layout().arrows.back().path.pointAtPercent(0.5),
           "List the 1 case with Request Purchase → Send Order");
    QCOMPARE(app.column("Cases", 0), "PO-004");
    app.trigger("go.back");
    pickAt(app, layout().arrows.back().labelRect.center(), "New Rule: no ");
    QCOMPARE(app.find<QPlainTextEdit>("Sentence").toPlainText(),
             R"(no "Request Purchase" is directly followed by "Send Order")");
    QCOMPARE(app.words("failed"), "1 case failed: 1 forbidden");
}

void MapTest::aQuestionHighlightsStates() {
    Driver app;
    openMap(app);
    const auto ask = [&](const char* question) {
        app.find<QLineEdit>("Probabilistic question").setText(question);
        app.settle();
        QStringList marked;
        for (const PlacedDiagram::Box& box : mapCanvasOf(app).diagram()->boxes)
            if (box.isMarked)
                marked.append(QString::fromStdString(box.title));
        return marked.join('|') + " / " + app.find<QLabel>("mapAnswer").text();
    };
    QCOMPARE(ask("<'Send Order'>[0.5] true"),
             "Approve Request / Holds in 1 of 8 states: Approve Request.");
    QVERIFY(ask("<'Send Order'>[2] true").startsWith(" / At character 16: a probability must"));
    QCOMPARE(ask(""), " / ");

    app.clickButton("Ask in probabilistic logic");
    const char* question = "start | <'Send Order'>[0.5] !start";
    QVERIFY(ask(question).startsWith("Start|Approve Request / "));
    QAbstractItemView& tree = app.view("Parts of the question");
    const QModelIndex step = tree.model()->index(1, 0, tree.model()->index(0, 0));
    QCOMPARE(step.data().toString(), "<'Send Order'>[0.5]");
    QCOMPARE(step.data(cellRole).value<Cell>().aside, "in 1 state");
    QCOMPARE(tree.model()->index(0, 0, step).data().toString(), "!");
    tree.setCurrentIndex(step);
    QVERIFY(ask(question).startsWith("Approve Request / Holds in 2 of 8"));

    QTest::keyClick(&app.find("Probabilistic question"), Qt::Key_Return);
    app.settle();
    app.restart();
    openMap(app);
    app.trigger("panel.history");
    app.find<QLineEdit>("historySearch").setText("_PROB");
    app.doubleClickCell("History", 0, 1);
    QCOMPARE(app.workbench().navigation.page(), Page::Map);
    QCOMPARE(app.find<QLineEdit>("Probabilistic question").text(), question);
}

void MapTest::usersTextStaysTextInTheExport() {
    Driver app;
    app.openLog("aE\nt,<b>x</b>\nt,\"];0->1[\n");
    app.trigger("page.map");
    app.trigger("export.map");
    app.chooseFile(app.folder().path("map.svg"));
    const std::string svg = app.folder().read("map.svg");
    QVERIFY(QSvgRenderer(QByteArray::fromStdString(svg)).isValid());
    VERIFY_CONTAINS(svg, "&lt;b&gt;x&lt;/b&gt;");
    VERIFY_CONTAINS(svg, "];0-&gt;1[");
    VERIFY_CONTAINS(svg, "log.mod: 1 of 1 case");
}

void MapTest::aModelAloneShowsItsRuns() {
    Driver app;
    openModel(app, purchaseFile("purchase-to-pay.pnml"));
    QCOMPARE(app.column("Traces", 0), "example");
    app.typeFormula("G (Pay_Invoice -> O Receive_Goods)");
    QCOMPARE(app.label("modelVerdict"), "purchase-to-pay.pnml:  ✓ holds on every complete run");
    app.typeFormula("G (Receive_Invoice -> O Receive_Goods)");
    QCOMPARE(app.label("modelVerdict"), "purchase-to-pay.pnml:  ✗ violated by a run of 5 events");
    QCOMPARE(app.column("Traces", 0), "counterexample");
    QCOMPARE(app.column("Events", "Event"),
             "Request Purchase|Send Order|Receive Invoice|Receive Goods|Pay Invoice");
    QVERIFY(app.result().startsWith("0%"));
    app.typeFormula("x.(\"(x)1\")");
    VERIFY_CONTAINS(app.label("modelProblem").toStdString(), "needs a log");
    app.trigger("model.remove");
    QVERIFY(!app.workbench().document.log());
}

void MapTest::aCounterexampleLeavesTheWorkspaceAsItWas() {
    Driver app;
    app.open(purchaseFile("purchase-to-pay.dltlw"));
    app.runInConsole("_SCOPE F 'Reject Request'");
    openModel(app, purchaseFile("purchase-to-pay.pnml"));
    QCOMPARE(app.column("Rules on the model", 1), "no result|violated|no result|no result");
    QCOMPARE(app.column("Traces", 0).count('|'), 1);

    app.clickCell("Rules on the model", 1);
    QCOMPARE(app.column("Traces", 0), "counterexample");
    QVERIFY(app.result().startsWith("0%"));
    app.trigger("file.saveAs");
    app.chooseFile(app.folder().path("w.dltlw"));
    const dltl::core::Workspace saved =
        dltl::core::readWorkspace(app.folder().path("w.dltlw")).content;
    QVERIFY(saved.log.path.ends_with("purchases.csv") && saved.model.ends_with("pay.pnml"));
    COMPARE_TEXT(saved.scope, "F 'Reject Request'");

    app.clickButton("Back to the Log");
    QCOMPARE(app.column("Traces", 0).count('|'), 1);
    app.restart();
    app.open(app.folder().path("w.dltlw"));
    app.trigger("page.logic");
    app.clickButton("Show It");
    QCOMPARE(app.column("Traces", 0), "counterexample");
}

void MapTest::aChangedOrBrokenModelLeavesNoOldVerdict() {
    Driver app;
    QString net = QString::fromStdString(readFile(purchaseFile("purchase-to-pay.pnml")));
    app.openLog();
    openModel(app, app.folder().write("net.pnml", net.toStdString()));
    app.typeFormula("G (Send_Order -> O Approve_Request)");
    const auto comesToSay = [&](const char* words) {
        return QTest::qWaitFor([&] { return app.label("modelVerdict").contains(words); }, 60'000);
    };
    QVERIFY(comesToSay("violated"));
    app.folder().write(
        "net.pnml",
        net.replace("\"skip\" target=\"approved\"", "\"skip\" target=\"closed\"").toStdString());
    QVERIFY(comesToSay("holds"));
    app.folder().write("net.pnml", "<pnml>");
    QVERIFY(comesToSay("cannot be read"));
    VERIFY_CONTAINS(app.notices(), "cannot be read as XML");
}

void MapTest::aRunDoesNotStandInForTheLog() {
    Driver app;
    app.openLog("aE,sEvent\nt,a&<e:1>\nu,b&<e:2>\n");
    app.open(app.folder().write("one.nq", "<e:s> <e:p> <e:o> <e:1> .\n"));
    app.runInConsole("F a");
    openModel(app, purchaseFile("purchase-to-pay.pnml"));
    const auto showRun = [&] {
        app.typeFormula("F Pay_Invoice");
        app.trigger("model.showRun");
        QVERIFY(app.workbench().document.isShowingRun());
    };
    showRun();
    for (const char* id : {"report.html", "report.pdf", "export.byTrace", "export.classic"})
        QVERIFY2(!app.find<QAction>(id).isEnabled(), id);
    app.open(app.folder().write("two.nq", "<e:s> <e:p> <e:o> <e:2> .\n"));
    QCOMPARE(app.workbench().document.workspace().graph.graphs.size(), 2U);

    showRun();
    app.runInConsole("F b");
    app.runInConsole("_DIFF");
    QVERIFY(!app.workbench().document.isShowingRun());
    VERIFY_CONTAINS(consoleOf(app), "They differ on 2 of 2 traces");

    app.trigger("model.remove");
    app.trigger("edit.undo");
    QVERIFY(app.workbench().modelling.model());
}

void MapTest::aMacrosCounterexampleShowsItsValue() {
    Driver app;
    openModel(app, purchaseFile("purchase-to-pay.pnml"));
    app.runInConsole("_SET ?a Request_Purchase, Pay_Invoice");
    app.runInConsole("_SCOPE true");
    app.runInConsole("F Reject_Request");
    VERIFY_CONTAINS(consoleOf(app), "_SCOPE needs a log");
    VERIFY_CONTAINS(consoleOf(app), "violated\n  1  Request Purchase\n");
    app.typeFormula("F ?a");
    VERIFY_CONTAINS(app.label("modelVerdict").toStdString(), "violated for ?a = Pay_Invoice");
    QVERIFY(app.result().startsWith("0%"));
}

WINDOW_TEST_SUITE(MapTest)
#include "tst_map.moc"
