// Which of a log's columns a view of events shows, and in what order.
#pragma once

#include "analysis/result.h"

namespace dltl::core {

struct EventColumns {
    /// What explains a verdict: the event, who did it, and the attributes that were read.
    std::vector<const Column*> leading;
    std::vector<const Column*> others; ///< The time first, and the case last.
};

/// `result` may be null.
EventColumns eventColumnsOf(const EventLog& log, const Result* result);

/// All that describe the event; those in which it has no value come last.
std::vector<const Column*> columnsOfDetails(const EventLog& log, EventIndex event);

/// The attributes that it has, other than its case, activity and time.
std::vector<const Column*> furtherAttributesAt(const EventLog& log, EventIndex event);

} // namespace dltl::core
