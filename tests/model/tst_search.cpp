// The search of models, and of all traces, against the naive engine on every short run.
#include "analysis/outcomes.h"
#include "base/text.h"
#include "engine/checker.h"
#include "model/export/seeded_random.h"
#include "model/petri/petri_net.h"
#include "model/search/equivalence.h"
#include "model/search/model_check.h"
#include "support/fixtures.h"

#include <set>

using namespace dltl::core;
using namespace dltl::test;

class SearchTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTheNaiveEngineOnRandomNets();
    void equivalenceAgreesWithTheNaiveEngine();
    void anUnboundedNetGivesItsShortCounterexample();
    void endlessSilentStepsHideNoCounterexample();
    void shortestMeansFewestEvents();
    void pastTheLimitItIsUndecided();
    void aModelWithNoRunSaysSo();
    void runsThatCannotEndAreMentioned();
    void manyTokensAreCounted();
    void whatCannotBeSearchedIsRefused();
    void anEventHasOneValueOfEachColumn();
    void canBeCancelled();
    void aHugeAutomatonIsUndecided();
};

namespace {

constexpr std::size_t longestRun = 5;

int seedCount(int usual) {
    return std::max(usual, qEnvironmentVariableIntValue("DLTL_SEEDS"));
}

std::string randomFormula(SeededRandom& random, std::size_t size) {
    using Words = std::vector<std::string>;
    if (size <= 1)
        return random.pick(Words{"a", "b", "c", "a", "b", "true", "(X false)", "(Y false)"});
    if (random.between(0, 1) == 0)
        return concat(random.pick(Words{"!", "X", "Y", "WX", "WY", "F", "O", "G", "H", "X2", "Y2",
                                        "F2", "O3", "x.", "F", "G"}),
                      '(', randomFormula(random, size - 1), ')');
    const std::size_t left = random.between(1, size - 1);
    const std::string first = randomFormula(random, left);
    const std::string op = random.pick(Words{"&", "|", "->", "<->", "U", "S", "W", "R"});
    return concat('(', first, ' ', op, ' ', randomFormula(random, size - left), ')');
}

/// Silent transitions make no tokens, so that the runs up to a length can all be listed.
NetStructure randomNet(SeededRandom& random) {
    const std::size_t places = random.between(2, 5);
    NetStructure net{std::vector<std::string>(places, "p"), {}, Marking(places), {Marking(places)}};
    net.initial[0] = 1;
    net.finals[0][random.between(0, places - 1)] = 1;
    if (random.between(0, 2) == 0)
        net.finals.emplace_back(places)[random.between(0, places - 1)] = 2;
    const auto someArcs = [&](std::size_t count) {
        const std::size_t first = random.between(0, places - 1);
        std::vector<NetTransition::Arc> arcs;
        for (std::size_t i = 0; i < count; ++i)
            arcs.push_back({(first + i) % places});
        return arcs;
    };
    for (std::size_t i = random.between(4, 10); i > 0; --i) {
        NetTransition& made = net.transitions.emplace_back();
        made.activity = i == 1 ? "a" : random.pick(std::vector<std::string>{"a", "b", "c", ""});
        made.inputs = someArcs(random.between(0, 5) == 0 ? 2 : 1);
        made.outputs = someArcs(!made.activity.empty() && random.between(0, 5) == 0 ? 2 : 1);
        made.inhibitors = someArcs(random.between(0, 9) == 0 ? 1 : 0);
        if (random.between(0, 9) == 0)
            made.resets = {random.between(0, places - 1)};
        if (random.between(0, 7) == 0)
            (made.activity.empty() || random.between(0, 1) == 0 ? made.inputs : made.outputs)[0]
                .weight = 2;
    }
    return net;
}

/// A token game of its own. Each run is a word of the activities' letters.
std::set<std::string> runsOf(const NetStructure& net, std::size_t longest) {
    std::set<std::string> runs;
    std::set<std::pair<std::string, Marking>> seen;
    const std::function<void(const std::string&, const Marking&)> play =
        [&](const std::string& word, const Marking& marking) {
            if (word.size() > longest || !seen.emplace(word, marking).second)
                return;
            if (!word.empty() && std::ranges::count(net.finals, marking) > 0)
                runs.insert(word);
            for (const NetTransition& transition : net.transitions) {
                Marking next = marking;
                bool isEnabled = true;
                for (const NetTransition::Arc arc : transition.inhibitors)
                    isEnabled = isEnabled && marking[arc.place] == 0;
                for (const NetTransition::Arc arc : transition.inputs) {
                    isEnabled = isEnabled && next[arc.place] >= arc.weight;
                    next[arc.place] -= arc.weight;
                }
                for (const std::size_t place : transition.resets)
                    next[place] = 0;
                for (const NetTransition::Arc arc : transition.outputs)
                    next[arc.place] += arc.weight;
                if (isEnabled)
                    play(word + transition.activity, next);
            }
        };
    play("", net.initial);
    return runs;
}

/// Each trace is called what it is.
std::shared_ptr<const EventLog> logOfWords(const std::set<std::string>& words) {
    std::string text = "aE\n";
    for (const std::string& word : words)
        for (const char letter : word)
            text += concat(word, ',', letter, '\n');
    return logFrom(text);
}

/// 0 if there is none.
std::size_t shortestViolation(const std::shared_ptr<const EventLog>& log,
                              const std::string& formula) {
    Job job;
    const Outcomes outcomes(log,
                            Checker(log, {.engine = EngineKind::Naive}).check(formula, job).truth);
    std::size_t shortest = 0;
    for (std::size_t trace = 0; trace < log->traceCount(); ++trace)
        if (const std::size_t size = log->eventsOf(trace).size();
            !outcomes.satisfies(trace) && (shortest == 0 || size < shortest))
            shortest = size;
    return shortest;
}

/// Places are digits: "0>a>12" takes from 0, and gives to 1 and 2. It starts in 0, and ends in 9.
ProcessModel netOf(const std::vector<std::string>& transitions) {
    NetStructure net{std::vector<std::string>(10, "p"), {}, Marking(10), {Marking(10)}};
    net.initial[0] = net.finals[0][9] = 1;
    for (const std::string& text : transitions) {
        const std::vector<std::string_view> parts = split(text, '>');
        NetTransition& made = net.transitions.emplace_back(NetTransition{std::string(parts[1])});
        for (const char place : parts[0])
            made.inputs.push_back({static_cast<std::size_t>(place - '0')});
        for (const char place : parts[2])
            made.outputs.push_back({static_cast<std::size_t>(place - '0')});
    }
    return modelOf(std::make_shared<PetriNet>(net));
}

ModelVerdict verdictOn(const ProcessModel& model, std::string_view formula,
                       std::size_t mostStates = 2'000) {
    Job job;
    return checkModel(model, formula, mostStates, job);
}

std::string summary(const ModelVerdict& verdict) {
    std::string text = concat(verdict.word(), ' ', join(verdict.activities, ""));
    for (const Diagnostic& caveat : verdict.warnings)
        text += "; " + caveat.message;
    return text;
}

ProcessModel unboundedNet() {
    return netOf({"0>a>01", "0>b>2", "12>c>2", "2>d>9"});
}

} // namespace

void SearchTest::agreesWithTheNaiveEngineOnRandomNets() {
    std::map<std::string_view, int> outcomes;
    for (int seed = 0; seed < seedCount(250); ++seed) {
        SeededRandom random(seed, "nets");
        const NetStructure net = randomNet(random);
        const std::set<std::string> runs = runsOf(net, longestRun);
        if (runs.empty())
            continue;
        const ProcessModel model = modelOf(std::make_shared<PetriNet>(net));
        const bool isBounded = std::ranges::all_of(net.transitions, [](const NetTransition& it) {
            return it.outputs.size() == 1 && it.outputs[0].weight == 1;
        });
        const auto log = logOfWords(runs);
        for (int i = 0; i < 16; ++i) {
            const std::string formula = randomFormula(random, random.between(2, 10));
            const ModelVerdict verdict = verdictOn(model, formula, isBounded ? 100'000 : 2'000);
            const std::string word = join(verdict.activities, "");
            const std::string trial = concat("seed ", seed, ": ", formula, ": ", summary(verdict));
            ++outcomes[verdict.word()];
            QVERIFY2(!isBounded || verdict.search.isConclusive, trial.c_str());
            const std::size_t expected = shortestViolation(log, formula);
            QVERIFY2(expected == (word.size() <= longestRun ? word.size() : 0), trial.c_str());
            if (word.empty())
                continue;
            QVERIFY2(word.size() > 8 || runsOf(net, word.size()).contains(word), trial.c_str());
            QVERIFY2(shortestViolation(logOfWords({word}), formula) > 0, trial.c_str());
        }
    }
    QVERIFY(outcomes["holds"] > 300 && outcomes["violated"] > 300);
}

void SearchTest::equivalenceAgreesWithTheNaiveEngine() {
    const NetStructure anyWord{{"p"}, {{"a"}, {"b"}, {"c"}, {"d"}}, {0}, {{0}}};
    const auto log = logOfWords(runsOf(anyWord, 4));
    int equivalent = 0;
    for (int seed = 0; seed < seedCount(500); ++seed) {
        SeededRandom random(seed, "pairs");
        const std::string first = randomFormula(random, random.between(1, 6));
        const std::string second = randomFormula(random, random.between(1, 6));
        Job job;
        const Equivalence found = decideEquivalence(first, second, *log, job);
        std::string word;
        for (const std::vector<std::string>& atoms : found.separating)
            word += join(atoms, "");
        const std::string trial = concat(first, " and ", second, ": ", findingOf(found));
        QVERIFY2(found.holds == word.empty(), trial.c_str());
        QVERIFY2(shortestViolation(log, concat('(', first, ") <-> (", second, ')')) ==
                     (word.size() <= 4 ? word.size() : 0),
                 trial.c_str());
        if (!word.empty())
            QVERIFY2((shortestViolation(logOfWords({word}), first) == 0) == found.firstPassesIt,
                     trial.c_str());
        equivalent += word.empty() ? 1 : 0;
    }
    QVERIFY(equivalent > 10);
}

void SearchTest::anUnboundedNetGivesItsShortCounterexample() {
    const ModelVerdict verdict = verdictOn(unboundedNet(), "G !c", limits::searchedStates);
    COMPARE_TEXT(summary(verdict), "violated abcd");
    QVERIFY(verdict.search.states < 40);
    // Here the first event settles it.
    COMPARE_TEXT(verdictOn(unboundedNet(), "a | b").word(), "holds");
}

void SearchTest::endlessSilentStepsHideNoCounterexample() {
    COMPARE_TEXT(summary(verdictOn(netOf({"0>>01", "1>>", "0>a>2", "2>b>9"}), "G !b")),
                 "violated ab; there may be a shorter counterexample: the search for one reached "
                 "its limit of 2,000 states");
}

void SearchTest::shortestMeansFewestEvents() {
    COMPARE_TEXT(summary(verdictOn(
                     netOf({"0>a>1", "1>b>9", "0>>2", "2>>3", "3>>4", "4>c>5", "5>>9"}), "false")),
                 "violated c");
}

void SearchTest::pastTheLimitItIsUndecided() {
    const ModelVerdict verdict = verdictOn(unboundedNet(), "G (a -> F c)");
    COMPARE_TEXT(summary(verdict), "undecided ; the search reached its limit of 2,000 states with "
                                   "no counterexample, but there may be one beyond");
    QCOMPARE(verdict.search.states, 2'000U);
    const ProcessModel small = netOf({"0>a>1", "1>b>9"});
    COMPARE_TEXT(verdictOn(small, "G (a | b)", 3).word(), "holds");
    COMPARE_TEXT(verdictOn(small, "G (a | b)", 2).word(), "undecided");
}

void SearchTest::aModelWithNoRunSaysSo() {
    // The empty run is complete, but does not count.
    COMPARE_TEXT(
        summary(verdictOn(netOf({"0>>9", "0>a>1"}), "false")),
        "undecided ; the model has no complete run with an event, so nothing could be checked");
    VERIFY_CONTAINS(summary(verdictOn(netOf({"0>a>01"}), "a")),
                    "undecided ; no complete run was found");
}

void SearchTest::runsThatCannotEndAreMentioned() {
    // After b there is only a loop.
    const ProcessModel model = netOf({"0>a>9", "0>b>1", "1>c>1"});
    COMPARE_TEXT(summary(verdictOn(model, "G !(b | c) & a")),
                 "holds ; all runs with 'b' and 'c' never end, and so were not checked; none ends "
                 "from the state 'p'");
    VERIFY_CONTAINS(summary(verdictOn(model, "a")), "holds ; some runs never end");
    COMPARE_TEXT(summary(verdictOn(model, "b")), "violated a");
}

void SearchTest::manyTokensAreCounted() {
    // One event makes 300 tokens, each of which takes an event to use up.
    const NetStructure net{
        {"start", "heap"}, {{"a", {{0}}, {{1, 300}}}, {"b", {{1}}}}, {1, 0}, {{0, 0}}};
    const ProcessModel model = modelOf(std::make_shared<PetriNet>(net));
    QCOMPARE(verdictOn(model, "false").activities.size(), 301U);
    COMPARE_TEXT(summary(verdictOn(model, "X300 (b & X false)")), "holds ");
}

void SearchTest::whatCannotBeSearchedIsRefused() {
    const Diagnostic data = failureOf([] { verdictOn(unboundedNet(), R"f(a & x.("(x)1"))f"); });
    VERIFY_CONTAINS(data.message, "needs a log");
    QCOMPARE(data.span.begin, 7U);
    VERIFY_CONTAINS(summary(verdictOn(unboundedNet(), "X1000000000 a")),
                    "undecided ; the search reached its limit of 5,000 parts");
    COMPARE_TEXT(summary(verdictOn(netOf({"0>pay>9"}), "G !pai")),
                 "holds ; the model has no activity 'pai', so it is never true; did you mean pay?");
}

void SearchTest::anEventHasOneValueOfEachColumn() {
    const auto log = logFrom("aE,aWho\nt,a&ann\nt,b&bob\nt,c&bob\n");
    const auto compared = [&](const char* first, const char* second) {
        Job job;
        return findingOf(decideEquivalence(first, second, *log, job));
    };
    VERIFY_CONTAINS(compared("F (a & b)", "false"), "They are equivalent");
    VERIFY_CONTAINS(compared("G (ann | bob)", "true"), "They are equivalent");
    COMPARE_TEXT(compared("G (a -> ann)", "true"),
                 "They are not equivalent: the first is always the stricter. A shortest possible "
                 "trace that passes only the second: a & bob");
    VERIFY_CONTAINS(compared("G (a -> X8 b)", "G (b | !Y8 a) & G (a -> X8 true)"),
                    "They are equivalent");
    VERIFY_CONTAINS(compared("G (a -> X20 b)", "G (b | !Y20 a) & G (a -> X20 true)"), "undecided");
    VERIFY_CONTAINS(compared("true", R"f(x.("(x)1"))f"), "With data");
    VERIFY_CONTAINS(compared("F typo", "false"), "The log lacks 'typo', taken as never true. They");
}

void SearchTest::aHugeAutomatonIsUndecided() {
    // In this order of its parts, the diagram of this formula doubles with each pair.
    std::string formula = "X50 a & X50 b & false";
    for (int i = 1; i <= 30; ++i)
        formula += concat(" | X", i, " a & X", i, " b");
    VERIFY_CONTAINS(summary(verdictOn(netOf({"0>>1", "1>a>1", "1>b>9"}), formula)),
                    "undecided ; the search reached its limit of memory");
}

void SearchTest::canBeCancelled() {
    Job job;
    job.cancel();
    QVERIFY_THROWS_EXCEPTION(Cancelled, checkModel(unboundedNet(), "F d", 1'000, job));
}

TEST_SUITE(SearchTest)
#include "tst_search.moc"
