// What the window's pages say of logs, results and findings.
#include "base/ranges.h"
#include "report/messages.h"
#include "support/fixtures.h"
#include "views/bar_scales.h"
#include "views/diagrams/graph_sketch.h"
#include "views/diagrams/map_view.h"
#include "views/event_columns.h"
#include "views/finding_words.h"
#include "views/headlines.h"
#include "views/name_search.h"
#include "views/problems.h"
#include "views/result_words.h"

using namespace dltl::core;
using namespace dltl::test;

class ViewWordsTest : public QObject {
    Q_OBJECT

private slots:
    void aMessageBecomesASentence();
    void aResultIsToldForOneTrace();
    void theMapNamesWhereFailedCasesGo();
    void headlinesSumUpTheFindings();
    void problemsBeyondTheLimitAreCounted();
    void whatARuleReadsIsShownFirst();
    void namesAreFoundInAnyCase();
    void oneFailureInAMillionGetsItsPixels();
    void aLargeGraphKeepsItsWitness();
};

namespace {

std::shared_ptr<const EventLog> threeOrders() {
    return logFrom("case,activity,note,amount\n"
                   "paid,Order,x,10\npaid,Pay,,10\n"
                   "lost,Order,,20\nlost,Cancel,,20\n"
                   "none,Cancel,,30\n",
                   "orders.csv");
}

ResultPtr resultOnOrders(const std::string& rule) {
    Job job;
    return Evaluator().evaluate(snapshotOf({threeOrders()}), ruleTyped(rule), Detail::Breaches,
                                job);
}

std::string namesOfColumns(const std::vector<const Column*>& columns) {
    return join(transformed(columns, &Column::name), " ");
}

} // namespace

void ViewWordsTest::aMessageBecomesASentence() {
    COMPARE_TEXT(asSentence({.message = "no such file"}), "No such file.");
    COMPARE_TEXT(asSentence({.message = "x is free; is it meant?"}), "x is free; is it meant?");
    COMPARE_TEXT(asSentence({.message = "too long", .place = {"/logs/a.csv", 1200}}),
                 "a.csv, line 1,200: too long.");
}

void ViewWordsTest::aResultIsToldForOneTrace() {
    const ResultPtr result = resultOnOrders("G (Order -> F Pay)");
    std::set<std::string> told;
    for (std::size_t trace = 0; trace < 3; ++trace)
        told.insert(traceOutcomeText(*result, trace));
    COMPARE_TEXT(
        join({told.begin(), told.end()}, "; "),
        "lost breaks the rule at event 1; none never triggers the rule; paid passes the rule");
    COMPARE_TEXT(exportCaveat({CheckedRule{{"Paid"}, result}}), "");
    VERIFY_CONTAINS(failureOf([] {
                        exportCaveat({CheckedRule{{"Torn"}, resultOnOrders("G (")}});
                    }).message,
                    "'Torn' has no result");
}

void ViewWordsTest::theMapNamesWhereFailedCasesGo() {
    const ResultPtr result = resultOnOrders("G (Order -> F Pay)");
    const EventLog& log = *result->analysis->log;
    const BitVector all(3, true);
    const MapView view = viewOfMap(log, all, result.get(), {.question = "Pay"}, Job());
    COMPARE_TEXT(view.finding, "Cancel: 100% of the failed cases, and 0% of the passed.");
    QCOMPARE(view.heatOf(*findBy(view.map.nodes, &MapNode::name, "Cancel")), 1.0);
    QCOMPARE(view.heatOf(*findBy(view.map.nodes, &MapNode::name, "Pay")), 0.0);
    VERIFY_CONTAINS(view.answerText(), ": Pay.");
    COMPARE_TEXT(viewOfMap(log, all, nullptr, {}, Job()).finding, "");
}

void ViewWordsTest::headlinesSumUpTheFindings() {
    const ResultPtr result = resultOnOrders("G (Order -> F Pay)");
    Evaluator evaluator;
    Job job;
    Register all({result->analysis->log}, {.amountColumn = "amount"}, evaluator, job);
    const Finding finding = all.add({{"Paid"}, result}).findings.at(0);
    const auto said = [](const Headline& it) { return it.figure + ' ' + it.words; };
    COMPARE_TEXT(join(transformed(headlinesOf(all, RegisterSummary(all)), said), "; "),
                 "1 cases break a rule; 1 findings are open; 20.00 at stake in open findings");
    COMPARE_TEXT(standingOf(finding.id, all).text, "Not reviewed yet");
    QVERIFY(!failureChangeOf(all.rules()[0], all).difference);
}

void ViewWordsTest::problemsBeyondTheLimitAreCounted() {
    ProblemList problems;
    problems.add(std::vector{pythonWanted("this")}, "Rule", 0, 0);
    QCOMPARE(problems.count, 0U);
    problems.add(std::vector(ProblemList::mostKept + 5, warning("look out")), "Rule", 0, 0);
    QCOMPARE(problems.count - problems.kept.size(), 5U);
    COMPARE_TEXT(problems.kept[0].sentence, "Look out.");
}

void ViewWordsTest::whatARuleReadsIsShownFirst() {
    const ResultPtr result = resultOnOrders("F x.(\"(x)x[amount] > 15\")");
    const EventLog& log = *result->analysis->log;
    const EventColumns columns = eventColumnsOf(log, result.get());
    COMPARE_TEXT(columns.leading.back()->name, "amount");
    COMPARE_TEXT(namesOfColumns(columns.others), "note case");
    const EventIndex last = 4;
    COMPARE_TEXT(namesOfColumns(furtherAttributesAt(log, last)), "amount");
    COMPARE_TEXT(columnsOfDetails(log, last).back()->name, "note");
}

void ViewWordsTest::namesAreFoundInAnyCase() {
    QVERIFY(hasAllWords("Save a Report", "REP save"));
    QVERIFY(!hasAllWords("Save a Report", "save log"));
    const auto log = threeOrders();
    const auto atoms = atomsMatching("A", *log, profileLog(*log, Job()), Job());
    COMPARE_TEXT(join(transformed(atoms, [&](AtomId atom) { return log->atoms()[atom]; }), " "),
                 "Cancel Pay");
}

void ViewWordsTest::oneFailureInAMillionGetsItsPixels() {
    Tally tally;
    tally.add(Outcome::Passed, 999999);
    tally.add(Outcome::Failed);
    QCOMPARE(barLength(tally, Outcome::Failed, 100, 3), 3.0);
    QCOMPARE(barLength(tally, Outcome::Passed, 100, 3), 97.0);
    QCOMPARE(outcomesShown(tally).size(), 2U);
}

void ViewWordsTest::aLargeGraphKeepsItsWitness() {
    EventGraph graph;
    graph.terms.resize(2);
    graph.terms[0].kind = RdfTerm::Kind::Iri;
    graph.terms[1].kind = RdfTerm::Kind::Literal;
    graph.triples.resize(130, {.object = 1});
    graph.triples.back().isWitness = true;
    const GraphSketch sketch = sketchOf(graph);
    QCOMPARE(sketch.omittedTriples, 10U);
    QCOMPARE(sketch.nodes.size(), 121U);
    QVERIFY(sketch.edges[0].triple.isWitness);
}

TEST_SUITE(ViewWordsTest)

#include "tst_view_words.moc"
