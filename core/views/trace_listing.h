// A list of traces, with the very log and result that it was made from.
#pragma once

#include "analysis/result.h"
#include "report/trace_rows.h"
#include "views/open_log.h"

namespace dltl::core {

struct TraceListing {
    OpenLogPtr log;
    ResultPtr result; ///< Null if there is no result.
    TraceRows list;
    bool isGrouped = false;

    const EventLog& events() const { return *log->events; }
    const Outcomes* outcomes() const { return result ? &*result->outcomes : nullptr; }
    /// The first event of the row's trace that breaks the rule, or else its very first.
    EventIndex firstOfInterest(std::size_t row) const;
};

/// The rows may be ordered by the share of the events in `shareOf`. Null stands for those at which
/// the formula holds.
TraceListing traceListingOf(OpenLogPtr log, ResultPtr result, const BitVector& candidates,
                            const TraceQuery& query, const BitVector* shareOf);

/// `searchTraces` on one log. It saves searching again while the text stays the same.
class TraceSearch {
public:
    const BitVector& find(const EventLog& log, const std::string& text, const Job& job);

private:
    std::optional<std::string> text_;
    BitVector traces_;
};

} // namespace dltl::core
