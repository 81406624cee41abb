// Loading, checking and cancelling on several threads. tests/stress/threads runs it under
// ThreadSanitizer.
#include "base/text.h"
#include "cross/random_formulas.h"
#include "engine/checker.h"
#include "expr/supplier.h"
#include "graph/knowledge_graph.h"
#include "log/export/export.h"
#include "support/log_dump.h"
#include "support/random_formulas.h"
#include "support/results.h"
#include "workspace/proposition_files.h"

#include <future>

using namespace dltl::core;
using namespace dltl::test;

class ThreadsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup();
    void eachFormatLoadsAlikeAfterBeingCancelled();
    void checkersShareALogWhileTheyAreCancelled();
    void checkersWaitForOneGraph();
};

namespace {

constexpr int threads = 4;
std::atomic<int> cancellations = 0;

/// Runs the work while another thread cancels it, ever later, until it gets through.
template <typename Work>
auto despiteCancelling(const Work& work) {
    for (int microseconds = 0;; microseconds = 4 * microseconds + 50) {
        Job job;
        if (microseconds == 0)
            job.cancel(); // This one does not depend on who is quicker.
        std::promise<void> done;
        const auto canceller = std::async(std::launch::async, [&, ended = done.get_future()] {
            ended.wait_for(std::chrono::microseconds(microseconds));
            job.progress();
            job.cancel();
        });
        try {
            auto result = work(job);
            done.set_value();
            return result;
        } catch (const Cancelled&) {
            ++cancellations;
            done.set_value();
        }
    }
}

/// The results of doing the work on three threads at once.
template <typename Work>
auto thrice(const Work& work) {
    auto one = std::async(std::launch::async, work);
    auto other = std::async(std::launch::async, work);
    auto own = work();
    return std::array{std::move(own), one.get(), other.get()};
}

} // namespace

void ThreadsTest::cleanup() {
    QVERIFY(cancellations.exchange(0) >= 3);
}

void ThreadsTest::eachFormatLoadsAlikeAfterBeingCancelled() {
    const Folder folder;
    const auto log = logFrom(RandomFormulas(1).log(std::vector(200, 10)));
    Job job;
    for (const char* name : {"log.mod", "log.csv.gz", "log.xes"}) {
        const std::string path = folder.path(name);
        exportLog(*log, BitVector(log->traceCount(), true), path, job);
        const LoadOptions options{.threads = threads, .blockBytes = 2048};
        QCOMPARE(despiteCancelling([&](Job& own) {
                     return loadLog(path, options, own);
                 }).log->eventCount(),
                 2000U);
        COMPARE_TEXT(dumpFile(path, options).events, dumpFile(path, {.threads = 1}).events);
    }
}

void ThreadsTest::checkersShareALogWhileTheyAreCancelled() {
    std::vector<int> lengths(4000, 20);
    lengths.push_back(700);
    RandomFormulas random(2);
    const auto log = logFrom(random.log(lengths));
    FormulaGenerator generator(*log, {.seed = 2, .size = 8});
    std::vector<std::string> formulas;
    for (int i = 0; i < 20; ++i)
        formulas.push_back(i % 2 == 0 ? generator.next() : random.partnerSearch());

    Job job;
    Checker alone(log, {.threads = 1});
    std::vector<BitVector> expected;
    for (const std::string& formula : formulas)
        expected.push_back(alone.check(formula, job).truth);
    for (const std::vector<BitVector>& found : thrice([&] {
             Checker checker(log, {.threads = threads});
             std::vector<BitVector> truths;
             for (const std::string& formula : formulas)
                 truths.push_back(despiteCancelling(
                     [&](Job& own) { return checker.check(formula, own).truth; }));
             return truths;
         }))
        QVERIFY(found == expected);
}

void ThreadsTest::checkersWaitForOneGraph() {
    constexpr int eventCount = 40'000;
    std::string events = "aE,sEvent\n";
    std::string quads;
    for (int i = 0; i < eventCount; ++i) {
        events += concat('t', i, ",a&<e:g", i, ">\n");
        quads += concat("<e:s", i, "> <e:p> <e:c", i % 4, "> <e:g", i, "> .\n");
    }
    const Folder folder;
    folder.write("log.nq", quads);
    Job job;
    const auto log = loadLog(folder.write("log.mod", events), {}, job).log;
    const auto graph = std::make_shared<KnowledgeGraph>(
        log, GraphFiles{.ontologies = {folder.write("kinds.nt", "<e:c1> <e:is> <e:c0> .\n")}},
        threads);
    const SupplierPtr supplier = withFile(
        *supplierWithoutPython({}),
        {"PROP",
         folder.write("p.rq",
                      "DEFINE kind(EVENT $x) ASK { GRAPH $x { ?s <e:p> ?c . ?c <e:is>* <e:c0> "
                      "FILTER REGEX(STR(?s), 's') } }")},
        *log, graph, job);
    for (const std::size_t satisfied : thrice([&] {
             Checker checker(log, {.threads = threads}, supplier);
             return despiteCancelling([&](Job& own) {
                 return satisfiedCount(checker.check("x.(\"(x)PROP.kind(x)\")", own), *log);
             });
         }))
        QCOMPARE(satisfied, std::size_t{eventCount / 2});
}

TEST_SUITE(ThreadsTest)
#include "tst_threads.moc"
