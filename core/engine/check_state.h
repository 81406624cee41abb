// What the parts of the fast engine share during one check.
#pragma once

#include "engine/options.h"
#include "engine/plan.h"
#include "expr/aggregate.h"
#include "expr/batch.h"

#include <functional>
#include <map>
#include <utility>

namespace dltl::core {

struct CheckState {
    const EventLog& log;
    const EngineOptions& options;
    Job& job;
    const Sequences& sequences;
    Plan& plan;
    KnownAggregates& aggregates;           ///< It changes only while one thread runs.
    std::atomic<std::size_t>& searchSteps; ///< Of all walkers.
    const BitVector* standIn = nullptr;    ///< See `Checker::standIn`.

    /// The same check along other sequences.
    CheckState along(const Sequences& others) const {
        return {log, options, job, others, plan, aggregates, searchSteps};
    }
};

/// For each test that raised an exception, the earliest event at which it did; and the caveats.
class Faults {
public:
    struct Fault {
        const PlanNode* test;
        EventIndex event;
        std::string message;
    };

    /// Whether there is nothing to warn of.
    bool empty() const { return faults_.empty() && caveats_.empty(); }
    const EvaluationWarnings& caveats() const { return caveats_; }
    bool has(const PlanNode& test) const {
        return faults_.contains(test.id) || gaps_.contains(test.id);
    }
    bool hasGaps() const { return !gaps_.empty(); }
    const std::map<std::size_t, Fault>& all() const { return faults_; }

    /// The message is empty for a missing value.
    void add(const PlanNode& test, EventIndex event, std::string_view message);
    void add(const EvaluationWarnings& caveats) { caveats_.merge(caveats); }
    void merge(const Faults& other);

private:
    std::map<std::size_t, Fault> faults_;
    std::set<std::size_t> gaps_; ///< The tests that have met a missing value.
    EvaluationWarnings caveats_;
};

enum class TestRun : std::uint8_t { NotRun, Passes, DoesNotPass, Raises };

/// Runs a Test node with `event` as the present one, and records an exception.
TestRun runTest(const PlanNode& test, EventIndex event, Context& context, Faults& faults);

/// The same for a batch. `variables` are those that its anchors stand for.
void runTests(const PlanNode& test, const Batch& batch, VariableSet variables, Context& context,
              Faults& faults, bool* passes);

/// Sets the bit of each of these places, which ascend, whose flag is set.
void setWhere(std::span<const EventIndex> places, const bool* flags, BitVector& bits);

/// Cuts the log into chunks of whole words, and calls `work` on those with an event in `events`,
/// on several threads if there are at least `worthThreads` such events. The cut does not depend on
/// the number of threads, and so neither do the faults.
void forEachChunk(const CheckState& check, const BitVector& events, std::size_t worthThreads,
                  Faults& faults, const std::function<void(EventRange, Context&, Faults&)>& work);

/// Calls `visit` on the chunk's events, and reports the progress of the stage that `forEachChunk`
/// began.
template <typename Visit>
void forEachEvent(const BitVector& events, EventRange chunk, Job& job, Visit visit) {
    constexpr std::size_t batch = 256;
    std::size_t done = 0;
    events.forEachSet(chunk.begin, chunk.end, [&](std::size_t event) {
        visit(static_cast<EventIndex>(event));
        if (++done % batch == 0)
            job.advance(batch);
    });
    job.advance(done % batch);
}

/// The same with up to `batchSize` events at a time.
template <typename Visit>
void forEachBatch(const BitVector& events, EventRange chunk, Job& job, Visit visit) {
    std::array<EventIndex, batchSize> batch;
    std::size_t count = 0;
    const auto flush = [&] {
        job.throwIfCancelled();
        visit(std::span<const EventIndex>(batch.data(), count));
        job.advance(std::exchange(count, 0));
    };
    events.forEachSet(chunk.begin, chunk.end, [&](std::size_t event) {
        batch[count++] = static_cast<EventIndex>(event);
        if (count == batchSize)
            flush();
    });
    flush();
}

} // namespace dltl::core
