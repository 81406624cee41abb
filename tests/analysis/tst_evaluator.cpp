#include "base/text.h"
#include "support/fixtures.h"
#include "support/results.h"

#include <random>

using namespace dltl::core;
using namespace dltl::test;

class EvaluatorTest : public QObject {
    Q_OBJECT

private slots:
    void aConstraintIsTranslatedForEachLog();
    void nothingIsKeptFromAnotherAnalysis();
    void compactingKeepsTheOutcomes();
};

void EvaluatorTest::aConstraintIsTranslatedForEachLog() {
    const Rule rule{"", "Response[a, b] |||0,1,h", RuleKind::Constraint};
    Evaluator evaluator;
    Job job;
    const auto on = [&](const std::string& text) {
        return evaluator.evaluate(snapshotOf({logFrom(text, "log.csv")}), rule, Detail::Truth, job);
    };
    const std::string events = "1,a,2024-01-20 10:00\n1,b,2024-01-20 10:30\n"
                               "2,a,2024-01-20 10:00\n2,b,2024-01-20 12:00\n";
    for (const char* column : {"timestamp", "date"}) {
        const ResultPtr result = on(concat("case,activity,", column, '\n', events));
        VERIFY_CONTAINS(result->text, concat('[', column, ']'));
        QCOMPARE(result->tally().satisfied(), 1U);
        QCOMPARE(result->tally().violated(), 1U);
    }
    VERIFY_CONTAINS(on("case,activity\n1,a\n")->fault.value().message, "time");
}

void EvaluatorTest::nothingIsKeptFromAnotherAnalysis() {
    Evaluator evaluator;
    Job job;
    Analysis analysis{.log = logFrom("aE\n1,a\n2,b\n3,b\n"),
                      .macros = {{"?m", MacroKind::Regex, "a.*"}},
                      .scope = "!c"};
    const auto counts = [&] {
        const ResultPtr result =
            evaluator.evaluate(snapshotOf(analysis), {.text = "?m"}, Detail::Truth, job);
        return concat(result->text, ' ', result->tally().satisfied(), '/', result->tally().total());
    };
    COMPARE_TEXT(counts(), "a 1/3");
    analysis.log = logFrom("aE\n1,c\n2,ab\n3,b\n");
    COMPARE_TEXT(counts(), "ab 1/2");
    analysis.macros[0].text = "b";
    COMPARE_TEXT(counts(), "b 1/2");
    analysis.scope = "c";
    COMPARE_TEXT(counts(), "b 0/1");
    analysis.scope.clear();
    analysis.onlyTrace = 2;
    COMPARE_TEXT(counts(), "b 1/1");
}

void EvaluatorTest::compactingKeepsTheOutcomes() {
    std::mt19937 random(2);
    // Long traces take less room as a number for each trace, and short ones as a bit for each
    // event.
    for (const int length : {3, 200}) {
        std::string text = "case,activity,V\n";
        for (int trace = 0; trace < 100; ++trace)
            for (int event = 0; event < length; ++event)
                text += concat(trace, ',', "abcd"[trace % 5 == 0 ? 2 : random() % 4],
                               trace % 7 == 0 ? "," : ",1", '\n');
        text += "1,e,1\n2,a,1\n2,e,1\n";
        const Result whole =
            resultOf({.text = "G x.(a -> F b & \"(x)x[V]\")"}, {.log = logFrom(text, "log.csv"),
                                                                .scope = "!d | F e",
                                                                .activities = {.closing = {"e"}}});
        const Outcomes& before = whole.outcomes.value();
        const Outcomes after = whole.compacted().outcomes.value();
        QCOMPARE(after.bytes() < before.bytes(), length == 200);
        for (const Outcome outcome : allOutcomes) {
            QVERIFY(before.tally().of(outcome) > 0);
            QCOMPARE(after.tally().of(outcome), before.tally().of(outcome));
        }
        QVERIFY(after.violatedStarts() == before.violatedStarts());
        for (std::size_t trace = 0; trace < 100; ++trace) {
            QCOMPARE(after.covers(trace), before.covers(trace));
            QCOMPARE(after.of(trace), before.of(trace));
            QCOMPARE(after.trueEventCount(trace), before.trueEventCount(trace));
        }
    }
}

TEST_SUITE(EvaluatorTest)
#include "tst_evaluator.moc"
