#include "base/text.h"
#include "engine/activations.h"
#include "insight/contrast.h"
#include "insight/vacuity.h"
#include "log/import/load.h"
#include "support/fixtures.h"

#include <random>

using namespace dltl::core;
using namespace dltl::test;

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void activationsAreCountedThroughFreezesAndScopes();
    void theSurgeonNeverComes();
    void aPlantedCauseComesFirst();
    void aStepCountsOnlyWhereItsActivitiesDoNot();
    void noiseAndSmallGroupsAreLeftOut();
};

namespace {

/// 400 traces. Those that `fails` picks have their marks in the other order, which is no factor;
/// ward and age are random.
Contrast contrastOf(const std::function<bool(int trace, int ward, int age)>& fails) {
    std::mt19937 random(3);
    std::string text = "aE,sMark,sWard,nAge,sRare\n";
    for (int trace = 0; trace < 400; ++trace) {
        const int ward = static_cast<int>(random() % 4);
        const int age = static_cast<int>(random() % 90);
        const std::string cells = concat("&w", ward, '&', age, trace < 4 ? "&yes\n" : "&no\n");
        const bool isLate = fails(trace, ward, age);
        text += concat(trace, ",start&", isLate ? 'p' : 'q', cells, trace, ",done&",
                       isLate ? 'q' : 'p', cells);
    }
    Checker checker(logFrom(text));
    Job job;
    return findContrast(checkWithActivations(R"f(x.("(x)x[Mark] == 'q'"))f", checker, job).verdicts,
                        job);
}

} // namespace

void FindingsTest::activationsAreCountedThroughFreezesAndScopes() {
    Checker checker(logFrom("aE,nV\n1,a&1\n1,b&1\n1,a&5\n2,a&7\n2,b&7\n3,b&1\n"));
    const auto countsOf = [&](const char* text) {
        Job job;
        const Verdicts verdicts = checkWithActivations(text, checker, job).verdicts;
        const Activations* found = verdicts.activations();
        return found == nullptr ? "no trigger"
                                : concat(found->all.count(), ' ', found->violating.count(), ' ',
                                         verdicts.tally().vacuous);
    };
    COMPARE_TEXT(countsOf("G (a -> F b)"), "3 1 1");
    COMPARE_TEXT(countsOf("G x.(a & \"(x)x[V] < 6\" -> F y.(b & \"(x,y)x[V] == y[V]\"))"), "2 1 2");
    COMPARE_TEXT(countsOf("G (a -> x.(F y.(b & \"(x,y)x[V] == y[V]\")))"), "3 1 1");
    COMPARE_TEXT(countsOf("G (a -> F b) & G (b -> O a)"), "6 2 0");
    COMPARE_TEXT(countsOf("G (a -> F b) & F b"), "no trigger");
    checker.setScope("X b");
    COMPARE_TEXT(countsOf("G (a -> F b)"), "3 1 0");
    checker.setScope("b");
    COMPARE_TEXT(countsOf("G (a -> F b)"), "0 0 1");
}

void FindingsTest::theSurgeonNeverComes() {
    REQUIRE_SHARED_DATA();
    Job job;
    Checker checker(loadLog(sharedPath("reference/synthea/log_50_6_20"), {}, job).log);
    const CheckResult result = checkWithActivations("G (Surgeon -> F Encounter)", checker, job);
    QCOMPARE(result.verdicts.percent(), 100);
    QCOMPARE(result.verdicts.tally().vacuous, 50U);
    const Diagnostic note = findIdleParts(result, checker, job).at(0);
    COMPARE_TEXT(note.message, "“Surgeon” never occurs, so it triggers nothing");
    QVERIFY((note.span == Span{3, 10}));
}

void FindingsTest::aPlantedCauseComesFirst() {
    const Contrast byWard = contrastOf([](int, int ward, int) { return ward == 2; });
    const Factor& first = byWard.factors.at(0);
    COMPARE_TEXT(first.label, "with Ward = w2");
    QCOMPARE(first.violating, byWard.violating);
    QCOMPARE(first.satisfying, 0U);
    QCOMPARE(first.traces.count(), first.violating);
    QCOMPARE(first.strength, 1.0);
    COMPARE_TEXT(contrastOf([](int, int, int age) { return age >= 70; }).factors.at(0).label,
                 "with Age at least 70");
    COMPARE_TEXT(contrastOf([](int, int ward, int) { return ward != 1; }).factors.at(0).label,
                 "without Ward = w1");
}

void FindingsTest::aStepCountsOnlyWhereItsActivitiesDoNot() {
    const auto factorsOf = [](std::string_view failing) {
        std::string text = "aE\n";
        for (int trace = 0; trace < 50; ++trace)
            for (const char activity : trace < 20 ? failing : "abbc")
                text += concat(trace, ',', activity, '\n');
        Checker checker(logFrom(text));
        Job job;
        std::string found;
        for (const Factor& factor :
             findContrast(checkWithActivations("X b", checker, job).verdicts, job).factors)
            found += concat(factor.label, ": ", factor.violating, ' ', factor.satisfying, ' ',
                            factor.traces.count(), "; ");
        return found;
    };
    COMPARE_TEXT(factorsOf("acbcb"),
                 "with c right after a: 20 0 20; with b right after c: 20 0 20; ");
    COMPARE_TEXT(factorsOf("adbbc"), "with d: 20 0 20; ");
}

void FindingsTest::noiseAndSmallGroupsAreLeftOut() {
    const Contrast noise = contrastOf([](int trace, int, int) { return trace % 3 == 0; });
    QVERIFY(noise.factors.empty());
    VERIFY_CONTAINS(noise.note, "by more than chance");
    QVERIFY(contrastOf([](int trace, int, int) { return trace < 4; }).factors.empty());
}

TEST_SUITE(FindingsTest)
#include "tst_findings.moc"
