// The truth of sub-formulas, and the events that are blamed for a violation.
#include "analysis/breaches.h"
#include "base/text.h"
#include "formula/outline.h"
#include "formula/printer.h"
#include "support/fixtures.h"
#include "support/random_formulas.h"

using namespace dltl::core;
using namespace dltl::test;

class PartsTest : public QObject {
    Q_OBJECT

private slots:
    void partsAgreeWithTheNaiveEngine();
    void aPinnedVariableStandsForOneEvent();
    void blameFallsOnTheEventsAtFault();
    void exactlyTheViolatingTracesAreBlamed();
};

namespace {

std::string digitsOf(const BitVector& bits) {
    std::string digits;
    for (std::size_t i = 0; i < bits.size(); ++i)
        digits += bits[i] ? '1' : '0';
    return digits;
}

} // namespace

void PartsTest::partsAgreeWithTheNaiveEngine() {
    Job job;
    for (unsigned seed = 0; seed < 5; ++seed) {
        RandomFormulas random(seed);
        const auto log = logFrom(random.log({1, 9, 4}));
        Checker fast(log);
        Checker naive(log, {.engine = EngineKind::Naive});
        BitVector care(log->eventCount());
        care.assign(1, 10, true);
        for (EventIndex round = 0; round < 60; ++round) {
            const std::string text = random.formula(8, 2);
            for (const Part& part : outlineOf(fast.check(text, job).formula)) {
                const Pin pin{part.variablesToPin, 1 + round % 9};
                QVERIFY2(
                    (fast.truthOf(part.formula, pin, care, job) & care) ==
                        (naive.truthOf(part.formula, pin, care, job) & care),
                    concat(printFormula(*part.formula), " in ", text, ", seed ", seed).c_str());
            }
        }
    }
}

void PartsTest::aPinnedVariableStandsForOneEvent() {
    Job job;
    Checker checker(logFrom("aE,nV\nt,a&2\nt,a&1\nt,a&3\nt,a&2\n"));
    const std::vector<Part> parts =
        outlineOf(checker.check(R"f(x.("(x)x[V] > 1" & X y.("(x,y)y[V] > x[V]")))f", job).formula);
    std::string truths;
    for (const Part& part : parts)
        truths += concat(variableNames(part.variablesToPin), ':',
                         digitsOf(checker.truthOf(part.formula, {part.variablesToPin, 1},
                                                  BitVector(4, true), job)),
                         ' ');
    COMPARE_TEXT(truths, ":0000 x:0000 :1011 x:0110 x:1011 x:1011 ");
}

void PartsTest::blameFallsOnTheEventsAtFault() {
    Job job;
    const auto log = logFrom("aE\nt,a\nt,b\nt,a\nt,c\nt,a\n");
    Checker checker(log);
    for (const auto& [formula, expected] :
         std::vector<std::pair<const char*, const char*>>{{"G (a -> F b)", "00101"},
                                                          {"G !c & G !b", "01010"},
                                                          {"!F c", "00010"},
                                                          {"F d", "00001"},
                                                          {"b", "10000"},
                                                          {"X X b", "00100"},
                                                          {"a U c", "01000"},
                                                          {"a -> G (a | b)", "00010"},
                                                          {"F b -> F d", "01000"},
                                                          {"F c", "00000"}}) {
        const FormulaTruth found = checker.check(formula, job);
        const BitVector breaches = findBreaches({.analysis = snapshotOf({log}),
                                                 .outcomes = Outcomes(log, found.truth),
                                                 .tree = found.formula},
                                                checker, job);
        COMPARE_TEXT(concat(formula, ' ', digitsOf(breaches)), concat(formula, ' ', expected));
    }
}

void PartsTest::exactlyTheViolatingTracesAreBlamed() {
    Job job;
    RandomFormulas random(7);
    const auto log = logFrom(random.log({1, 2, 70, 5, 1, 12}));
    Checker checker(log);
    for (int round = 0; round < 500; ++round) {
        const std::string text = random.formula(7, 2);
        const FormulaTruth found = checker.check(text, job);
        const Outcomes outcomes(log, found.truth);
        const BitVector breaches = findBreaches(
            {.analysis = snapshotOf({log}), .outcomes = outcomes, .tree = found.formula}, checker,
            job);
        for (std::size_t trace = 0; trace < log->traceCount(); ++trace)
            QVERIFY2((breaches.count(log->eventsOf(trace).begin, log->eventsOf(trace).end) == 0) ==
                         outcomes.satisfies(trace),
                     text.c_str());
    }
}

TEST_SUITE(PartsTest)
#include "tst_parts.moc"
