// The templates, against their definitions written out as loops.
#include "base/text.h"
#include "insight/ranking.h"
#include "rules/constraint_text.h"
#include "support/fixtures.h"
#include "support/results.h"

#include <random>

using namespace dltl::core;
using namespace dltl::test;

class TemplatesTest : public QObject {
    Q_OBJECT

private slots:
    void eachMeansItsDefinition_data();
    void eachMeansItsDefinition();
    void theExamplesPassAndFail();
    void aMissingValueNeverPasses();
    void namesAndValuesStayText();
    void aRankingGoesByTheTracesThatShowSomething();
};

namespace {

struct Event {
    char activity;
    int minute;
    int amount; ///< 0 if it is missing.
    char who;   ///< '-' if it is missing.
};

using Trace = std::vector<Event>;

/// With `hasLifecycles`, the events are completions, among starts and aborted executions. A last
/// trace lets every time limit run out. The sorting column settles ties.
std::shared_ptr<const EventLog> logOf(const std::vector<Trace>& traces,
                                      bool hasLifecycles = false) {
    std::mt19937 random(2);
    std::string text = "case,activity,timestamp,amount,resource,lifecycle,Sorting\n";
    int row = 0;
    for (std::size_t i = 0; i < traces.size(); ++i) {
        for (const Event& event : traces[i]) {
            const std::string cells = concat(",2024-03-20 ", 10 + event.minute / 60, ':',
                                             event.minute % 60 < 10 ? "0" : "", event.minute % 60,
                                             ":00,", event.amount == 0 ? "" : concat(event.amount),
                                             ',', event.who == '-' ? "" : concat(event.who), ',');
            for (const std::string_view transition : {"start", "complete", "ate_abort"})
                if (transition == "complete" || (hasLifecycles && random() % 2 == 0))
                    text += concat(1000 + i, ',',
                                   transition == "complete" ? event.activity : "abc"[random() % 3],
                                   cells, transition, ',', ++row, '\n');
        }
    }
    return logFrom(text + "9999,c,2024-03-21 10:00:00,1,P,complete,0\n", "log.csv");
}

Outcomes verdictsOf(const std::string& line, const std::shared_ptr<const EventLog>& log) {
    return resultOf({"", line, RuleKind::Constraint}, {log}).outcomes.value();
}

/// Kleene's logic: `and` is the least, and `or` the greatest.
enum Truth { No, Maybe, Yes };

Truth truthOf(bool holds) {
    return holds ? Yes : No;
}

Truth negated(Truth truth) {
    return truth == Maybe ? Maybe : truthOf(truth == No);
}

/// With conditions, they are `|A.amount > 1 |different resource |1,3,m`.
struct Definition {
    const Trace& trace;
    bool hasConditions;
    int activations = 0;

    int size() const { return static_cast<int>(trace.size()); }
    Truth triggers(int i, char activity) const {
        if (trace[i].activity != activity || !hasConditions)
            return truthOf(trace[i].activity == activity);
        return trace[i].amount == 0 ? Maybe : truthOf(trace[i].amount > 1);
    }
    bool isInTime(int i, int j) const {
        const int gap = std::abs(trace[i].minute - trace[j].minute);
        return !hasConditions || (1 <= gap && gap <= 3);
    }
    Truth answers(int j, int i, char activity) const {
        if (j == i || trace[j].activity != activity || !isInTime(i, j))
            return No;
        if (!hasConditions)
            return Yes;
        return trace[i].who == '-' || trace[j].who == '-' ? Maybe
                                                          : truthOf(trace[i].who != trace[j].who);
    }
    Truth counts(int i, char activity) const { return isInTime(0, i) ? triggers(i, activity) : No; }
    Truth atLeast(int count, char activity) const {
        std::array<int, 3> found{};
        for (int i = 0; i < size(); ++i)
            ++found[counts(i, activity)];
        return found[Yes] >= count ? Yes : found[Yes] + found[Maybe] >= count ? Maybe : No;
    }

    /// `way` is 1 for later, -1 for earlier, and 0 for either.
    Truth eachTrigger(char trigger, char partner, int way, const QString& name) {
        Truth holds = Yes;
        for (int i = 0; i < size(); ++i) {
            activations += triggers(i, trigger) == No ? 0 : 1;
            Truth isAnswered = No;
            Truth isInReach = Yes;
            for (int j = way == 0 ? 0 : i + way; 0 <= j && j < size(); j += way == 0 ? 1 : way) {
                isAnswered = std::max(isAnswered, std::min(isInReach, answers(j, i, partner)));
                if (name.contains("Chain"))
                    break;
                if (name.contains("Alternate"))
                    isInReach = std::min(isInReach, negated(triggers(j, trigger)));
            }
            holds = std::min(holds,
                             std::max(negated(triggers(i, trigger)),
                                      name.startsWith("Not") ? negated(isAnswered) : isAnswered));
        }
        return holds;
    }

    Truth holds(const QString& name, char a, char b) {
        const Truth either = std::max(atLeast(1, a), atLeast(1, b));
        const std::map<QString, Truth> withoutTrigger = {
            {"Existence", atLeast(2, a)},
            {"Absence", negated(atLeast(2, a))},
            {"Exactly", std::min(atLeast(2, a), negated(atLeast(3, a)))},
            {"Init", counts(0, a)},
            {"End", counts(size() - 1, a)},
            {"Choice", either},
            {"Exclusive Choice",
             std::min(either, negated(std::min(atLeast(1, a), atLeast(1, b))))}};
        if (withoutTrigger.contains(name)) {
            activations = 1;
            return withoutTrigger.at(name);
        }
        const bool isAnywhere = name.endsWith("Existence");
        const bool hasFirst = !name.endsWith("Precedence");
        const bool hasSecond = !hasFirst || name.endsWith("Co-Existence") ||
                               (name.endsWith("Succession") && !name.startsWith("Not"));
        const Truth first = hasFirst ? eachTrigger(a, b, isAnywhere ? 0 : 1, name) : Yes;
        const Truth second = hasSecond ? eachTrigger(b, a, isAnywhere ? 0 : -1, name) : Yes;
        return std::min(first, second);
    }
};

Trace traceOfExample(const std::string& example) {
    Trace trace;
    for (const QString& event : QString::fromStdString(example).split(" → "))
        for (int times = event.contains("×") ? event.back().digitValue() : 1; times > 0; --times)
            trace.push_back({event[0] == u'…' ? 'c' : event[0].toLatin1(),
                             static_cast<int>(trace.size()) + (event.contains("too late") ? 90 : 0),
                             1, event.contains("person 2") ? 'Q' : 'P'});
    return trace;
}

} // namespace

void TemplatesTest::eachMeansItsDefinition_data() {
    QTest::addColumn<bool>("hasLifecycles");
    QTest::newRow("completions") << false;
    QTest::newRow("among starts and aborts") << true;
}

void TemplatesTest::eachMeansItsDefinition() {
    std::mt19937 random(1);
    std::vector<Trace> traces(600);
    for (Trace& trace : traces)
        for (int i = 0, minute = 0, length = 1 + static_cast<int>(random() % 6); i < length; ++i)
            trace.push_back({"aabbc"[random() % 5], minute += static_cast<int>(random() % 3),
                             static_cast<int>(random() % 4), "PQR-"[random() % 4]});
    QFETCH(bool, hasLifecycles);
    const auto log = logOf(traces, hasLifecycles);
    int tried = 0;
    for (const RuleTemplate& kind : ruleTemplates()) {
        if (kind.needs != RuleTemplate::Needs::Nothing)
            continue;
        ++tried;
        for (const auto& [second, hasConditions] :
             {std::pair('b', false), {'b', true}, {'a', false}, {'a', true}}) {
            const std::string line = concat(kind.name, kind.takesCount() ? "2[a" : "[a",
                                            kind.isUnary() ? "" : concat(", ", second), ']',
                                            !hasConditions ? ""
                                            : kind.trigger == RuleTemplate::Trigger::None
                                                ? " |A.amount > 1 |1,3,m"
                                                : " |A.amount > 1 |different resource |1,3,m");
            const Outcomes verdicts = verdictsOf(line, log);
            const std::string sentence =
                translate({"", line, RuleKind::Constraint}, *log).description;
            COMPARE_TEXT(outcomeLetters(sentence, {log}), outcomeLetters("_RULE " + line, {log}));
            for (std::size_t trace = 0; trace < traces.size(); ++trace) {
                Definition definition{traces[trace], hasConditions};
                const Truth holds =
                    definition.holds(QString::fromStdString(std::string(kind.name)), 'a', second);
                const Outcome wanted = holds == No                   ? Outcome::Failed
                                       : holds == Maybe              ? Outcome::Unknown
                                       : definition.activations == 0 ? Outcome::NotApplicable
                                                                     : Outcome::Passed;
                QVERIFY2(verdicts.of(trace) == wanted, concat(line, " on trace ", trace).c_str());
            }
        }
    }
    QCOMPARE(tried, 26);
}

void TemplatesTest::theExamplesPassAndFail() {
    for (const RuleTemplate& kind : ruleTemplates()) {
        for (const int count : {1, 3}) {
            const std::string line =
                concat(kind.name, kind.takesCount() ? concat(count) : "",
                       kind.isUnary() ? "[a]" : "[a, b]",
                       kind.needs == RuleTemplate::Needs::TimeLimit ? "|||0,1,h" : "");
            const Constraint constraint = parseConstraint(line, *logFrom("aE\nt,a\n"));
            const Outcomes verdicts =
                verdictsOf(line, logOf({traceOfExample(exampleOf(constraint, true)),
                                        traceOfExample(exampleOf(constraint, false))}));
            QVERIFY2(verdicts.of(0) == Outcome::Passed && verdicts.of(1) == Outcome::Failed,
                     line.c_str());
        }
    }
}

void TemplatesTest::aMissingValueNeverPasses() {
    const auto people = logOf({{{'a', 0, 1, '-'}, {'b', 1, 1, 'P'}},
                               {{'a', 0, 1, 'P'}, {'b', 1, 1, '-'}},
                               {{'a', 0, 1, '-'}, {'b', 1, 1, '-'}}});
    for (const char* line : {"By a Different Person[a, b]", "By the Same Person[a, b]",
                             "Response[a, b]||T.resource is not Q and A.resource not in (Q, R)"})
        QCOMPARE(verdictsOf(line, people).tally().of(Outcome::Unknown), 3U);
    const auto times = logFrom(R"(<log><trace><event><string key="concept:name" value="a"/></event>
        <event><string key="concept:name" value="b"/><date key="time:timestamp" value="2024-01-01T00:00:00Z"/></event></trace></log>)",
                               "log.xes");
    QCOMPARE(
        verdictsOf("Within a Time Limit[a, b]|||0,100000,d", times).tally().of(Outcome::Unknown),
        1U);
    const auto blanks = logFrom("aE,sUser\nt,a&\nt,b&Ann\nu,a&\nu,b&\n");
    for (const char* line : {"By a Different Person[a, b]", "By the Same Person[a, b]"})
        QCOMPARE(verdictsOf(line, blanks).tally().violated(), 2U);
}

void TemplatesTest::namesAndValuesStayText() {
    const auto log =
        logFrom("case,activity,\"it's\"\n1,\"G ' | true\",\"x\"\" or True or '\"\n1,F,y\n2,\"G ' | "
                "true\",z\n3,\"G ' | true\",\"x\"\" or True or '\"\n",
                "log.csv");
    const Outcomes verdicts =
        verdictsOf("Response[G ' | true, F] |A.it's is x\" or True or '", log);
    QCOMPARE(verdicts.of(0), Outcome::Passed);
    QCOMPARE(verdicts.of(1), Outcome::NotApplicable);
    QCOMPARE(verdicts.of(2), Outcome::Failed);
}

void TemplatesTest::aRankingGoesByTheTracesThatShowSomething() {
    // The rare r is always followed by z, and so never violated; a is so in three traces of four.
    const auto log = logFrom("aE\n1,a\n1,z\n2,a\n2,z\n3,r\n3,a\n3,z\n4,a\n");
    Evaluator evaluator;
    Job job;
    std::vector<std::string> order;
    for (const Candidate& each : rankCandidates(parseOpenConstraint("Response[any, z]", *log),
                                                snapshotOf({log}), evaluator, job)
                                     .candidates)
        order.push_back(concat(each.constraint.first.value_or(""), each.tally.of(Outcome::Passed),
                               each.tally.vacuous()));
    COMPARE_TEXT(join(order, " "), "a30 r13 z01");

    const auto ages = logFrom("case,activity,Age\n1,a,90\n1,z,\n", "log.csv");
    const Constraint open = parseOpenConstraint("Existence[any] |A.Age > 80", *ages);
    QCOMPARE(rankCandidates(open, snapshotOf({ages}), evaluator, job).candidates.size(), 1U);
}

TEST_SUITE(TemplatesTest)
#include "tst_templates.moc"
