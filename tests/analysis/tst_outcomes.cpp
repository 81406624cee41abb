// Missing values, events that are not yet due, and names that the log lacks.
#include "base/text.h"
#include "insight/explanation.h"
#include "support/fixtures.h"
#include "support/results.h"

#include <random>

using namespace dltl::core;
using namespace dltl::test;

class OutcomesTest : public QObject {
    Q_OBJECT

private slots:
    void cases_data();
    void cases();
    void theAsOfTimeIgnoresStragglers();
    void whySaysWhatIsMissingOrDue();
    void fillingInNeverOverturnsAVerdict();
    void laterEventsMendNoExpiredDeadline();
};

namespace {

constexpr const char* approvals =
    "case,activity,resource\n1,Request,u1\n1,Approve,\n2,Request,\n2,Approve,\n"
    "3,Request,u1\n3,Approve,u2\n4,Request,u1\n4,Approve,u1\n5,Request,u1\n5,Approve,\n5,Approve,"
    "u1\n";
constexpr const char* fourEyes =
    R"f(G x.(Request -> G y.(Approve -> "(x,y)x[resource] != y[resource]")))f";
constexpr const char* orders =
    "case,activity,Amount\n1,Order,\n2,Approve,\n2,Order,\n3,Order,900\n4,Order,5\n";
constexpr const char* ages =
    "case,activity,Age,Dose\n1,Register,90,\n1,Test,,\n2,Register,30,\n2,Test,,1\n3,Register,,\n";
constexpr const char* invoices =
    "case,activity,time,Due\n1,Invoice,2024-01-01,2024-05-01\n2,Invoice,2024-03-25,2024-03-26\n"
    "3,Invoice,2024-03-20,2024-04-01\n3,Pay,2024-03-31,\n4,Invoice,2024-03-01,\n5,Invoice,2024-03-"
    "25,2024-05-01\n5,Cancel,2024-03-26,\n";

std::string paidIf(std::string_view limit) {
    return concat("G x.(Invoice -> F y.(Pay & \"(x,y)", limit, "\"))");
}

const std::string paidIn30Days = paidIf("y[time] - x[time] <= 30 * DAY");

struct Case {
    const char* title;
    const char* log;
    std::string rule;
    std::string expected;
    Activities activities;
    std::string scope;
};

const std::vector<Case> allCases = {
    {"nobody is not another person", approvals, fourEyes, "??+xx"},
    {"nor the same person", approvals,
     R"f(F x.(Request & F y.(Approve & "(x,y)x[resource] == y[resource]")))f", "??x++"},
    {"a test for None is never unknown", approvals,
     R"f(G x.(Approve -> "(x)x[resource] is not None and x[resource] != 'u1'"))f", "xx+xx"},
    {"nor one among several values", approvals,
     R"f(G x.(Approve -> "(x)x[resource] in (None, 'u2')"))f", "+++xx"},
    {"false and unknown is false", orders, R"f(G x.(Order -> "(x)x[Amount] > 500 and x[#] == 2"))f",
     "x?xx"},
    {"true or unknown is true", orders, R"f(G x.(Order -> "(x)x[Amount] > 500 or x[#] == 2"))f",
     "?++x"},
    {"not unknown is unknown", orders, R"f(!F x.(Order & "(x)x[Amount] > 500"))f", "??x+"},
    {"a trigger with no amount", orders, R"f(G x.(Order & "(x)x[Amount] > 500" -> O Approve))f",
     "?+x."},
    {"an attribute of another activity is not missing", ages, R"f(!F x.("(x)x[Age] > 80"))f",
     "x+?"},
    {"and makes the whole expression false", ages,
     R"f(F x.(Test & "(x)not (x[Dose] > 0 and x[Age] > 80)"))f", "?xx"},
    {"unless the expression relates two events", ages,
     R"f(x.(F y.(Test & "(x,y)y[Age] == x[Age]")))f", "??x"},
    {"another exception is unknown", orders, R"f(G x.(Order -> "(x)1 / (x[Amount] - 5) > 0"))f",
     "??+?"},
    {"an unknown scope",
     orders,
     "F Approve",
     "?+x-",
     {},
     R"f(F x.(Order & "(x)x[Amount] > 500"))f"},

    {"not yet due", invoices, paidIn30Days, "x~+~~"},
    {"a limit that ends just now", invoices, paidIf("y[time] - x[time] < 30 * DAY"), "x~+x~"},
    {"a limit written as a sum", invoices, paidIf("x[time] + 30 * DAY >= y[time]"), "x~+~~"},
    {"a limit in days", invoices, paidIf("0 <= (y[time] - x[time]) / DAY <= 30"), "x~+~~"},
    {"a limit that is negated", invoices, paidIf("not abs(x[time] - y[time]) > 30 * DAY"), "x~+~~"},
    {"a due date", invoices, paidIf("y[time] <= x[Due]"), "~x+?~"},
    {"a least wait is no limit", invoices, paidIf("y[time] - x[time] >= DAY"), "xx+xx"},
    {"no limit and no closing activity", invoices, "G (Invoice -> F Pay)", "xx+xx"},
    {"open and closed cases", invoices, "G (Invoice -> F Pay)", "~~+~x", {.closing = {"Cancel"}}},
    {"a closed case has no more time", invoices, paidIn30Days, "x~+~x", {.closing = {"Cancel"}}},
    {"the next event may yet come",
     invoices,
     "G (Invoice -> X Pay)",
     "~~+~x",
     {.closing = {"Pay"}}},
    {"until", invoices, "!Cancel U Pay", "~~+~x", {.closing = {"Pay"}}},
    {"an equivalence", invoices, "F Invoice <-> F Pay", "~~+~x", {.closing = {"Cancel"}}},
    {"what forbids is never pending",
     invoices,
     "G (Invoice -> !F Cancel)",
     "++++x",
     {.closing = {"Pay"}}},
    {"the past is never pending",
     invoices,
     "G (Invoice -> O Pay)",
     "xxxxx",
     {.closing = {"Cancel"}}},
    {"a scope is two-valued in time",
     invoices,
     "F Invoice",
     "--+--",
     {.closing = {"Cancel"}},
     "F Pay"},
    {"a template", invoices, "_RULE Response[Invoice, Pay] |||0,30,d", "x~+~~"},

    {"a misspelt activity", invoices, "G (Invoce -> F Pay)",
     "the log has no activity 'Invoce'; did you mean Invoice?"},
    {"in other letters", invoices, "_RULE Existence[PAY]",
     "the log has no activity 'PAY'; did you mean Pay?"},
    {"in the scope",
     invoices,
     "F Pay",
     "the scope has no result: the log has no activity 'cancel'; did you mean Cancel?",
     {},
     "!F cancel"},
    {"a misspelt closing activity",
     invoices,
     "F Pay",
     "the log lacks the closing activity 'Paid'; if it merely does not occur, declare it as a "
     "known activity",
     {.closing = {"Paid"}}},
    {"an event with no transition may be a completion",
     "case,activity,lifecycle\n1,Ask,complete\n1,Grant,complete\n2,Ask,complete\n2,Grant,\n3,Ask,"
     "complete\n3,Grant,start\n",
     "_RULE Chain Response[Ask, Grant]", "+?x"},
    {"a condition picks the transition",
     "case,activity,lifecycle\n1,Ask,start\n1,Grant,complete\n1,Ask,complete\n2,Ask,start\n",
     "_RULE Response[Ask, Grant] |A.lifecycle is start||", "+x"},
    {"an attribute of another activity", "case,activity,Age\n1,Enter,40\n1,Treat,\n",
     "G x.(Treat -> \"(x)x[Age] > 17\")",
     "no 'Treat' event has 'Age'; read it at an activity that has it, or pick cases by it with a "
     "scope"},
    {"two rules under one G", "case,activity\n1,A\n1,B\n2,C\n3,D\n", "G ((A -> F B) & (C -> F B))",
     "+x."},
    {"a trigger in two steps", "case,activity\n1,A\n1,B\n2,A\n", "G (A -> (X B -> F C))", "x."},
    {"a declared name", invoices, "!F Invoices", "+++++", {.known = {"Invoices"}}},
    {"a name like no other", invoices, "!F Complaint", "+++++"},
    {"a column that the log lacks", orders, R"f(!F x.("(x)x['Amont'] > 500"))f",
     "'Amont' is not an attribute of this log; did you mean Amount?"},
};

std::string why(const char* log, const std::string& formula, std::size_t trace,
                Analysis analysis = {}) {
    analysis.log = logFrom(log, "log.csv");
    Evaluator evaluator;
    Job job;
    const ResultPtr result =
        evaluator.evaluate(snapshotOf(analysis), {.text = formula}, Detail::Breaches, job);
    return join(explain(*result, trace, {}, evaluator.checker(analysis), job).text(*analysis.log),
                " ");
}

} // namespace

void OutcomesTest::cases_data() {
    QTest::addColumn<std::size_t>("index");
    for (std::size_t i = 0; i < allCases.size(); ++i)
        QTest::newRow(allCases[i].title) << i;
}

void OutcomesTest::cases() {
    QFETCH(const std::size_t, index);
    const Case& it = allCases[index];
    for (const EngineKind engine : {EngineKind::Fast, EngineKind::Naive})
        COMPARE_TEXT(outcomeLetters(it.rule, {.log = logFrom(it.log, "log.csv"),
                                              .scope = it.scope,
                                              .activities = it.activities,
                                              .engine = {engine}}),
                     it.expected);
}

void OutcomesTest::theAsOfTimeIgnoresStragglers() {
    const auto asOfWith = [](int stragglers) {
        return logFrom(concat("case,activity,time\n", repeated("1,a,1970-01-02\n", 2'000),
                              "1,a,1970-01-31\n", repeated("2,a,1970-03-03\n", stragglers)),
                       "log.csv")
                   ->asOf()
                   .value() /
               86'400;
    };
    QCOMPARE(asOfWith(2), 30);
    QCOMPARE(asOfWith(3), 61);
}

void OutcomesTest::whySaysWhatIsMissingOrDue() {
    VERIFY_CONTAINS(why(approvals, fourEyes, 0),
                    "depends on the resource of event 2 (Approve), which the log lacks");
    VERIFY_CONTAINS(why(approvals, fourEyes, 4), "event 3");
    VERIFY_CONTAINS(why(orders, "F Approve", 0, {.scope = R"f(F x.(Order & "(x)x[Amount] > 5"))f"}),
                    "Whether the case is in the scope depends on the Amount of event 1 (Order)");
    VERIFY_CONTAINS(why(invoices, paidIn30Days, 1),
                    "It is due by 2024-04-24, and the log goes up to 2024-03-31.");
    VERIFY_CONTAINS(why(invoices, "F Pay", 0, {.activities = {.closing = {"Cancel"}}}),
                    "still open: it has no Cancel");
    QVERIFY(why(invoices, paidIn30Days, 0).find("could still") == std::string::npos);
}

void OutcomesTest::fillingInNeverOverturnsAVerdict() {
    const std::vector<std::string> conditions = {
        "\"(x,y)x[V] < y[V]\"",      "\"(x,y)x[V] == y[V] or y[W] > 1\"",
        "\"(y)y[V] != 1\"",          "\"(x)not (x[V] > 0 and x[W] < 2)\"",
        "\"(x,y)x[W] + y[V] >= 2\"", "b"};
    const std::vector<std::string> searches = {"F ",  "G ",   "O ",   "H ",   "X ",
                                               "!F ", "a U ", "b W ", "!c S "};
    const std::vector<std::string> joints = {" & ", " | ", " -> ", " <-> "};
    std::mt19937 random(1);
    const auto pick = [&](const std::vector<std::string>& choices) {
        return choices[random() % choices.size()];
    };
    std::map<std::string, int> changes;
    for (int round = 0; round < 300; ++round) {
        // Case 0 makes both attributes belong to every activity.
        std::array<std::string, 2> logs;
        logs.fill("case,activity,V,W\n" + repeated("0,a,1,1\n0,b,1,1\n0,c,1,1\n", 4));
        for (int event = 0; event < 24; ++event) {
            const std::string start = concat(1 + event / 3, ',', pick({"a", "b", "c"}));
            for (std::string& log : logs)
                log += start;
            for (int column = 0; column < 2; ++column) {
                const std::string cell = pick({",0", ",1", ",2"});
                logs[0] += random() % 4 == 0 ? "," : cell;
                logs[1] += cell;
            }
            for (std::string& log : logs)
                log += '\n';
        }
        const std::string formula =
            join(std::vector<std::string>{"G x.(a & \"(x)x[W] > 0\" -> (", pick(searches), "y.(",
                                          pick(conditions), pick(joints), pick(conditions), ")))"},
                 "");
        const std::string sparse = outcomeLetters(formula, {logFrom(logs[0], "log.csv")});
        const std::string full = outcomeLetters(formula, {logFrom(logs[1], "log.csv")});
        QCOMPARE(sparse.size(), 9U);
        for (std::size_t trace = 0; trace < sparse.size(); ++trace)
            ++changes[{sparse[trace], full[trace]}];
    }
    std::string seen;
    for (const auto& [change, count] : changes)
        seen += change + ' ';
    COMPARE_TEXT(seen, "++ +. .. ?+ ?. ?x xx ");
}

void OutcomesTest::laterEventsMendNoExpiredDeadline() {
    std::mt19937 random(1);
    std::set<std::string> changes;
    for (int round = 0; round < 200; ++round) {
        std::string log = "case,activity,time\n0,Pay,2024-01-20\n0,Invoice,2024-01-20\n";
        std::string later;
        for (int trace = 1; trace < 9; ++trace) {
            const auto event = [&](std::size_t day) {
                return concat(trace, random() % 2 == 0 ? ",Invoice" : ",Pay", ",2024-01-", day,
                              '\n');
            };
            const std::size_t first = 10 + random() % 11;
            log += event(first);
            log += event(first + random() % (21 - first));
            later += event(21 + random() % 5);
        }
        const std::string rule =
            paidIf(concat("y[time] - x[time] <= ", 1 + random() % 8, " * DAY"));
        const std::string before = outcomeLetters(rule, {logFrom(log, "log.csv")});
        const std::string after = outcomeLetters(rule, {logFrom(log + later, "log.csv")});
        for (std::size_t trace = 0; trace < before.size(); ++trace)
            changes.insert({before[trace], after[trace]});
    }
    for (const std::string& change : changes)
        QVERIFY2(change[0] != 'x' || change[1] == 'x', change.c_str());
    QVERIFY(changes.contains("xx") && changes.contains("~+") && changes.contains("~x"));
}

TEST_SUITE(OutcomesTest)
#include "tst_outcomes.moc"
