// What is known of the process's activities, beyond the log at hand.
#pragma once

#include "log/event_log.h"

#include <set>

namespace dltl::core {

struct Activities {
    std::vector<std::string> known; ///< The user has said that they are no slips.
    /// No more events are awaited in a case that has one of them.
    std::vector<std::string> closing;
    /// In earlier logs: those that the rules name, and those that looked like them.
    std::set<std::string> seen;

    /// To those that are known.
    void add(const std::vector<std::string>& names);
    /// Notes that the log has this one, if it does.
    void see(const std::string& name, const EventLog& log);
    /// The names that are no slips, even if the log lacks them. One that was only seen is a slip
    /// again if the log has a new name like it, since it may have been respelt.
    std::vector<std::string> acceptedIn(const EventLog& log) const;

    bool operator==(const Activities&) const = default;
};

} // namespace dltl::core
