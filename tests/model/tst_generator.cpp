// Synthea modules, their simulation, and dltl-gen.
#include "base/text.h"
#include "graph/knowledge_graph.h"
#include "log/import/load.h"
#include "model/export/simulation.h"
#include "model/synthea/synthea_log.h"
#include "support/run_console.h"

#include <set>

using namespace dltl::core;
using namespace dltl::test;

class GeneratorTest : public QObject {
    Q_OBJECT

private slots:
    void transitionsHaveTheirChances();
    void aRunEndsOrIsCut();
    void anyTextLoadsBack();
    void aMalformedModuleIsRefused();
    void theExampleIsWhatItsSeedGives();
    void wrongUsageIsExplained();
    void syntheasModulesGiveThePublishedGraphs();
};

namespace {

SyntheaModule moduleOf(std::string_view states, std::string_view name = "m.json") {
    return SyntheaModule(Folder().write(name, concat(R"({"states": {)", states, "}}")));
}

EventGraphsPtr graphsOf(const std::string& prefix) {
    Job job;
    return KnowledgeGraph(loadLog(prefix, {}, job).log).load(job);
}

/// The published remarks have lost theirs.
std::string withoutQuotes(std::string_view key) {
    std::string text(key);
    std::erase_if(text, [](char c) { return c == '\'' || c == '"' || c == '\\'; });
    return text;
}

/// By the IRI of each state: the other facts in the graph of its events.
std::map<std::string, std::set<std::string>> factsOfStates(const EventGraphs& graphs) {
    const GraphStore& store = graphs.store();
    std::map<std::string, std::set<std::string>> states;
    for (EventIndex event = 0; event < graphs.log().eventCount(); ++event) {
        const TermId name = graphs.graphOf(event);
        std::string state;
        std::set<std::string> facts;
        for (const auto [subject, predicate, object] : store.graph(name)) {
            if (store.key(predicate).ends_with("/executes>"))
                state = store.key(object);
            else if (subject != name && object != name)
                facts.insert(concat(store.key(subject), store.key(predicate),
                                    withoutQuotes(store.key(object))));
        }
        for (const Column& column : graphs.log().columns())
            if (column.name == "Activity" || column.name == "ActionType" || column.name == "Snomed")
                facts.insert(textOf(column.at(event)));
        states[state] = facts;
    }
    return states;
}

/// The exit code, and the output.
std::string runGenerator(const QStringList& arguments) {
    const ConsoleRun run =
        runProgram("dltl-gen", Folder(), wordsOf(arguments), {}, Streams::Merged);
    return concat(run.exitCode, ' ', run.out);
}

} // namespace

void GeneratorTest::transitionsHaveTheirChances() {
    const SyntheaModule module = moduleOf(R"(
        "Initial": {"type": "Initial", "complex_transition": [
            {"condition": {}, "transition": "A"},
            {"distributions": [{"distribution": "0.75", "transition": "B"},
                               {"distribution": {"attribute": "x", "default": 1}, "transition": "C"},
                               {"distribution": 0, "transition": "D"}]}]},
        "A": {"type": "Terminal"}, "B": {"type": "Terminal"},
        "C": {"type": "Terminal"}, "D": {"type": "Terminal"})");
    std::map<std::string, int> counts;
    SeededRandom random(1, "");
    for (int i = 0; i < 8'000; ++i)
        ++counts[module.describe(
            randomStep(module, module.atomCount(), numberedState(module.entry()), random)
                .value()
                .target)];
    for (const auto& [name, expected] : {std::pair{"A", 4'000}, {"B", 3'000}, {"C", 1'000}})
        QVERIFY2(std::abs(counts[name] - expected) < 150, name);
    QCOMPARE(counts["D"], 0);

    const SyntheaModule shortOfOne = moduleOf(R"(
        "Initial": {"type": "Initial", "distributed_transition": [
            {"distribution": 0.25, "transition": "A"}, {"distribution": 0.25, "transition": "A"}]},
        "A": {"type": "Terminal"})");
    const auto steps = shortOfOne.successors(numberedState(shortOfOne.entry()));
    dltl::StateSpace::Step step;
    for (const double chance : {0.25, 0.75}) {
        QVERIFY(steps->next(step));
        QCOMPARE(step.weight, chance);
    }
}

void GeneratorTest::aRunEndsOrIsCut() {
    const Folder folder;
    writeSyntheaLog(
        {moduleOf(R"("Initial": {"type": "Initial", "direct_transition": "Initial"})", "loop.json"),
         moduleOf(R"("Initial": {"type": "Initial", "direct_transition": "End"},
                                 "End": {"type": "Terminal"})",
                  "short.json")},
        {.traces = 40, .minSteps = 4, .maxSteps = 6}, folder.path("log"));
    const EventGraphsPtr graphs = graphsOf(folder.path("log"));
    const EventLog& log = graphs->log();
    std::set<std::string> endings;
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace)
        endings.insert(concat(log.eventsOf(trace).size(),
                              textOf(log.columns()[0].at(log.eventsOf(trace).end - 1))));
    QCOMPARE(log.traceCount(), 80U);
    COMPARE_TEXT(join({endings.begin(), endings.end()}, " "), "2End 5Terminal 6Terminal 7Terminal");
    QCOMPARE(log.columns()[1].numbers[1] - log.columns()[1].numbers[0], 10);
}

void GeneratorTest::anyTextLoadsBack() {
    const Folder folder;
    writeSyntheaLog({moduleOf(R"("Initial": {"type": "Initial", "direct_transition": "a&b <é>\n"},
        "a&b <é>\n": {"type": "X&Y", "remarks": "\"\\\u0000\r", "direct_transition": "Initial",
                      "codes": [{"system": "SNOMED-CT", "code": "1&> 2", "display": "\""}]})",
                              "a, b.json")},
                    {.traces = 1}, folder.path("log"));
    const EventGraphsPtr graphs = graphsOf(folder.path("log"));
    COMPARE_TEXT(graphs->log().traceId(0), "a__b_trace_1");
    COMPARE_TEXT(textOf(graphs->log().columns()[0].at(1)), "a_b_<é>_");
    QCOMPARE(graphs->eventsWithGraphIn(*graphs->column()), graphs->log().eventCount());
    QVERIFY(graphs->store().find(R"(""\__")") != noTerm);
}

void GeneratorTest::aMalformedModuleIsRefused() {
    const auto faultOf = [](std::string_view states) {
        return failureOf([&] { moduleOf(states); }).render();
    };
    VERIFY_CONTAINS(faultOf("\n,"), "m.json, line 2: this is not a Synthea module");
    VERIFY_CONTAINS(faultOf(R"("A": {"type": "Terminal"})"), "no state \"Initial\"");
    VERIFY_CONTAINS(faultOf(R"("Initial": {"type": "Initial"})"), "'Initial' has no transition");
    VERIFY_CONTAINS(faultOf(R"("Initial": {"type": "Initial", "direct_transition": "B"})"),
                    "'Initial' leads to 'B', which is no state");
    VERIFY_CONTAINS(faultOf(R"("Initial": {"type": "Initial", "distributed_transition": [
                               {"distribution": -1, "transition": "Initial"}]})"),
                    "no number from 0 up");
}

/// The shipped files pin the bytes, on whichever platform this runs.
void GeneratorTest::theExampleIsWhatItsSeedGives() {
    const Folder folder;
    const auto generate = [&](const char* seed) {
        return runGenerator({"--model",
                             QString::fromStdString(sourcePath("examples/synthea/modules")),
                             "--traces", "10", "--min-steps", "6", "--max-steps", "20", "--seed",
                             seed, "--out", QString::fromStdString(folder.path("new/clinic"))});
    };
    VERIFY_CONTAINS(generate("1"), "0 Wrote 50 traces");
    for (const std::string name : {"clinic.mod", "clinic.nq"})
        QVERIFY(folder.read("new/" + name) == readFile(sourcePath("examples/synthea/" + name)));
    generate("2");
    QVERIFY(folder.read("new/clinic.mod") != readFile(sourcePath("examples/synthea/clinic.mod")));
}

void GeneratorTest::wrongUsageIsExplained() {
    const Folder folder;
    const QString out = QString::fromStdString(folder.path("log"));
    const QString one =
        QString::fromStdString(sourcePath("examples/synthea/modules/asthma_care.json"));
    VERIFY_CONTAINS(runGenerator({"--out", out}), "2 Error: both --model");
    VERIFY_CONTAINS(runGenerator({"--model", one, "--traces", "-1", "--out", out}),
                    "2 Error: --traces takes");
    VERIFY_CONTAINS(runGenerator({"--model", one, "--min-steps", "30", "--out", out}),
                    "above --max-steps");
    VERIFY_CONTAINS(runGenerator({"--model", one, "--out", out + '/'}), "is a folder");
    const Folder other;
    VERIFY_CONTAINS(runGenerator({"--model", one, "--min-steps", "900", "--max-steps", "900",
                                  "--out", QString::fromStdString(other.path("long"))}),
                    "10 of them reached a terminal state");
    VERIFY_CONTAINS(runGenerator({"--model", one, one, "--out", out}),
                    "1 Error: two modules are named");
    VERIFY_CONTAINS(runGenerator({"--model", one, "--traces", "999999999999", "--out", out}),
                    "the limit of");
    QCOMPARE(folder.entries(), QStringList());
}

void GeneratorTest::syntheasModulesGiveThePublishedGraphs() {
    REQUIRE_SHARED_DATA();
    const Folder folder;
    const std::vector<SyntheaModule> modules =
        readSyntheaModules({sharedPath("reference/synthea/modules")});
    QCOMPARE(modules.size(), 10U);
    writeSyntheaLog(modules, {.traces = 150}, folder.path("log"));
    const auto ours = factsOfStates(*graphsOf(folder.path("log")));
    std::size_t compared = 0;
    for (const auto& [state, facts] :
         factsOfStates(*graphsOf(sharedPath("reference/synthea/log_50_6_20")))) {
        if (!ours.contains(state))
            continue;
        ++compared;
        COMPARE_TEXT(join({ours.at(state).begin(), ours.at(state).end()}, "\n"),
                     join({facts.begin(), facts.end()}, "\n"));
    }
    QVERIFY(compared > 80);
}

TEST_SUITE(GeneratorTest)
#include "tst_generator.moc"
