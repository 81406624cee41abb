// The numbers behind the lists and charts.
#include "base/text.h"
#include "findings/listing.h"
#include "log/display.h"
#include "report/bands.h"
#include "report/breakdown.h"
#include "report/result_files.h"
#include "report/trace_rows.h"
#include "support/fixtures.h"
#include "support/results.h"

#include <cmath>
#include <random>

using namespace dltl::core;
using namespace dltl::test;

class ReportTest : public QObject {
    Q_OBJECT

private slots:
    void percentagesAreExactAtTheEnds();
    void everyNumberFallsInOneBand();
    void periodsFollowTheCalendar();
    void groupsCountTracesOnce();
    void theProfileOfALog();
    void searchFindsIdsTextNumbersAndDates();
    void aRuleWithNoResultStopsTheExport();
};

namespace {

std::string groupsOf(const Breakdown& breakdown) {
    std::string text;
    for (const TraceGroup& group : breakdown.groups)
        text += concat(group.label, ' ', group.tally.satisfied(), '/', group.traces.size(), ';');
    return text;
}

std::shared_ptr<const EventLog> sample() {
    return logFrom(
        "case,activity,time,who,sum\n"
        "c10,a,2024-01-31 23:59,Ann,1.5\nc10,b,2024-02-01 00:00,Ann,250\n"
        "c9,a,2024-03-05 12:00,Émile,\nc9,b,2024-03-06 12:00,Ann,\nc1,b,2024-03-07 12:00,,7\n",
        "log.csv");
}

} // namespace

void ReportTest::percentagesAreExactAtTheEnds() {
    COMPARE_TEXT(percentText(2, 3), "66.7%");
    COMPARE_TEXT(percentText(1, 2), "50%");
    COMPARE_TEXT(percentText(7, 7), "100%");
    COMPARE_TEXT(percentText(0, 7), "0%");
    COMPARE_TEXT(percentText(999'999, 1'000'000), ">99.9%");
    COMPARE_TEXT(percentText(1, 1'000'000), "<0.1%");
}

void ReportTest::everyNumberFallsInOneBand() {
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        const double scale = std::pow(10.0, static_cast<int>(random() % 30) - 12);
        const double offset = scale * (static_cast<double>(random() % 2000) - 1000);
        std::vector<double> numbers(1 + random() % 80);
        for (double& number : numbers)
            number = offset + scale * static_cast<double>(random() % 1000) / 100;
        for (const Bands& bands : {bandsOf(numbers), periodsOf(numbers)}) {
            QCOMPARE(bands.labels.size(), bands.starts.size());
            QVERIFY(bands.starts.size() <= mostGroups);
        }
        const Bands bands = bandsOf(numbers);
        for (const double number : numbers) {
            const std::size_t band = bands.find(number).value_or(bands.starts.size());
            QVERIFY(band < bands.starts.size() && bands.starts[band] <= number);
            QVERIFY(band + 1 == bands.starts.size() || number < bands.starts[band + 1]);
        }
        QVERIFY(!bands.find(std::nan("")));
    }
}

void ReportTest::periodsFollowTheCalendar() {
    constexpr double day = 86'400;
    const std::vector<double> instants = {-400 * day, -1, 0};
    const Bands periods = periodsOf(instants);
    COMPARE_TEXT(periods.labels[periods.find(-1).value_or(0)], "1969-12");
    COMPARE_TEXT(periods.labels.back(), "1970-01");
    COMPARE_TEXT(periods.labels.front(), "1968-11");
}

void ReportTest::groupsCountTracesOnce() {
    const auto log = sample();
    Job job;
    Evaluator evaluator;
    RuleFindings rule{
        {{}, evaluator.evaluateFormula(snapshotOf({log}), "a", Detail::Triggers, job)}};
    listFindings(rule, evaluator, job);
    const Outcomes& outcomes = *rule.result->outcomes;
    COMPARE_TEXT(groupsOf(byAttribute(rule, *log->attributeNamed("who"), job)),
                 "Ann 2/2;Émile 1/1;(no value) 0/1;");
    COMPARE_TEXT(groupsOf(byAttribute(rule, *log->attributeNamed("sum"), job)),
                 "1.5 1/1;7 0/1;250 1/1;(no value) 1/1;");
    VERIFY_CONTAINS(groupsOf(overTime(outcomes, job)), "2024-01-31 1/1;2024-02-01 0/0;");
}

void ReportTest::theProfileOfALog() {
    const auto log = sample();
    const LogProfile profile = profileLog(*log, Job());
    QCOMPARE(profile.atomCounts, (std::vector<std::size_t>{2, 3}));
    QCOMPARE(profile.variantCount, 2);
    std::string ids;
    for (const std::uint32_t trace : profile.naturalOrder)
        ids += concat(log->traceId(trace), ' ');
    COMPARE_TEXT(ids, "c1 c9 c10 ");
    COMPARE_TEXT(profile.attributes[2].range, "2024-01-31 23:59:00 to 2024-03-07 12:00:00");
    COMPARE_TEXT(profile.attributes[4].range, "1.50 to 250.00");
    QCOMPARE(profile.attributes[4].presentCount, 3);
}

void ReportTest::searchFindsIdsTextNumbersAndDates() {
    const auto log = sample();
    for (const auto& [text, expected] :
         std::vector<std::pair<const char*, const char*>>{{"C1", "c1 c10 "},
                                                          {"éMILE", "c9 "},
                                                          {"250", "c10 "},
                                                          {"2024-03", "c1 c9 "},
                                                          {".*", ""}}) {
        std::string ids;
        searchTraces(*log, text, Job()).forEachSet(0, 3, [&](std::size_t trace) {
            ids += concat(log->traceId(trace), ' ');
        });
        COMPARE_TEXT(ids, expected);
    }
}

void ReportTest::aRuleWithNoResultStopsTheExport() {
    const Folder folder;
    const AnalysisPtr analysis =
        snapshotOf({.log = sample(), .macros = {{"?none", MacroKind::Regex, "z"}}});
    const auto checked = [&](const Rule& rule) {
        Job job;
        return CheckedRule{rule, Evaluator().evaluate(analysis, rule, Detail::Triggers, job)};
    };
    for (const char* formula : {"F (", "F ?none"}) {
        VERIFY_CONTAINS(failureOf([&] {
                            exportResults({checked({"Good", "a"}), checked({"Bad", formula})},
                                          ResultFormat::CsvByRule, folder.path("r.csv"));
                        }).message,
                        "the rule 'Bad' has no result");
        QVERIFY(folder.entries().isEmpty());
    }
}

TEST_SUITE(ReportTest)
#include "findings/listing.h"
#include "tst_report.moc"
