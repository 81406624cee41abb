// The public logs in the shared data, against their published counts.
#include "base/text.h"
#include "log/export/export.h"
#include "support/log_dump.h"

#include <set>

using namespace dltl::core;
using namespace dltl::test;

class RealLogsTest : public QObject {
    Q_OBJECT

private slots:
    void init();
    void counts_data();
    void counts();
    void xesAndCsvAgree();
    void sepsisSurvivesRoundTrips();
};

void RealLogsTest::init() {
    REQUIRE_SHARED_DATA();
}

void RealLogsTest::counts_data() {
    QTest::addColumn<QString>("expected"); // Traces, events, activities, variants and ties.
    QTest::newRow("sepsis.xes.gz") << "1050 15214 16 846 4447";
    QTest::newRow("receipt.xes.gz") << "1434 8577 27 116 0";
    QTest::newRow("receipt.csv.gz") << "1434 8577 27 116 0";
    QTest::newRow("road-traffic-100.xes") << "100 390 10 10 12";
    QTest::newRow("road-traffic-100.csv") << "100 390 10 10 12";
    QTest::newRow("helpdesk.xes.gz") << "4580 21348 14 226 130";
    QTest::newRow("bpic2012.xes.gz") << "13087 262200 24 4366 13995";
    QTest::newRow("running-example.xes") << "6 42 8 6 0";
    QTest::newRow("running-example.csv") << "6 42 8 6 0";
    QTest::newRow("running-example-semicolon.csv") << "6 42 8 6 0";
}

void RealLogsTest::counts() {
    QFETCH(QString, expected);
    Job job;
    const auto [log, report] =
        loadLog(sharedPath(concat("logs/", QTest::currentDataTag())), {}, job);
    const std::vector<std::uint32_t>& activities = log->column(Role::Activity)->codes;
    std::set<std::vector<std::uint32_t>> variants;
    for (std::size_t trace = 0; trace < log->traceCount(); ++trace)
        variants.emplace(activities.begin() + log->eventsOf(trace).begin,
                         activities.begin() + log->eventsOf(trace).end);
    std::size_t ties = 0;
    for (const ImportReport::Finding& finding : report.findings) {
        ties += finding.topic == ImportReport::Topic::Ties ? finding.count : 0;
        QVERIFY2(finding.message.severity == Severity::Note, finding.message.message.c_str());
    }
    COMPARE_TEXT(concat(log->traceCount(), ' ', log->eventCount(), ' ', log->atoms().size(), ' ',
                        variants.size(), ' ', ties),
                 expected.toStdString());
}

/// Receipt has the users TEST and test. Kept apart, the two are equal in every cell, so no formula
/// can tell them apart but by asking for a number's type.
void RealLogsTest::xesAndCsvAgree() {
    for (const auto& [xes, csv] : {std::pair("receipt.xes.gz", "receipt.csv.gz"),
                                   {"road-traffic-100.xes", "road-traffic-100.csv"}}) {
        const auto cellsOf = [](const char* name) {
            return QString::fromStdString(
                       dumpFile(
                           sharedPath(concat("logs/", name)),
                           {.import = {.keepsExactNames = std::string_view(name).find(".csv") !=
                                                          std::string_view::npos}})
                           .events)
                .replace(".0 ", " ")
                .split('\n');
        };
        QVERIFY(cellsOf(xes).size() > 300);
        QCOMPARE(cellsOf(csv), cellsOf(xes));
    }
}

void RealLogsTest::sepsisSurvivesRoundTrips() {
    const Folder folder;
    const LogDump original = dumpFile(sharedPath("logs/sepsis.xes.gz"));
    VERIFY_CONTAINS(original.events, "\nNA {'ER Registration'}");
    LogDump copy = original;
    for (const char* name : {"sepsis.xes", "sepsis.csv", "again.xes.gz"}) {
        Job job;
        exportLog(*copy.log, BitVector(copy.log->traceCount(), true), folder.path(name), job);
        copy = dumpFile(folder.path(name));
        QVERIFY2(copy.events == original.events, name);
        QCOMPARE(copy.log->traceCount(), 1'050U);
        QCOMPARE(copy.log->eventCount(), 15'214U);
    }
}

TEST_SUITE(RealLogsTest)
#include "tst_real_logs.moc"
