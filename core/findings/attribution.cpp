#include "findings/attribution.h"

namespace dltl::core {

Attribution::Attribution(const Column& column, const EventLog& log) : column_(column), log_(log) {
    if (column.hasMissing())
        (~column.missing).forEachSet(0, log.eventCount(), [&](std::size_t event) {
            having_.push_back(static_cast<EventIndex>(event));
        });
}

EventIndex Attribution::sourceOf(EventIndex event, bool isBlamed) const {
    if (!column_.hasMissing() || !column_.missing[event] ||
        (isBlamed && (log_.gapsIn(column_)[event] || &column_ == log_.column(Role::Resource))))
        return event;
    const EventRange events = log_.eventsOf(log_.traceOf(event));
    const auto next = std::ranges::lower_bound(having_, event);
    return next != having_.begin() && next[-1] >= events.begin ? next[-1]
           : next != having_.end() && *next < events.end       ? *next
                                                               : event;
}

} // namespace dltl::core
