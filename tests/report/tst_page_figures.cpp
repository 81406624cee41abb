// What the analyst's pages show: measures, groups, periods, codes, strips and timelines.
#include "base/ranges.h"
#include "base/text.h"
#include "findings/listing.h"
#include "log/display.h"
#include "support/fixtures.h"
#include "views/overview.h"
#include "views/timeline.h"

#include <random>

using namespace dltl::core;
using namespace dltl::test;

class PageFiguresTest : public QObject {
    Q_OBJECT

private slots:
    void theLimitPartsThosePassedFromThoseFailed_data();
    void theLimitPartsThosePassedFromThoseFailed();
    void onlyWhoBrokeARuleIsBlamed();
    void anAttributeOfAnotherActivityIsTheCases();
    void aRareShortDelayIsNotAmongTheUsualOnes();
    void casesThatFailAreCountedLikeThoseThatPass();
    void aSearchThatStartsAtTheNextEventFindsNothing();
    void aFewFarDatesDoNotSqueezeTheRest();
    void numbersAreReadable();
    void codesTellActivitiesApart();
    void stepsCoverTheCaseAndKeepItsMark();
    void aTimelineFoldsWhatIsQuiet();
};

namespace {

RuleFindings listed(const std::string& sentence, const std::shared_ptr<const EventLog>& log,
                    Evaluator& evaluator) {
    Job job;
    RuleFindings rule{
        {{}, evaluator.evaluate(snapshotOf({log}), ruleTyped(sentence), Detail::Triggers, job)}};
    rule.result->throwIfFailed();
    listFindings(rule, evaluator, job);
    return rule;
}

std::string failuresOf(const Breakdown& breakdown) {
    return join(transformed(breakdown.groups,
                            [](const TraceGroup& it) {
                                return concat(it.label, ' ', it.tally.of(Outcome::Failed), '/',
                                              it.tally.decided());
                            }),
                ";");
}

std::shared_ptr<const EventLog> randomPurchases() {
    std::mt19937 random(1);
    std::string text = "case,activity,time,amount\n";
    for (int i = 0; i < 300; ++i) {
        double time = 1'704'067'200 + 60.0 * static_cast<double>(random() % 50'000);
        for (std::size_t event = 0, count = 2 + random() % 5; event < count;
             ++event, time += 60.0 * static_cast<double>(1 + random() % 13'000))
            appendAll(text, i, event == 0 ? ",a," : ",b,", dateText({time}), ',', random() % 200,
                      '\n');
    }
    return logFrom(text + "last,c,2025-01-01 00:00:00,1\n", "log.csv");
}

} // namespace

void PageFiguresTest::theLimitPartsThosePassedFromThoseFailed_data() {
    QTest::addColumn<bool>("passesBelow");
    for (const char* span : {"3 days", "2 working days", "40 hours", "16 working hours", "1 week"})
        QTest::addRow("every a is followed by b within %s", span) << true;
    for (const char* sentence :
         {"every b is preceded by a within 7 days", "every case lasts at most 10 days",
          "every case lasts less than 200 hours", "every case has b at most 2 times",
          "every a has amount <= 100", "every a has amount < 100", "no a has amount >= 50",
          "every case has total amount of b <= 300", "every case has b within 3 days of its start"})
        QTest::newRow(sentence) << true;
    for (const char* sentence :
         {"every a is followed by b after at least 3 days", "no a is followed by b within 3 days",
          "every case has b at least 3 times", "every a has amount > 100"})
        QTest::newRow(sentence) << false;
}

void PageFiguresTest::theLimitPartsThosePassedFromThoseFailed() {
    QFETCH(const bool, passesBelow);
    const auto log = randomPurchases();
    Evaluator evaluator;
    Job job;
    const RuleFindings rule =
        listed(concat("in cases that have a, ", QTest::currentDataTag()), log, evaluator);
    const Distribution found = distributionOf(measuresOf(rule, evaluator, job), *log);
    QVERIFY(found.limit);
    Tally all;
    for (std::size_t i = 0; i < found.bars.groups.size(); ++i) {
        const Tally& tally = found.bars.groups[i].tally;
        const bool isBelow =
            found.start + (static_cast<double>(i) + 0.5) * found.width < *found.limit;
        QVERIFY2(tally.of(isBelow == passesBelow ? Outcome::Passed : Outcome::Failed) ==
                     tally.total(),
                 found.bars.groups[i].label.c_str());
        all.add(Outcome::Failed, tally.of(Outcome::Failed));
        all.add(Outcome::Passed, tally.of(Outcome::Passed));
    }
    QCOMPARE(all.of(Outcome::Failed), rule.findings.size());
    QVERIFY(all.of(Outcome::Failed) > 10 && all.of(Outcome::Passed) > 10);
}

void PageFiguresTest::aRareShortDelayIsNotAmongTheUsualOnes() {
    std::string rows = "case,activity,time\nq,Ask,2024-01-01 09:00\nq,Pay,2024-01-01 11:00\n";
    for (int i = 0; i < 40; ++i)
        rows += concat(i, ",Ask,2024-01-01 09:00\n", i, ",Pay,2024-01-08 09:00\n");
    const auto log = logFrom(rows, "log.csv");
    Evaluator evaluator;
    Job job;
    const RuleFindings rule =
        listed("every Ask is followed by Pay within 240 hours", log, evaluator);
    const Distribution found = distributionOf(measuresOf(rule, evaluator, job), *log);
    QVERIFY(found.hasMoreBelow);
    QCOMPARE(found.bars.groups[0].tally.total(), 1U);
    QCOMPARE(found.bars.groups[1].tally.total(), 40U);
}

void PageFiguresTest::casesThatFailAreCountedLikeThoseThatPass() {
    const auto log =
        logFrom("case,activity,time,resource\n1,Ask,2024-01-05,Ann\n1,Pay,2024-01-06,Bob\n"
                "2,Ask,2024-01-05,Ann\n2,Pay,2024-01-06,Bob\n2,Pay,2024-03-06,Bob\n",
                "log.csv");
    Evaluator evaluator;
    const Job job;
    COMPARE_TEXT(failuresOf(byAttribute(listed("every case lasts at most 30 days", log, evaluator),
                                        *log->column(Role::Resource), job)),
                 "Ann 1/2;Bob 1/2");
    COMPARE_TEXT(failuresOf(byAttribute(listed("every case has Pay at most 1 time", log, evaluator),
                                        *log->column(Role::Time), job, ValueOrder::Commonest,
                                        PeriodLength::Month)),
                 "2024-01 1/2");
}

void PageFiguresTest::aSearchThatStartsAtTheNextEventFindsNothing() {
    Evaluator evaluator;
    const auto log = logFrom("case,activity\n1,a\n1,c\n", "log.csv");
    QCOMPARE(listed("G (a -> X F (c & X c))", log, evaluator).findings.at(0).kind,
             FindingKind::Never);
}

void PageFiguresTest::onlyWhoBrokeARuleIsBlamed() {
    const auto log =
        logFrom("case,activity,resource\n1,Ask,Ann\n1,File,admin\n1,Approve,Ann\n2,Ask,Bob\n2,File,"
                "admin\n2,Approve,Bob\n3,Ask,Ann\n3,Approve,Bob\n4,Ask,Ann\n4,Approve,admin\n",
                "log.csv");
    Evaluator evaluator;
    const RuleFindings rule =
        listed("no Approve is preceded by Ask with the same resource", log, evaluator);
    COMPARE_TEXT(
        failuresOf(byAttribute(rule, *log->column(Role::Resource), Job(), ValueOrder::Worst)),
        "Ann 1/1;Bob 1/2;admin 0/1");
}

void PageFiguresTest::anAttributeOfAnotherActivityIsTheCases() {
    const auto log = logFrom("case,activity,resource,plant\n1,Ask,Ann,Delft\n1,Ship,,\n2,Ask,Ann,"
                             "Gouda\n2,Ship,,\n2,Bill,Cy,\n",
                             "log.csv");
    Evaluator evaluator;
    const RuleFindings rule = listed("every Ship is followed by Bill", log, evaluator);
    COMPARE_TEXT(failuresOf(byAttribute(rule, *log->attributeNamed("plant"), Job())),
                 "Delft 1/1;Gouda 0/1");
    COMPARE_TEXT(failuresOf(byAttribute(rule, *log->column(Role::Resource), Job())),
                 "(no value) 1/2");
}

void PageFiguresTest::aFewFarDatesDoNotSqueezeTheRest() {
    constexpr double day = 86'400;
    std::vector<double> clocks = {-8'000 * day, -7'990 * day};
    for (int i = 0; i < 365; ++i)
        clocks.push_back((19'723 + i) * day);
    const Bands bands = periodsOf(clocks);
    QCOMPARE(bands.labels.size(), 13U);
    COMPARE_TEXT(bands.labels[bands.find(clocks[0]).value_or(1)], "earlier");
    COMPARE_TEXT(bands.labels[1], "2024-01");
    COMPARE_TEXT(periodsOf(clocks, PeriodLength::Quarter).labels.back(), "2024 Q4");
    clocks.push_back(40'000 * day);
    COMPARE_TEXT(periodsOf(clocks, PeriodLength::Week).labels.back(), "later");
}

void PageFiguresTest::numbersAreReadable() {
    const auto log = logFrom("case,activity,amount,weight,year\n1,a,923.1987945080406,1923."
                             "1987945080406,2024\n1,b,5,0.00123456789,1999\n",
                             "log.csv");
    std::string shown;
    for (const char* name : {"amount", "weight", "year"})
        for (const EventIndex event : {0U, 1U})
            shown += readableValueAt(*log->attributeNamed(name), event) + ' ';
    COMPARE_TEXT(shown, "923.20 5.00 1,923.2 0.00123 2024 1999 ");
}

void PageFiguresTest::codesTellActivitiesApart() {
    std::string text = "aE\nt,Permit SUBMITTED by EMPLOYEE\nt,Permit APPROVED by "
                       "EMPLOYEE\nt,Receive Invoice\nt,Release Invoice\nt,T02 Check\nt,😀\nt,...\n";
    for (int i = 0; i < 300; ++i)
        appendAll(text, "u,step ", i, '\n');
    const LogProfile profile = profileLog(*logFrom(text), Job());
    std::set<std::string> codes;
    for (const std::uint32_t place : profile.commonestActivities) {
        const std::string& code = profile.activities[place].code;
        QVERIFY2(isText(code) && characterCount(code) <= 4 && codes.insert(code).second,
                 code.c_str());
    }
    for (const char* code : {"PSB", "PAB", "RI", "RIn", "T02"})
        QVERIFY2(codes.contains(code), code);
}

void PageFiguresTest::stepsCoverTheCaseAndKeepItsMark() {
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        const auto count = static_cast<EventIndex>(1 + random() % 60);
        std::string text = "aE\n";
        for (EventIndex i = 0; i < count; ++i)
            appendAll(text, "t,", "aabc"[random() % 4], '\n');
        const auto marked = static_cast<EventIndex>(random() % count);
        const std::size_t most = 5 + random() % 12;
        const std::vector<Step> steps = stepsOf(
            {0, count}, *logFrom(text), [&](EventIndex it) { return it == marked; }, most);
        QVERIFY(steps.size() <= most);
        EventIndex next = 0;
        for (const Step& step : steps) {
            QCOMPARE(step.events.begin, std::exchange(next, step.events.end));
            QVERIFY(marked < step.events.begin || marked >= step.events.end ||
                    (step.events.size() == 1 && !step.isFold));
        }
        QCOMPARE(next, count);
    }
}

void PageFiguresTest::aTimelineFoldsWhatIsQuiet() {
    std::string text = "case,activity,time\n";
    for (int day = 10; day < 26; ++day)
        appendAll(text, "1,",
                  day == 15   ? "Bill"
                  : day == 24 ? "Pay"
                              : "Note",
                  ",2024-01-", day, " 12:00\n");
    const auto log = logFrom(text, "log.csv");
    Evaluator evaluator;
    Job job;
    Register all({log}, {}, evaluator, job);
    const Rule rule = ruleTyped("every Bill is followed by Pay within 5 days");
    all.add({rule, evaluator.evaluate(snapshotOf({log}), rule, Detail::Triggers, job)});
    const CaseNotes notes = notesOn(findingsIn(log->eventsOf(0), all), all, evaluator, job);
    const auto titles = [&](bool isWhole) {
        return transformed(
            timelineOf(log->eventsOf(0), *log, notes, isWhole),
            [&](const TimelineRow& it) { return wordsOf(it, *log, notes, {}).title; });
    };
    COMPARE_TEXT(
        join(titles(false), "|"),
        "Note|3 more events|Note|Bill|Note|4 more events|Pay was due|2 more events|Note|Pay|Note");
    QCOMPARE(titles(true).size(), 17U);
}

TEST_SUITE(PageFiguresTest)

#include "tst_page_figures.moc"
