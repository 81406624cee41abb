// Offsets, zones and the as-of time, from the file to outcomes, words and exports.
#include "base/text.h"
#include "editing/completion.h"
#include "insight/explanation.h"
#include "log/display.h"
#include "log/export/export.h"
#include "report/breakdown.h"
#include "report/trace_rows.h"
#include "rules/filters.h"
#include "support/log_dump.h"
#include "support/results.h"

#include <QRegularExpression>

using namespace dltl::core;
using namespace dltl::test;

class LocalTimeTest : public QObject {
    Q_OBJECT

private slots:
    void outcomes_data();
    void outcomes();
    void slipsAreRefused();
    void aModLogHasNoDateFunctions();
    void oneOffsetTakesNoMemory();
    void eachCellKeepsItsOffset();
    void aTimeOfDayKeepsItsOffset();
    void exportsReadBackTheSame();
    void changesOfClocksAreReported();
    void aDateWithoutAnOffsetGetsTheNearest();
    void datesStoredAsTextAreLocalToo();
    void asOfLeavesOutLaterEvents();
    void badOptionsAreRefused();
    void datesAreShownInLocalTime();
    void theDateFilterTakesLocalDays();
    void completionOffersTheFunctions();
    void roadTrafficHasFourWeekendPayments();
};

namespace {

// In UTC, 1 is on Sunday the 17th, 2 on Monday the 18th, and 3 on Tuesday the 19th.
constexpr const char* aroundMidnight =
    "case,activity,time:timestamp,Due,date\n"
    "1,Pay,2024-03-18T00:00:00+01:00,2024-03-18T00:00:00+01:00,a\n"
    "2,Pay,2024-03-19T00:30:00+02:00,2024-03-18T00:00:00+01:00,b\n"
    "3,Pay,2024-03-18T23:30:00-05:00,,c\n";
// Berlin's clocks went forward on 31 March.
constexpr const char* overEaster =
    "case,activity,time\n1,A,2024-03-30 12:00\n1,B,2024-03-31 12:30\n";
constexpr const char* openBills =
    "case,activity,time\n1,Bill,2024-03-01T00:30+01:00\n2,Bill,2024-02-29T23:30+01:00\n"
    "3,Bill,2024-03-10T09:00+01:00\n3,Pay,2024-03-11T23:00+01:00\n";

std::string always(std::string_view condition) {
    return concat("G x.(\"(x)", condition, "\")");
}

std::string billPaid(std::string_view limit) {
    return concat("G x.(Bill -> F y.(Pay & \"(x,y)", limit, "\"))");
}

std::shared_ptr<const EventLog> timedLog(std::string_view text, const ImportOptions& options = {},
                                         std::string_view name = "log.csv") {
    const LogDump dump = dumpText(name, text, options);
    if (!dump.log)
        throw Failure(dump.error);
    return dump.log;
}

std::string localTimes(const EventLog& log, std::string_view attribute = "time") {
    std::vector<std::string> texts;
    for (EventIndex event = 0; event < log.eventCount(); ++event)
        texts.push_back(valueTextAt(*log.attributeNamed(attribute), event));
    return join(texts, "|");
}

std::string xesWithTimes(const std::vector<std::string>& times, std::string_view nested = {}) {
    std::string text = R"(<log><trace><string key="concept:name" value="1"/>)";
    for (const std::string& time : times)
        text += concat(
            R"(<event><string key="concept:name" value="a"/><date key="time:timestamp" value=")",
            time, "\">", nested, "</date></event>");
    return text + "</trace></log>";
}

constexpr std::string_view nestedNote = R"(<string key="note" value="n"/>)";

struct TimeCase {
    const char* title;
    const char* log;
    std::string rule;
    const char* expected;
    ImportOptions options;
};

const std::string inTenDays = billPaid("date(y[time]) <= date(x[time]) + 10 * DAY");

const std::vector<TimeCase> timeCases = {
    {"date", aroundMidnight, always("date(x[time]) == '2024-03-18'"), "+x+"},
    {"dates in a chain", aroundMidnight, always("'2024-03-19' <= date(x[time]) <= '2024-03-20'"),
     "x+x"},
    {"dates in a list", aroundMidnight, always("date(x[time]) in ['2024-03-17', '2024-03-19']"),
     "x+x"},
    {"a column named date", aroundMidnight,
     always("x[date] == 'a' and date(x[time]) < '2024-03-19'"), "+xx"},
    {"two dates, and a gap", aroundMidnight, always("date(x[time]) <= date(x[Due])"), "+x?"},
    {"a test for None", aroundMidnight, always("date(x[Due]) is not None"), "++x"},
    {"a difference", aroundMidnight, always("date(x[time]) - date(x[Due]) == DAY"), "x+?"},
    {"a due date is the whole day",
     "case,activity,time,Due\n1,a,2024-03-18 12:00,2024-03-18\n2,a,2024-03-19 "
     "00:01,2024-03-18\n3,a,2024-03-20 09:00,2024-03-18\n",
     always("x[time] <= x[Due] or x[Due] + 2 * DAY == x[time]"), "+x+"},
    {"due today",
     "case,activity,time,Due\n1,Bill,2024-03-18 12:00,2024-03-18\n2,Bill,2024-03-17 "
     "09:00,2024-03-17\n",
     billPaid("y[time] <= x[Due]"), "~x"},
    {"a limit within max", openBills, billPaid("max(y[time] - x[time], 0) <= 30 * DAY"), "~~+"},
    {"a local time as a key", aroundMidnight,
     always("{'2024-03-19 00:30': 1}.get(x[time], 0) == 1"), "x+x"},
    {"a local day in a tuple", aroundMidnight, always("(x[time], 1) == ('2024-03-18', 1)"), "+x+"},
    {"days across a change of clocks",
     "case,activity,time\n1,Bill,2024-10-01T00:00+02:00\n1,Pay,2024-10-31T00:00+01:00\n",
     billPaid("y[time] - x[time] <= 30 * DAY and y[time] <= x[time] + 30 * DAY"), "+"},
    {"an as-of day ends by each clock",
     "case,activity,time\n1,Bill,2024-03-30T12:00+01:00\n1,Pay,2024-03-31T00:30+01:00\n2,Bill,2024-"
     "03-30T12:00-08:00\n2,Pay,2024-03-30T20:00-08:00\n",
     "F Pay",
     "x+",
     {.asOf = "2024-03-30"}},
    {"later events show what an execution is",
     "case,activity,time,lifecycle\n1,Approve,2024-01-01,start\n1,Pay,2024-01-02,complete\n1,"
     "Approve,2024-01-05,complete\n",
     "_RULE Precedence[Approve, Pay]",
     "x",
     {.asOf = "2024-01-03"}},
    {"later events show where an attribute belongs",
     "case,activity,time,Sum\n1,A,2024-01-01,\n2,B,2024-01-01,7\n2,A,2024-01-05,5\n",
     "G x.(A -> \"(x)x[Sum] != 5\")",
     "?.",
     {.asOf = "2024-01-03"}},
    {"a limit that depends on the trigger", openBills,
     billPaid(
         "y[time] - x[time] <= 5 * DAY if hour(x[time]) == 23 else y[time] - x[time] <= 30 * DAY"),
     "~x+"},
    {"a limit in all()", openBills,
     billPaid("all([y[time] - x[time] <= 30 * DAY, y[activity] != ''])"), "~~+"},
    {"a limit of no known form", openBills,
     billPaid("(y[time] - x[time]) / (1 + hour(x[time])) <= DAY"), "x~+"},
    {"a list of days", openBills, billPaid("date(y[time]) in ('2024-03-11', '2024-04-16')"), "~~+"},
    {"a window that has not opened", openBills,
     billPaid("abs(y[time] - x[time] - 20 * DAY) <= DAY"), "~~~"},
    {"weekday", aroundMidnight, always("weekday(x[time]) == 0"), "+x+"},
    {"weekdays by name", aroundMidnight, always("weekday(x[time]) in ('Tuesday', 'sun')"), "x+x"},
    {"hour", aroundMidnight, always("hour(x[time]) == 23"), "xx+"},
    {"parts are not each other", aroundMidnight,
     R"f(x.("(x)hour(x[time]) == 0") & !x.("(x)weekday(x[time]) == 0"))f", "x+x"},
    {"before 1970", "case,activity,time\n1,a,1969-12-27T23:59:59.5+01:00\n",
     always("weekday(x[time]) == 5 and hour(x[time]) == 23 and date(x[time]) == '1969-12-27'"),
     "+"},
    {"a quoted day is the whole day", aroundMidnight, always("x[time] <= '2024-03-18'"), "+x+"},
    {"a quoted time is local", aroundMidnight, always("x[time] > '2024-03-18 23:45'"), "x+x"},
    {"a quoted offset is an instant", aroundMidnight, always("x[time] > '2024-03-18T23:45Z'"),
     "xx+"},
    {"instants stay instants", aroundMidnight, always("x[time] == 1710716400"), "+xx"},
    {"a constraint's day", aroundMidnight, "_RULE Absence[Pay] |A.time = 2024-03-18|", "x+x"},
    {"a constraint's time", aroundMidnight, "_RULE Existence[Pay] |A.time > 2024-03-18T23:45|",
     "x+x"},
    {"offsets are converted",
     aroundMidnight,
     always("date(x[time]) == '2024-03-18'"),
     "x++",
     {.timeZone = "America/Los_Angeles"}},
    {"plain times", overEaster, "_RULE Within a Time Limit[A, B] |||0,24,h", "x"},
    {"plain times in a zone",
     overEaster,
     "_RULE Within a Time Limit[A, B] |||0,24,h",
     "+",
     {.timeZone = "Europe/Berlin"}},
    {"a short day is a day",
     overEaster,
     R"f(x.(X y.("(x,y)date(y[time]) - date(x[time]) == DAY")))f",
     "+",
     {.timeZone = "Europe/Berlin"}},
    {"a date is a time limit", openBills, inTenDays, "~x+"},
    {"so is a quoted day", openBills, billPaid("y[time] <= '2024-03-11'"), "~~+"},
    {"an hour is none", openBills, billPaid("hour(y[time]) <= 23"), "xx+"},
    {"as of an earlier day", openBills, inTenDays, "~~~", {.asOf = "2024-03-10"}},
    {"as of the next local day", openBills, inTenDays, "xx+", {.asOf = "2024-03-12 00:00"}},
    {"as of an instant", openBills, inTenDays, "xx+", {.asOf = "2024-03-11T23:00Z"}},
    {"as of a day in a zone",
     openBills,
     inTenDays,
     "~~~",
     {.timeZone = "Asia/Tokyo", .asOf = "2024-03-11"}},
    {"as of a number",
     "case,activity,time\n1,Bill,1\n1,Pay,9\n",
     billPaid("y[time] - x[time] <= 5"),
     "~",
     {.asOf = "6"}},
};

} // namespace

void LocalTimeTest::outcomes_data() {
    QTest::addColumn<std::size_t>("index");
    for (std::size_t i = 0; i < timeCases.size(); ++i)
        QTest::newRow(timeCases[i].title) << i;
}

void LocalTimeTest::outcomes() {
    QFETCH(const std::size_t, index);
    const TimeCase& it = timeCases[index];
    for (const EngineKind engine : {EngineKind::Fast, EngineKind::Naive})
        COMPARE_TEXT(
            outcomeLetters(it.rule, {.log = timedLog(it.log, it.options), .engine = {engine}}),
            it.expected);
}

void LocalTimeTest::slipsAreRefused() {
    const auto log = timedLog(aroundMidnight);
    for (const auto& [condition, message] : std::vector<std::pair<const char*, const char*>>{
             {"date(x[time]) <= x[Due]", "put date() around both"},
             {"x[time] - date(x[time]) > 9 * HOUR", "put date() around both"},
             {"abs(date(x[time]) - date(x[Due])) <= 30", "write 30 * DAY"},
             {"date(x[time]) <= date(x[Due]) + 5", "write 5 * DAY"},
             {"date(x[time]) == '18/03/2024'", "written as '2024-01-31'"},
             {"date(x[time]) == '2024-03-18 10:00'", "date() is a day"},
             {"x[time] in ('2024-03-18', '2024-03-18 10:00')", "one by one"},
             {"weekday(x[time]) in (6, 7)", "7 is no weekday"},
             {"weekday(x[time]) != 'Samstag'", "is no weekday"},
             {"hour(x[time] + HOUR) > 9", "takes one attribute"},
             {"hour() > 9", "takes one attribute"},
             {"date(x[date]) > 9", "takes a date"}})
        VERIFY_CONTAINS(outcomeLetters(always(condition), {log}), message);
}

void LocalTimeTest::aModLogHasNoDateFunctions() {
    const auto log = logFrom("aE,ntime\n1,a&5\n2,a&86400\n3,a&nan\n");
    COMPARE_TEXT(outcomeLetters(always("hour(x[time]) == 0"), {log}), "xxx");
    COMPARE_TEXT(outcomeLetters(always("x[time] == '1970-01-01'"), {log}), "xxx");
    // Templates and filters do without them.
    COMPARE_TEXT(outcomeLetters("_RULE Absence[a] |A.time = 1970-01-01|", {log}), "x++");
    COMPARE_TEXT(outcomeLetters("_RULE Absence[a] |A.time > 1970-01-01T10:00|", {log}), "+x+");
    const double last = periodOf(*log).value_or(std::pair(0.0, 0.0)).second;
    COMPARE_TEXT(
        outcomeLetters("a", {.log = log, .scope = scopeOf({filterByTime(true, last, last, *log)})}),
        "-+-");
}

void LocalTimeTest::oneOffsetTakesNoMemory() {
    for (const std::string offset : {"", "Z", "+05:30"}) {
        const std::string time = "2024-03-18T00:10:00" + offset;
        for (const auto& log : {timedLog(concat("case,activity,time\n1,a,", time, "\n1,a,\n")),
                                timedLog(xesWithTimes({time, time}), {}, "log.xes")}) {
            QVERIFY(log->column(Role::Time)->offsets.each.empty());
            VERIFY_CONTAINS(localTimes(*log), "2024-03-18 00:10:00");
        }
    }
}

void LocalTimeTest::eachCellKeepsItsOffset() {
    // Long runs of one offset give parts of the file that are each uniform, and the cases' rows are
    // interleaved.
    const Folder folder;
    std::string text = "case,activity,time\n";
    for (const std::string_view offset : {"+01:00", "+02:00", "-03:30", "+01:00"})
        text += repeated(concat("2,a,2024-03-18T00:10:00", offset, "\n1,a,2024-03-18T00:10:00",
                                offset, "\n1,b,\n"),
                         4'000);
    const std::string path = folder.write("log.csv", text);
    for (const char* format : {"", "%Y-%m-%dT%H:%M:%S%z"}) {
        const auto log = dumpFile(path, {3, 5'000, {.dateFormat = format}}).log;
        QVERIFY(log);
        std::map<std::string, int> counts;
        for (EventIndex event = 0; event < log->eventCount(); ++event)
            ++counts[valueTextAt(*log->column(Role::Time), event)];
        QCOMPARE(counts["2024-03-18 00:10:00"], 32'000);
        QCOMPARE(counts[""], 16'000);
    }
}

void LocalTimeTest::aTimeOfDayKeepsItsOffset() {
    const auto log =
        timedLog("case,activity,date,time\n1,a,2024-03-18,00:30+02:00\n", {.timeColumn = "date"});
    COMPARE_TEXT(localTimes(*log, "date"), "2024-03-18 00:30:00");
    QCOMPARE(log->column(Role::Time)->at(0).real(), 1'710'714'600);
    const auto zoned = timedLog("case,activity,date,time\n1,a,2024-03-31,12:00\n",
                                {.timeColumn = "date", .timeZone = "Europe/Berlin"});
    COMPARE_TEXT(localTimes(*zoned, "date"), "2024-03-31 12:00:00");
}

void LocalTimeTest::exportsReadBackTheSame() {
    const Folder folder;
    Job job;
    exportLog(*timedLog(xesWithTimes({"2024-05-18T00:10:00"}), {}, "log.xes"), BitVector(1, true),
              folder.path("plain.xes"), job);
    VERIFY_CONTAINS(folder.read("plain.xes"), "2024-05-18T00:10:00\"");

    const std::vector<std::string> times = {
        "2024-01-18T00:10:00.250+01:00", "2024-05-18T00:10:00+02:00", "2024-07-18T23:10:00-03:30"};
    const std::vector<std::string> inRome = {times[0], "2024-05-18T00:10:00+02:00",
                                             "2024-07-19T04:40:00+02:00"};
    for (const std::string_view nested : {std::string_view(), nestedNote}) {
        for (const std::string zone : {"", "Europe/Rome"}) {
            const auto log = timedLog(xesWithTimes(times, nested), {.timeZone = zone}, "log.xes");
            for (const char* name : {"out.csv", "out.xes"}) {
                exportLog(*log, BitVector(1, true), folder.path(name), job);
                for (const std::string& time : zone.empty() ? times : inRome)
                    QVERIFY2(QString::fromStdString(folder.read(name))
                                 .contains(QRegularExpression(
                                     QRegularExpression::escape(time.c_str()) + "[\",\n]")),
                             time.c_str());
                const auto again = dumpFile(folder.path(name)).log;
                COMPARE_TEXT(localTimes(*again), localTimes(*log));
                for (EventIndex event = 0; event < times.size(); ++event)
                    QVERIFY(again->column(Role::Time)->at(event).real() ==
                            log->column(Role::Time)->at(event).real());
            }
        }
    }
}

void LocalTimeTest::changesOfClocksAreReported() {
    const LogDump dump =
        dumpText("log.csv",
                 "case,activity,time\n1,a,2024-03-31 01:59\n1,a,2024-03-31 02:30\n1,a,2024-10-27 "
                 "01:59\n1,a,2024-10-27 02:00\n1,a,2024-10-27 03:00\n",
                 {.timeZone = "Europe/Berlin"}, {"time"});
    VERIFY_CONTAINS(dump.report, "'time' has 1 time that the clocks skipped");
    VERIFY_CONTAINS(dump.report, "'time' has 1 time that the clocks showed twice");
    VERIFY_CONTAINS(localTimes(*dump.log), "2024-03-31 03:30:00");
    VERIFY_CONTAINS(dump.events, "2024-10-27T00:00:00+00:00");
}

void LocalTimeTest::aDateWithoutAnOffsetGetsTheNearest() {
    const LogDump dump = dumpText(
        "log.csv",
        "case,activity,time,Due\n"
        "1,a,2024-03-18T10:00+01:00,2024-03-18 09:30\n2,a,2024-07-18T10:00+02:00,2024-07-18 10:30\n"
        "3,a,2024-07-18T10:00+02:00,2024-07-18 09:59\n");
    VERIFY_CONTAINS(dump.report, "without an offset in 'Due'");
    COMPARE_TEXT(outcomeLetters(always("x[time] <= x[Due]"), {.log = dump.log}), "x+x");
}

void LocalTimeTest::datesStoredAsTextAreLocalToo() {
    std::string xes = "<log>";
    for (const char* due :
         {"2024-03-18T00:30:00+01:00", "2024-03-17T23:30:00-05:00", "2024-03-18 09:30", "tbd"})
        xes += concat(
            R"(<trace><event><string key="concept:name" value="a"/><date key="time:timestamp" )",
            R"(value="2024-03-18T10:00:00+01:00"/><string key="Due" value=")", due,
            R"("/></event></trace>)");
    const auto letters = [&](std::string_view condition, const ImportOptions& options = {}) {
        return outcomeLetters(always(condition),
                              {.log = timedLog(xes + "</log>", options, "log.xes")});
    };
    COMPARE_TEXT(letters("x[Due] >= '2024-03-18'"), "+x+?");
    COMPARE_TEXT(letters("date(x[Due]) == date(x[time])"), "+x+?");
    COMPARE_TEXT(letters("weekday(x[Due]) == 'Monday'"), "+x+?");
    COMPARE_TEXT(letters("hour(x[Due]) < 9"), "+xx?");
    COMPARE_TEXT(letters("x[Due] < x[time]"), "+++?");
    COMPARE_TEXT(letters("x[Due] >= '2024-03-18'", {.timeZone = "UTC"}), "x++?");
    COMPARE_TEXT(letters("x[Due] == 'tbd'"), "xxx+");
}

void LocalTimeTest::asOfLeavesOutLaterEvents() {
    // The clocks change between the last event that stays and the first that goes.
    const LogDump dump =
        dumpText("log.csv",
                 "case,activity,time\n3,a,2024-03-01T00:00+01:00\n3,b,\n3,c,2024-04-02T00:00+02:"
                 "00\n3,d,\n2,c,2024-04-03T00:00+02:00\n1,a,2024-03-02T00:00+01:00\n",
                 {.asOf = "2024-04-01"}, {"activity"});
    COMPARE_TEXT(dump.events, "1 {'a'} 'a'\n3 {'a'} 'a'\n3 {'b'} 'b'\n");
    VERIFY_CONTAINS(
        dump.report,
        "as of 2024-04-01 23:59:59: left out 3 later events, and with them 1 whole case");
    QCOMPARE(dump.log->tracesInFileOrder(), (std::vector<std::uint32_t>{1, 0}));
    QVERIFY(dump.log->findAtom("c"));
    COMPARE_TEXT(localTimes(*timedLog(overEaster, {.asOf = "2024-03-30 12:00"})),
                 "2024-03-30 12:00:00");
    COMPARE_TEXT(localTimes(*timedLog(
                     xesWithTimes({"2024-03-18T23:59:59.999-05:00", "2024-03-19T00:00:00-05:00"},
                                  nestedNote),
                     {.asOf = "2024-03-18"}, "log.xes")),
                 "2024-03-18 23:59:59.999");
}

void LocalTimeTest::badOptionsAreRefused() {
    const auto error = [](const ImportOptions& options) {
        return dumpText("log.csv", overEaster, options).error;
    };
    for (const char* slip : {"Europe/Berlim", "europe/berlin", "Berlin"})
        VERIFY_CONTAINS(error({.timeZone = slip}), "did you mean Europe/Berlin");
    for (const char* name : {"localtime", "GMT+1", "../zoneinfo/UTC", "Mars/Olympus_Mons"})
        VERIFY_CONTAINS(error({.timeZone = name}), "no known zone");
    for (const char* time : {"soon", "01/04/2024", "20240401"})
        VERIFY_CONTAINS(error({.asOf = time}), "--as-of takes a date");
    VERIFY_CONTAINS(error({.asOf = "2024-03-29"}), "would leave out every event");
    VERIFY_CONTAINS(error({.timeColumn = "none", .asOf = "2024-03-31"}), "needs times");
    VERIFY_CONTAINS(dumpText("log.mod", "aE\n1,a\n", {.timeZone = "UTC"}).error, "applies only to");
    VERIFY_CONTAINS(dumpText("log.mod", "aE\n1,a\n", {.asOf = "1"}).error, "applies only to");
}

void LocalTimeTest::datesAreShownInLocalTime() {
    const auto log = timedLog(aroundMidnight);
    Job job;
    const BitVector found = searchTraces(*log, "03-19", job);
    QVERIFY(found[1] && found.count() == 1);

    const auto months =
        timedLog("case,activity,time\n1,a,2024-01-01T00:00+01:00\n2,a,2026-01-01T00:00+01:00\n");
    const Breakdown breakdown = overTime(outcomesOf("a", {months}), job);
    COMPARE_TEXT(breakdown.groups.front().label, "2024-01");
    COMPARE_TEXT(breakdown.groups.back().label, "2026-01");

    const auto words = [&](const std::shared_ptr<const EventLog>& of, const std::string& formula,
                           std::size_t trace) {
        const Analysis analysis{of};
        Evaluator evaluator;
        const ResultPtr result =
            evaluator.evaluate(snapshotOf(analysis), {.text = formula}, Detail::Breaches, job);
        return join(explain(*result, trace, {}, evaluator.checker(analysis), job).text(*of), " ");
    };
    VERIFY_CONTAINS(words(log, always("x[time] - x[Due] <= HOUR"), 1), "2024-03-19 00:30:00");
    VERIFY_CONTAINS(words(log, always("weekday(x[time]) == 0"), 1),
                    "its weekday is Tuesday, not Monday");
    VERIFY_CONTAINS(words(timedLog(openBills), inTenDays, 0),
                    "due by 2024-03-11 23:59:59, and the log goes up to 2024-03-11 23:00:00");
}

void LocalTimeTest::theDateFilterTakesLocalDays() {
    const auto log = timedLog(aroundMidnight);
    const auto [first, last] = periodOf(*log).value_or(std::pair(0.0, 0.0));
    COMPARE_TEXT(dayText(first) + ' ' + dayText(last), "2024-03-18 2024-03-19");
    COMPARE_TEXT(
        outcomeLetters("Pay",
                       {.log = log, .scope = scopeOf({filterByTime(true, first, first, *log)})}),
        "+-+");
}

void LocalTimeTest::completionOffersTheFunctions() {
    const auto offered = [](const EventLog& log) {
        return complete("x.(\"(x)wee", log, {}, {}, Matching::Prefix).choices;
    };
    const auto choices = offered(*timedLog(overEaster));
    QCOMPARE(choices.size(), 1U);
    COMPARE_TEXT(choices[0].text, "weekday(");
    QVERIFY(offered(*logFrom("aE,ntime\n1,a&5\n")).empty());
}

void LocalTimeTest::roadTrafficHasFourWeekendPayments() {
    REQUIRE_SHARED_DATA();
    for (const char* name : {"logs/road-traffic-100.xes", "logs/road-traffic-100.csv"}) {
        const auto log = dumpFile(sharedPath(name)).log;
        QCOMPARE(outcomesOf(R"f(G x.(Payment -> "(x)weekday(x[time]) < 5"))f", {log})
                     .tally()
                     .of(Outcome::Failed),
                 4U);
        QCOMPARE(outcomesOf(always("hour(x[time]) == 0"), {log}).tally().of(Outcome::Passed), 100U);
    }
}

TEST_SUITE(LocalTimeTest)
#include "tst_local_time.moc"
