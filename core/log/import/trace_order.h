// Groups the events of a file into traces.
#pragma once

#include "base/allocator.h"
#include "base/string_pool.h"
#include "log/event_log.h"

#include <functional>

namespace dltl::core {

using IdOfCode = std::function<std::string_view(StringPool::Code)>;

/// Fills `traces`, but for their storage, from the count of events for each code. Returns the codes
/// that have any, in the order of their ids.
std::vector<StringPool::Code> layOutTraces(const IdOfCode& idOf,
                                           const std::vector<EventIndex>& lengths, Traces& traces,
                                           int threads = 1);

/// Neighbouring events of the file that belong to one trace.
struct TraceRun {
    StringPool::Code trace = 0;
    EventIndex length = 0;
};

/// Moves events from file order to log order: by trace id, and within a trace as in the file.
class TraceOrder {
public:
    /// `ids` are by the codes of `runs`, and point into `storage`. A trace with no event is left
    /// out.
    TraceOrder(const std::vector<std::string_view>& ids, std::shared_ptr<const Arena> storage,
               const std::vector<TraceRun>& runs);

    const Traces& traces() const { return traces_; }

    template <typename T>
    std::vector<T> arrange(std::vector<T> cells) const {
        if (cells.empty() || moves_.size() == 1)
            return cells;
        std::vector<T> arranged;
        reserveLarge(arranged, cells.size());
        for (const EventRange move : moves_)
            arranged.insert(arranged.end(), cells.begin() + move.begin, cells.begin() + move.end);
        return arranged;
    }

private:
    Traces traces_;
    std::vector<EventRange> moves_; ///< Ranges of the file, in log order.
};

} // namespace dltl::core
