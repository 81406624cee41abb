// The directly-follows graph of some traces.
#pragma once

#include "base/job.h"
#include "log/event_log.h"

#include <functional>
#include <set>

namespace dltl::core {

/// How much an activity or a path is used.
struct MapUsage {
    std::size_t count = 0; ///< How often, in the traces of the map.
    std::size_t traces = 0;
    /// The traces that have it among all those with that verdict, whether in the map or not. So
    /// a map of the violating traces still has the others to compare with.
    std::size_t violating = 0;
    std::size_t satisfying = 0;
    std::size_t failures = 0; ///< Offending events: at a node, or at either end of a path.
};

struct MapNode : MapUsage {
    std::string name;                  ///< Of the activity; "(start)" or the like for no activity.
    std::optional<std::uint32_t> code; ///< In the column of activities.
    bool isActivity = false;
};

struct MapPath : MapUsage {
    std::size_t from = 0;
    std::size_t to = 0;
    std::optional<double> medianWait; ///< In seconds, where both events have a time.
};

struct ProcessMap {
    static constexpr std::size_t start = 0;
    static constexpr std::size_t end = 1;
    static constexpr std::size_t firstActivity = 2;

    std::vector<MapNode>
        nodes; ///< The start, the end, the failing ones, and then the commonest first.
    std::vector<MapPath> paths;   ///< The commonest first.
    std::size_t failingCount = 0; ///< Of the activities on a failing path.

    /// Of the traces as a whole.
    const MapUsage& whole() const { return nodes[start]; }

    /// The share of the violating traces that go there, less that of the satisfying ones. Nothing
    /// unless there are both.
    std::optional<double> leaning(const MapUsage& usage) const;
    /// Whether it touches an offending event, or leans clearly to the violating traces.
    bool isFailing(const MapPath& path) const;
};

/// Whether a trace satisfies the rule; nothing if it is not to be compared.
using VerdictOf = std::function<std::optional<bool>(std::size_t trace)>;

/// `traces` has a bit for each trace, and `verdictOf` may be empty. Throws Cancelled, or a Failure
/// if the log has no activities. `offending` has the events that break the rule.
ProcessMap mineMap(const EventLog& log, const BitVector& traces, const VerdictOf& verdictOf,
                   const Job& job, const BitVector* offending = nullptr);

/// Those of `traces` in which the node occurs or, given a `next`, is directly followed by that.
BitVector tracesThrough(const EventLog& log, const BitVector& traces, const ProcessMap& map,
                        std::size_t node, std::optional<std::size_t> next = {});

/// What is drawn of a map.
struct MapExcerpt {
    std::size_t nodeCount = 0;      ///< The first so many.
    std::vector<std::size_t> paths; ///< In their order.
    std::size_t spareCount = 0;     ///< The paths between those nodes that could be left out.
    /// From one shown node to another through hidden ones, where no shown path joins an activity to
    /// the start or to the end.
    std::set<std::pair<std::size_t, std::size_t>> detours;
};

/// The first activities, each with its commonest way in and out, all failing paths between them,
/// and so many more of the commonest. By these and the detours, each activity is reached from
/// the start and reaches the end.
MapExcerpt excerptOf(const ProcessMap& map, std::size_t activities, std::size_t sparePaths);

} // namespace dltl::core
