// Where a log came from, and which of its columns play the standard parts.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "log/object_columns.h"

namespace dltl::core {

enum class LogFormat { Mod, Xes, Table, Ocel, Synthea };

enum class Role { Case, Activity, Time, Resource, Lifecycle, Start };

struct RoleNames {
    Role role;
    std::string_view alias;        ///< In formulas and messages.
    std::string_view standardName; ///< In XES.
};

inline constexpr auto roleNames = std::to_array<RoleNames>({
    {Role::Case, "case", "case:concept:name"},
    {Role::Activity, "activity", "concept:name"},
    {Role::Time, "time", "time:timestamp"},
    {Role::Resource, "resource", "org:resource"},
    {Role::Lifecycle, "lifecycle", "lifecycle:transition"},
    {Role::Start, "start", "start_timestamp"},
});

inline std::string standardNameOf(Role role) {
    return std::string(roleNames[static_cast<std::size_t>(role)].standardName);
}

/// `roles` is as in `Origin`.
inline bool columnHasRole(std::string_view name, Role role,
                          const std::map<Role, std::string>& roles) {
    const auto found = roles.find(role);
    return found != roles.end() && found->second == name;
}

/// What the columns of trace attributes start with.
inline constexpr std::string_view casePrefix = "case:";

class EventLog;
struct XesHeader;

/// How far the order of each case's events follows from their times.
struct Ordering {
    bool isByTime = false;       ///< Times never go backwards, but for a bare day among them.
    bool leavesTiesOpen = false; ///< Events with the same time may have come in any order.
    bool hasTies = false;
};

struct Origin {
    std::string path;
    LogFormat format = LogFormat::Mod;
    std::map<Role, std::string> roles; ///< The names of attributes.
    std::shared_ptr<const XesHeader> xesHeader;
    std::optional<double> asOf;            ///< The as-of time, if the user gave it.
    std::vector<std::string> otherFiles;   ///< Further files of events, and the case table.
    std::shared_ptr<const EventLog> uncut; ///< With the events after that time, if there are any.
    Ordering ordering;
    std::string zoneName; ///< If the user or a frame named one.
    std::string
        firstAmongTies; ///< An atom whose events are known to come before others of their time.
    ObjectColumns objects;
};

} // namespace dltl::core
