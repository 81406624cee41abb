// The events that share a value, across cases: in the order of their times, and then of the file.
#pragma once

#include "base/job.h"
#include "log/event_log.h"

#include <span>
#include <vector>

namespace dltl::core {

/// Of one event: those with its value of `key`, or those of its case if that is null. Empty if it
/// lacks the value. It reads the whole log.
std::vector<EventIndex> groupOf(EventIndex event, const Column* key, const EventLog& log);

/// The same for a search, which meets each event once. The event itself stands for its copies.
std::vector<EventIndex> searchedGroupOf(EventIndex event, const Column* key, const EventLog& log);

struct Groups {
    std::vector<EventIndex> events; ///< Group after group.
    std::vector<EventIndex> starts; ///< Of each group, then the end of the last. None is empty.
};

/// The same for all of `among` at once, without those that lack a value. `alike` splits each group
/// further.
Groups groupsOf(const BitVector& among, const Column* key, std::span<const Column* const> alike,
                const EventLog& log, int threads, const Job& job);

} // namespace dltl::core
