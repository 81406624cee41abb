#include "views/trace_listing.h"

namespace dltl::core {

EventIndex TraceListing::firstOfInterest(std::size_t row) const {
    const EventRange trace = events().eventsOf(list.rows[row].trace);
    const std::size_t breach =
        result ? result->breaches.findFirst(trace.begin, trace.end) : BitVector::npos;
    return breach == BitVector::npos ? trace.begin : static_cast<EventIndex>(breach);
}

TraceListing traceListingOf(OpenLogPtr log, ResultPtr result, const BitVector& candidates,
                            const TraceQuery& query, const BitVector* shareOf) {
    TraceListing listing{std::move(log), std::move(result), {}, query.groupsByVariant};
    const Outcomes* outcomes = listing.outcomes();
    if (shareOf == nullptr && outcomes != nullptr)
        shareOf = &outcomes->truth();
    listing.list =
        selectTraces(listing.events(), listing.log->profile, candidates, query, outcomes, shareOf);
    return listing;
}

const BitVector& TraceSearch::find(const EventLog& log, const std::string& text, const Job& job) {
    if (text_ != text || traces_.size() != log.traceCount()) {
        traces_ = searchTraces(log, text, job);
        text_ = text;
    }
    return traces_;
}

} // namespace dltl::core
