// What the parts of the fast engine share during one check.
#pragma once

#include "engine/options.h"
#include "engine/plan.h"

#include <functional>
#include <map>

namespace dltl::core {

struct Run {
    const EventLog& log;
    const EngineOptions& options;
    Job& job;
    mutable std::atomic<std::size_t> eventsVisited = 0; ///< By the searches of walkers.
};

/// For each test that raised an exception, the earliest event at which it did.
class Faults {
public:
    struct Fault {
        const PlanNode* test;
        EventIndex event;
        std::string message;
    };

    bool empty() const { return faults_.empty(); }
    bool has(const PlanNode& test) const { return faults_.contains(test.id); }
    const std::map<std::size_t, Fault>& all() const { return faults_; }

    void add(const PlanNode& test, EventIndex event, std::string_view message);
    void merge(const Faults& other);

private:
    std::map<std::size_t, Fault> faults_;
};

/// Cuts the log into chunks of whole words, and calls `work` on those with an event in `events`,
/// on several threads if there are at least `worthThreads` such events. The cut does not depend on
/// the number of threads, and so neither do the faults.
void forEachChunk(const Run& run, const BitVector& events, std::size_t worthThreads, Faults& faults,
                  const std::function<void(EventRange, Faults&)>& work);

} // namespace dltl::core
