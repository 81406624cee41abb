// The graph panel, and the files that feed it.
#include "canvas/canvas.h"
#include "ui/driver.h"

#include <QScopeGuard>
#include <QSvgRenderer>

using namespace dltl::test;
using dltl::ui::Canvas;

class GraphTest : public QObject {
    Q_OBJECT

private slots:
    void theExampleShowsWhyAPropositionHolds();
    void nothingOverlapsInTheLargestPublishedGraphs();
    void theViewPansZoomsAndFits();
    void aConceptIsInsertedIntoTheFormula();
    void aQueryIsTriedAsItIsTyped();
    void droppedFilesAreUsedAndRemembered();
    void anotherLogDoesNotKeepTheGraph();
    void aChangedQueryFileIsReloaded();
    void aChangedGraphIsAnnounced();
    void emptyingTheEditorKeepsTheEvent();
    void aMalformedGraphGivesNoVerdict();
    void textStaysTextInTheExport();
    void withoutGraphvizTheTableRemains();
};

namespace {

constexpr const char* twoEvents = "aE,sEvent\nt,a&<e:1>\nu,b&<e:2>\n";
constexpr const char* asthmaAtOne =
    "<e:s> <http://example.org/ontology/clinicalCode> <http://snomed.info/id/195967001> <e:1> .\n";
constexpr const char* hasAsthma = R"f(x.("(x)PROP.has_code(x[Event], 195967001)"))f";
constexpr const char* oneOfTwo = "50%, 1 passed, 1 failed";

Canvas& canvasOf(Driver& app) {
    return static_cast<Canvas&>(app.find("Event graph"));
}

std::string syntheaQueries() {
    return sourcePath("examples/synthea/propositions.rq");
}

void openGraph(Driver& app, std::string_view quads = asthmaAtOne) {
    app.folder().write("log.nq", quads);
    app.openLog(twoEvents);
    app.trigger("panel.graph");
}

void openExample(Driver& app) {
    app.open(sourcePath("examples/synthea/clinic.dltlw"));
    app.trigger("panel.graph");
}

QString markedArrows(Driver& app) {
    QStringList labels;
    for (const dltl::core::Diagram::Arrow& arrow : canvasOf(app).diagram()->arrows)
        if (arrow.isMarked)
            labels.append(QString::fromStdString(arrow.label) +
                          (arrow.isDashed ? " (dashed)" : ""));
    return labels.join(", ");
}

QPoint placeOfBox(Driver& app, std::size_t box) {
    return canvasOf(app)
        .view()
        .map(canvasOf(app).diagram()->layout.boxes[box].rect.center())
        .toPoint();
}

void setQuery(Driver& app, const QString& text) {
    app.find<QPlainTextEdit>("SPARQL query").setPlainText(text);
    app.settle();
}

} // namespace

void GraphTest::theExampleShowsWhyAPropositionHolds() {
    Driver app;
    openExample(app);
    QCOMPARE(app.result(), "62.5%, 5 passed, 42 not applicable, 3 failed");
    QCOMPARE(app.label("graphTitle"), "Event 2 of 4 in allergy_clinic_trace_2");
    QCOMPARE(markedArrows(app), "ont:clinicalCode");
    QCOMPARE(app.label("graphStatus"), "Highlighted: why Allergic_disposition holds here.");
    app.trigger("graph.next");
    QCOMPARE(app.label("graphTitle"), "Event 3 of 4 in allergy_clinic_trace_2");
    QCOMPARE(markedArrows(app), "");
    for (int i = 0; i < 3; ++i)
        app.trigger("graph.previous");
    QCOMPARE(app.label("graphTitle"), "Event 1 of 4 in allergy_clinic_trace_2");

    app.typeFormula(R"f(G !x.("(x)PROP.any_neoplasm(x[Event])"))f");
    app.trigger("violation.next");
    QCOMPARE(markedArrows(app),
             "ont:clinicalCode, rdfs:subClassOf (dashed), rdfs:subClassOf (dashed)");
    app.trigger("graph.table");
    VERIFY_CONTAINS(app.column("Triples", "Object").toStdString(), "snomed:55342001");
}

void GraphTest::nothingOverlapsInTheLargestPublishedGraphs() {
    REQUIRE_SHARED_DATA();
    Driver app;
    app.open(sharedPath("reference/synthea/log_50_6_20.mod"));
    app.trigger("panel.graph");
    const dltl::core::EventGraphsPtr graphs = app.workbench().graphs.loaded();
    int drawn = 0;
    for (dltl::core::EventIndex event = 0; event < graphs->log().eventCount(); ++event) {
        if (graphs->store().graph(graphs->graphOf(event)).size() < 10)
            continue;
        app.workbench().browsing.selectEvent(event);
        app.settle();
        const dltl::ui::Layout& layout = canvasOf(app).diagram()->layout;
        QList<QRectF> rects;
        for (const auto& box : layout.boxes)
            rects.append(box.rect);
        for (const auto& arrow : layout.arrows)
            rects.append(arrow.labelRect);
        for (const QRectF& rect : rects) {
            QVERIFY(QRectF({}, layout.size).adjusted(-1, -1, 1, 1).contains(rect));
            QCOMPARE(std::ranges::count_if(
                         rects, [&](const QRectF& other) { return rect.intersects(other); }),
                     1);
        }
        ++drawn;
    }
    QVERIFY(drawn >= 5);
}

void GraphTest::theViewPansZoomsAndFits() {
    Driver app;
    openGraph(app);
    Canvas& canvas = canvasOf(app);
    const QTransform fitted = canvas.view();
    const QPoint place = placeOfBox(app, 0);
    QTest::mousePress(&canvas, Qt::LeftButton, {}, place);
    QTest::mouseMove(&canvas, place + QPoint(30, 10));
    QTest::mouseRelease(&canvas, Qt::LeftButton, {}, place + QPoint(30, 10));
    QCOMPARE(placeOfBox(app, 0), place + QPoint(30, 10));
    app.press(Qt::Key_Plus);
    QCOMPARE(canvas.view().m11(), fitted.m11() * 1.25);
    app.clickButton("Fit");
    QCOMPARE(canvas.view(), fitted);
}

void GraphTest::aConceptIsInsertedIntoTheFormula() {
    Driver app;
    openGraph(app);
    QTest::mouseDClick(&canvasOf(app), Qt::LeftButton, {}, placeOfBox(app, 1));
    app.settle();
    const QString call = QString(hasAsthma).replace("PROP", "SYNTHEA");
    QCOMPARE(app.editor().toPlainText(), "F " + call);
    QCOMPARE(app.result(), oneOfTwo);

    app.typeFormula("G ");
    app.trigger("graph.table");
    app.workbench().browsing.selectEvent(0);
    app.settle();
    app.doubleClickCell("Triples", 0);
    QCOMPARE(app.editor().toPlainText(), "G " + call);
}

void GraphTest::aQueryIsTriedAsItIsTyped() {
    Driver app;
    openExample(app);
    app.trigger("graph.query");
    setQuery(app, "ASK { GRAPH $event { ?s ont:hasCategory 'food' } }");
    QCOMPARE(app.label("queryOutcome"),
             "True at this event. Holds at 8 of 582 events, in 8 traces.");
    QCOMPARE(markedArrows(app), "ont:hasCategory");
    app.trigger("graph.next");
    VERIFY_CONTAINS(app.label("queryOutcome").toStdString(), "False at this event.");
    app.clickButton("Next Match");
    QCOMPARE(app.label("graphTitle"), "Event 2 of 4 in allergy_clinic_trace_3");
    app.clickButton("Show Their Traces");
    QCOMPARE(app.workbench().browsing.listing()->list.rows.size(), 8U);

    setQuery(app, "ASK {\n  BIND");
    VERIFY_CONTAINS(app.label("queryOutcome").toStdString(), "BIND is not supported");
    QCOMPARE(app.find<QPlainTextEdit>("SPARQL query").extraSelections().at(0).cursor.selectedText(),
             "BIND");
}

void GraphTest::droppedFilesAreUsedAndRemembered() {
    Driver app;
    const Folder& folder = app.folder();
    app.drop(app.window(), {folder.write("other.nq", asthmaAtOne), syntheaQueries(),
                            folder.write("kinds.ttl", "<e:a> <e:b> <e:c> ."),
                            folder.write("log.mod", twoEvents)});
    VERIFY_CONTAINS(app.notices(), "1 of 2 events has no graph");
    app.typeFormula(hasAsthma);
    QCOMPARE(app.result(), oneOfTwo);
    app.trigger("file.save");
    app.chooseFile(folder.path("work.dltlw"));
    const dltl::core::GraphFiles expected{{folder.path("other.nq")}, {folder.path("kinds.ttl")}};
    QVERIFY(dltl::core::readWorkspace(folder.path("work.dltlw")).content.graph == expected);

    Driver another; // It has agreed to nothing, and SPARQL needs no consent.
    another.open(folder.path("work.dltlw"));
    QCOMPARE(another.result(), oneOfTwo);
    QVERIFY(another.notices().find("Python") == std::string::npos);
}

void GraphTest::anotherLogDoesNotKeepTheGraph() {
    Driver app;
    app.openLog(twoEvents);
    app.drop(app.window(), {app.folder().write("first.nq", asthmaAtOne), syntheaQueries()});
    app.typeFormula(hasAsthma);
    QCOMPARE(app.result(), oneOfTwo);
    app.folder().write("second.nq", "<e:s> <e:p> <e:o> <e:1> .");
    app.openLog(twoEvents, "second.mod");
    QCOMPARE(app.result(), "0%, 0 passed, 2 failed");
    app.drop(app.window(), {app.folder().path("first.nq")});
    QCOMPARE(app.result(), oneOfTwo);
    QCOMPARE(app.workbench().graphs.loaded()->store().quadCount(),
             2U); // That beside the log stays.
}

void GraphTest::aChangedQueryFileIsReloaded() {
    Driver app;
    openGraph(app);
    app.drop(app.window(),
             {app.folder().write("own.rq", "DEFINE p(EVENT $e) ASK { GRAPH $e { } }")});
    app.typeFormula(R"f(x.("(x)PROP.p(x)"))f");
    QCOMPARE(app.result(), oneOfTwo);
    app.folder().write("own.rq", "DEFINE p(EVENT $e) ASK { FILTER isIRI($e) }");
    QVERIFY(QTest::qWaitFor([&] { return app.result() == "100%, 2 passed, 0 failed"; }, 20'000));
}

void GraphTest::aChangedGraphIsAnnounced() {
    Driver app;
    openGraph(app);
    app.drop(app.window(), {syntheaQueries()});
    app.typeFormula(hasAsthma);
    QCOMPARE(app.result(), oneOfTwo);
    app.folder().write("log.nq", "<e:s> <e:p> <e:o> <e:1> .");
    QVERIFY(QTest::qWaitFor([&] { return app.workbench().graphs.isOutdated(); }, 20'000));
    VERIFY_CONTAINS(app.notices(), "log.nq has changed");
    app.trigger("python.reload");
    QCOMPARE(app.result(), "0%, 0 passed, 2 failed");
}

void GraphTest::emptyingTheEditorKeepsTheEvent() {
    Driver app;
    app.openLog();
    app.typeFormula("G (a -> F b)");
    const auto violation = app.workbench().browsing.selectedEvent();
    QVERIFY(violation != 0U);
    app.press(QKeySequence::SelectAll);
    app.press(QKeySequence::Delete);
    QCOMPARE(app.workbench().browsing.selectedEvent(), violation);
}

void GraphTest::aMalformedGraphGivesNoVerdict() {
    Driver app;
    openGraph(app, std::string(asthmaAtOne) + "<e:s> oops");
    VERIFY_CONTAINS(app.notices(), "log.nq, line 2");
    app.drop(app.window(), {syntheaQueries()});
    app.typeFormula(hasAsthma);
    QCOMPARE(app.workbench().live.state(), dltl::ui::LiveCheck::State::Failed);
    app.folder().write("log.nq", asthmaAtOne);
    app.clickButton("Load It Again");
    QCOMPARE(app.result(), oneOfTwo);
}

void GraphTest::textStaysTextInTheExport() {
    Driver app;
    openGraph(app, R"(<e:s> <e:p> "<b>\"];}&amp;\u0001" <e:1> .)");
    for (const char* name : {"graph.svg", "graph.png"}) {
        app.trigger("export.graph");
        app.chooseFile(app.folder().path(name));
    }
    VERIFY_CONTAINS(app.folder().read("graph.svg"), "&lt;b&gt;&quot;];}&amp;amp;");
    QVERIFY(QSvgRenderer(QString::fromStdString(app.folder().path("graph.svg"))).isValid());
    QVERIFY(QImage(QString::fromStdString(app.folder().path("graph.png"))).width() >
            canvasOf(app).diagram()->layout.size.width());
}

void GraphTest::withoutGraphvizTheTableRemains() {
    const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
    qputenv("PATH", "/nowhere");
    Driver app;
    openGraph(app);
    app.clickButton("Show the Table");
    QCOMPARE(app.column("Triples", "Object"), "snomed:195967001");
}

WINDOW_TEST_SUITE(GraphTest)
#include "tst_graph.moc"
