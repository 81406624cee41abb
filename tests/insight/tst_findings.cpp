#include "base/text.h"
#include "insight/vacuity.h"
#include "log/import/load.h"
#include "support/fixtures.h"
#include "support/results.h"

using namespace dltl::core;
using namespace dltl::test;

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void activationsAreCountedThroughFreezesAndScopes();
    void theSurgeonNeverComes();
};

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

TEST_SUITE(FindingsTest)
#include "tst_findings.moc"
