// A sweep over many atoms must say what each of its formulas says alone.
#include "base/text.h"
#include "support/fixtures.h"
#include "support/results.h"

#include <random>

using namespace dltl::core;
using namespace dltl::test;

class AtomSweepTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithEachFormulaAlone_data();
    void agreesWithEachFormulaAlone();
};

namespace {

/// 100 activities, with ties and missing values.
std::shared_ptr<const EventLog> logOfManyActivities() {
    std::mt19937 random(5);
    std::string text = "case,activity,time,V\n";
    for (int trace = 0; trace < 2'400; ++trace)
        for (std::size_t event = 0, day = 10, length = 1 + random() % 9; event < length; ++event)
            appendAll(text, trace, ",a", random() % 3 == 0 ? random() % 3 : random() % 100,
                      ",2024-03-", day += random() % 3, " 10:00,",
                      random() % 9 == 0 ? "" : concat(random() % 3), '\n');
    return logFrom(text, "log.csv");
}

std::string figuresOf(const Result& result) {
    if (result.fault)
        return result.fault->message;
    std::string text = concat(
        result.warnings.size(), ' ', result.triggerCounts.value_or(Result::TriggerCounts()).all,
        ' ', result.triggerCounts.value_or(Result::TriggerCounts()).violating, ' ');
    for (const Outcome outcome : allOutcomes)
        appendAll(text, result.tally().of(outcome), ' ');
    for (std::size_t trace = 0; trace < result.outcomes->log().traceCount(); ++trace)
        if (result.outcomes->covers(trace))
            appendAll(text, static_cast<int>(result.outcomes->of(trace)),
                      result.outcomes->trueEventCount(trace));
    return text;
}

} // namespace

void AtomSweepTest::agreesWithEachFormulaAlone_data() {
    QTest::addColumn<bool>("isSwept");
    QTest::newRow("G (a1 -> F ?x)") << true;
    QTest::newRow("G (?x -> !X (?x | a2) & Y !?x)") << true;
    QTest::newRow("!?x U (a0 & X ?x)") << true;
    QTest::newRow(R"(every "?x" is followed by "a1" with the same V within 2 days)") << true;
    QTest::newRow(R"f(G x.(?x -> "(x)not is_a(x, 'a10')"))f") << true;
    QTest::newRow("G (?x -> PER[V] X ?x)") << false;
    QTest::newRow("WHERE (F ?x) F a1") << false;
}

void AtomSweepTest::agreesWithEachFormulaAlone() {
    QFETCH(const bool, isSwept);
    static const auto log = logOfManyActivities();
    const AnalysisPtr analysis = snapshotOf({.log = log,
                                             .macros = {{"?x", MacroKind::Regex, "a.*"}},
                                             .scope = "!a2",
                                             .activities = {.closing = {"a50"}}});
    const Rule rule = ruleTyped(QTest::currentDataTag());
    Job job;
    Evaluator together;
    Evaluator alone;
    std::size_t count = 0;
    std::size_t smallest = SIZE_MAX;
    together.forEachResult(analysis, rule, Detail::Triggers, job, [&](const ResultPtr& result) {
        count += figuresOf(*result) == figuresOf(*alone.evaluate(analysis, rule, Detail::Triggers,
                                                                 job, result->index))
                     ? 1
                     : 0;
        smallest = std::min(smallest, result->outcomes ? result->outcomes->bytes() : SIZE_MAX);
        return true;
    });
    QCOMPARE(count, 100U);
    // A swept result holds only the traces that have its atom.
    QCOMPARE(smallest < log->eventCount() / 8, isSwept);
}

TEST_SUITE(AtomSweepTest)
#include "tst_atom_sweep.moc"
