#include "base/text.h"
#include "log/import/load.h"
#include "model/map/process_map.h"
#include "support/fixtures.h"
#include "support/results.h"

#include <set>

using namespace dltl::core;
using namespace dltl::test;

class ProcessMapTest : public QObject {
    Q_OBJECT

private slots:
    void pathsAreCountedAndTimed();
    void verdictsAreComparedBeyondTheMap();
    void tracesThroughAPath();
    void theBarestExcerptStaysConnected();
    void hiddenActivitiesCutNoneOff();
};

namespace {

std::shared_ptr<const EventLog> fourTraces() {
    return logFrom(
        "aE,nTimestamp\n1,a&0\n1,b&10\n1,a&11\n1,b&31\n2,a&0\n2,b&100\n3,a&5\n3,&6\n4,c&0\n");
}

BitVector allOf(const EventLog& log) {
    return BitVector(log.traceCount(), true);
}

std::size_t nodeNamed(const ProcessMap& map, std::string_view name) {
    return std::ranges::find(map.nodes, name, &MapNode::name) - map.nodes.begin();
}

/// Whether each shown node is reached from the start and reaches the end, by what is drawn.
bool isConnected(const ProcessMap& map, const MapExcerpt& excerpt) {
    auto arrows = excerpt.detours;
    for (const std::size_t i : excerpt.paths)
        arrows.emplace(map.paths[i].from, map.paths[i].to);
    std::set<std::size_t> reached = {ProcessMap::start};
    std::set<std::size_t> ending = {ProcessMap::end};
    for (std::size_t round = 0; round < excerpt.nodeCount; ++round) {
        for (const auto& [from, to] : arrows) {
            if (reached.contains(from))
                reached.insert(to);
            if (ending.contains(to))
                ending.insert(from);
        }
    }
    return reached.size() == excerpt.nodeCount && ending == reached;
}

} // namespace

void ProcessMapTest::pathsAreCountedAndTimed() {
    const auto log = fourTraces();
    const ProcessMap map = mineMap(*log, allOf(*log), nullptr, Job());
    std::string text;
    for (const MapPath& path : map.paths)
        text += concat(map.nodes[path.from].name, '>', map.nodes[path.to].name, ' ', path.count,
                       '/', path.traces,
                       path.medianWait ? concat(' ', qRound(*path.medianWait), 's') : "", '\n');
    COMPARE_TEXT(text,
                 "(start)>a 3/3\na>b 3/2 20s\nb>(end) 2/2\n(start)>c 1/1\na>(no activity) 1/1 1s\n"
                 "b>a 1/1 1s\n(no activity)>(end) 1/1\nc>(end) 1/1\n");
    QVERIFY(!map.leaning(map.paths[0]));

    BitVector first(4);
    first.set(0);
    QCOMPARE(mineMap(*log, first, nullptr, Job()).paths[0].medianWait, 15.0);
}

void ProcessMapTest::verdictsAreComparedBeyondTheMap() {
    const auto log = fourTraces();
    Job job;
    BitVector third(4);
    third.set(2);
    const auto leaningOfA = [&](const char* formula) {
        const Outcomes outcomes = outcomesOf(formula, {log});
        const auto verdictOf = [&](std::size_t trace) { return outcomes.verdictToCompare(trace); };
        const ProcessMap map = mineMap(*log, third, verdictOf, job);
        return map.leaning(map.nodes[nodeNamed(map, "a")]).value_or(-9);
    };
    QCOMPARE(leaningOfA("F b"), -0.5);
    QCOMPARE(leaningOfA("G (a -> F b)"), 0.0); // The fourth is vacuous, and left out.
    QCOMPARE(leaningOfA("G (a -> F c)"), 1.0); // Here it is all that there is to compare with.
    QCOMPARE(leaningOfA("true"), -9.0);
}

void ProcessMapTest::tracesThroughAPath() {
    const auto log = fourTraces();
    const ProcessMap map = mineMap(*log, allOf(*log), nullptr, Job());
    for (const MapPath& path : map.paths)
        QCOMPARE(tracesThrough(*log, allOf(*log), map, path.from, path.to).count(), path.traces);
    for (std::size_t node = 0; node < map.nodes.size(); ++node)
        QCOMPARE(tracesThrough(*log, allOf(*log), map, node).count(), map.nodes[node].traces);
    QVERIFY(tracesThrough(*log, allOf(*log), map, nodeNamed(map, "b"), nodeNamed(map, "a"))[0]);
}

void ProcessMapTest::theBarestExcerptStaysConnected() {
    REQUIRE_SHARED_DATA();
    Job job;
    const auto log = loadLog(sharedPath("logs/sepsis.xes.gz"), {}, job).log;
    const ProcessMap map = mineMap(*log, allOf(*log), nullptr, job);
    std::size_t steps = 0;
    for (const MapPath& path : map.paths)
        steps += path.count;
    QCOMPARE(steps, 15'214U + 1'050U);

    const MapExcerpt bare = excerptOf(map, 99, 0);
    QCOMPARE(bare.nodeCount, 18U);
    QVERIFY(bare.paths.size() <= 2 * 17);
    QCOMPARE(bare.paths.size() + bare.spareCount, map.paths.size());
    QVERIFY(bare.detours.empty());
    for (std::size_t activities = 1; activities <= 16; ++activities)
        QVERIFY(isConnected(map, excerptOf(map, activities, 0)));
    QCOMPARE(excerptOf(map, 99, 5).paths.size(), bare.paths.size() + 5);
    COMPARE_TEXT(map.nodes[excerptOf(map, 1, 0).nodeCount - 1].name, "Leucocytes");
}

void ProcessMapTest::hiddenActivitiesCutNoneOff() {
    // The loop of a and b is entered and left only by the rarer x and y.
    const auto log = logFrom("aE\n1,x\n1,a\n1,b\n1,a\n1,b\n1,a\n1,b\n1,y\n2,c\n3,c\n");
    const ProcessMap map = mineMap(*log, allOf(*log), nullptr, Job());
    const auto detoursAmong = [&](std::size_t activities) {
        std::string text;
        for (const auto& [from, to] : excerptOf(map, activities, 0).detours)
            text += concat(map.nodes[from].name, '>', map.nodes[to].name, ' ');
        return text;
    };
    COMPARE_TEXT(detoursAmong(1), "(start)>a a>(end) ");
    COMPARE_TEXT(detoursAmong(3), "(start)>a b>(end) ");
    COMPARE_TEXT(detoursAmong(4), "b>(end) ");
    COMPARE_TEXT(detoursAmong(5), "");
    for (std::size_t activities = 1; activities <= 5; ++activities)
        QVERIFY(isConnected(map, excerptOf(map, activities, 0)));
}

TEST_SUITE(ProcessMapTest)
#include "tst_process_map.moc"
