#include "base/text.h"
#include "insight/contrast.h"
#include "insight/vacuity.h"
#include "log/import/load.h"
#include "support/fixtures.h"
#include "support/results.h"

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

/// Its factors point into the log, which the outcomes keep.
struct OwnedContrast : Contrast {
    Outcomes outcomes;
};

/// 400 traces. Those that `fails` picks have their marks in the other order, which is no factor;
/// ward and age are random.
OwnedContrast contrastOf(const std::function<bool(int trace, int ward, int age)>& fails) {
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
    const Outcomes outcomes = outcomesOf(R"f(x.("(x)x[Mark] == 'q'"))f", {logFrom(text)});
    return {findContrast(outcomes, Job()), outcomes};
}

} // namespace

void FindingsTest::activationsAreCountedThroughFreezesAndScopes() {
    Analysis analysis{logFrom("aE,nV\n1,a&1\n1,b&1\n1,a&5\n2,a&7\n2,b&7\n3,b&1\n")};
    const auto countsOf = [&](const char* text) {
        const Result result = resultOf({.text = text}, analysis);
        const auto& found = result.triggerCounts;
        return found ? concat(found->all, ' ', found->violating, ' ', result.tally().vacuous())
                     : "no trigger";
    };
    COMPARE_TEXT(countsOf("G (a -> F b)"), "3 1 1");
    COMPARE_TEXT(countsOf("G x.(a & \"(x)x[V] < 6\" -> F y.(b & \"(x,y)x[V] == y[V]\"))"), "2 1 2");
    COMPARE_TEXT(countsOf("G (a -> x.(F y.(b & \"(x,y)x[V] == y[V]\")))"), "3 1 1");
    COMPARE_TEXT(countsOf("G (a -> F b) & G (b -> O a)"), "6 2 0");
    COMPARE_TEXT(countsOf("G (a -> F b) & F b"), "no trigger");
    analysis.scope = "X b";
    COMPARE_TEXT(countsOf("G (a -> F b)"), "3 1 0");
    analysis.scope = "b";
    COMPARE_TEXT(countsOf("G (a -> F b)"), "0 0 1");
}

void FindingsTest::theSurgeonNeverComes() {
    REQUIRE_SHARED_DATA();
    Job job;
    const auto log = loadLog(sharedPath("reference/synthea/log_50_6_20"), {}, job).log;
    Checker checker(log);
    const Result result = resultOf({.text = "G (Surgeon -> F Encounter)"}, {log});
    QCOMPARE(result.tally().percent(), 100);
    QCOMPARE(result.tally().vacuous(), 50U);
    const Diagnostic note = notesOn(findIdleParts(result, checker, job), result.text).at(0);
    COMPARE_TEXT(note.message, "“Surgeon” never occurs, so it triggers nothing");
    QVERIFY((note.span == Span{3, 10}));
}

void FindingsTest::aPlantedCauseComesFirst() {
    const OwnedContrast byWard = contrastOf([](int, int ward, int) { return ward == 2; });
    const Factor& first = byWard.factors.at(0);
    COMPARE_TEXT(labelOf(first), "with Ward = w2");
    QCOMPARE(first.violating, byWard.violating);
    QCOMPARE(first.satisfying, 0U);
    QCOMPARE(first.traces.count(), first.violating);
    QCOMPARE(first.strength, 1.0);
    COMPARE_TEXT(labelOf(contrastOf([](int, int, int age) { return age >= 70; }).factors.at(0)),
                 "with Age at least 70");
    COMPARE_TEXT(labelOf(contrastOf([](int, int ward, int) { return ward != 1; }).factors.at(0)),
                 "without Ward = w1");
}

void FindingsTest::aStepCountsOnlyWhereItsActivitiesDoNot() {
    const auto factorsOf = [](std::string_view failing) {
        std::string text = "aE\n";
        for (int trace = 0; trace < 50; ++trace)
            for (const char activity : trace < 20 ? failing : "abbc")
                text += concat(trace, ',', activity, '\n');
        const Outcomes outcomes = outcomesOf("X b", {logFrom(text)});
        std::string found;
        for (const Factor& factor : findContrast(outcomes, Job()).factors)
            found += concat(labelOf(factor), ": ", factor.violating, ' ', factor.satisfying, ' ',
                            factor.traces.count(), "; ");
        return found;
    };
    COMPARE_TEXT(factorsOf("acbcb"),
                 "with c right after a: 20 0 20; with b right after c: 20 0 20; ");
    COMPARE_TEXT(factorsOf("adbbc"), "with d: 20 0 20; ");
}

void FindingsTest::noiseAndSmallGroupsAreLeftOut() {
    const OwnedContrast noise = contrastOf([](int trace, int, int) { return trace % 3 == 0; });
    QVERIFY(noise.factors.empty());
    VERIFY_CONTAINS(noteOn(noise), "by more than chance");
    QVERIFY(contrastOf([](int trace, int, int) { return trace < 4; }).factors.empty());
}

TEST_SUITE(FindingsTest)
#include "tst_findings.moc"
