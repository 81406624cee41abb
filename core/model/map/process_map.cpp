#include "model/map/process_map.h"

#include "base/diagnostic.h"
#include "log/display.h"

#include <cmath>
#include <queue>
#include <unordered_map>
#include <utility>

namespace dltl::core {
namespace {

constexpr std::size_t firstActivity = ProcessMap::firstActivity;

/// Counts each trace once.
struct Counter : MapUsage {
    std::size_t lastTrace = ~std::size_t{0};
    std::vector<double> waits;

    void add(std::size_t trace, bool isMapped, std::optional<bool> verdict) {
        count += isMapped ? 1 : 0;
        if (std::exchange(lastTrace, trace) == trace)
            return;
        traces += isMapped ? 1 : 0;
        violating += verdict == false ? 1 : 0;
        satisfying += verdict == true ? 1 : 0;
    }
};

std::optional<double> medianOf(std::vector<double>& values) {
    if (values.empty())
        return std::nullopt;
    const auto upper = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::nth_element(values.begin(), upper, values.end());
    return values.size() % 2 == 1 ? *upper
                                  : (*upper + *std::max_element(values.begin(), upper)) / 2;
}

/// Until `finish`, an activity's node is its code after `firstActivity`.
class Miner {
public:
    Miner(const EventLog& log, const Column& activities, const BitVector* offending)
        : log_(log), activities_(activities), offending_(offending), time_(log.column(Role::Time)),
          nodes_(firstActivity + activities.values.size()) {}

    void addTrace(std::size_t trace, bool isMapped, std::optional<bool> verdict) {
        std::size_t from = ProcessMap::start;
        bool wasOffending = false;
        const auto goTo = [&](std::size_t to, bool isOffending) -> Counter& {
            nodes_[to].add(trace, isMapped, verdict);
            Counter& path = paths_[std::exchange(from, to) * nodes_.size() + to];
            path.add(trace, isMapped, verdict);
            nodes_[to].failures += isOffending ? 1 : 0;
            path.failures += std::exchange(wasOffending, isOffending) || isOffending ? 1 : 0;
            return path;
        };
        nodes_[from].add(trace, isMapped, verdict);
        Value before;
        for (EventIndex event = log_.eventsOf(trace).begin; event < log_.eventsOf(trace).end;
             ++event) {
            Counter& path =
                goTo(firstActivity + activities_.codes[event],
                     isMapped && verdict == false && offending_ != nullptr && (*offending_)[event]);
            const Value now = time_ != nullptr && isMapped ? time_->at(event) : Value();
            if (now.isNumber() && before.isNumber() && std::isfinite(now.real() - before.real()))
                path.waits.push_back(now.real() - before.real());
            before = now;
        }
        goTo(ProcessMap::end, false);
    }

    ProcessMap finish() {
        ProcessMap map{
            {{nodes_[ProcessMap::start], "(start)"}, {nodes_[ProcessMap::end], "(end)"}}};
        for (std::uint32_t code = 0; code < activities_.values.size(); ++code) {
            const bool isNamed = activities_.values[code].is(Value::Kind::Str);
            if (const Counter& counter = nodes_[firstActivity + code]; counter.count > 0)
                map.nodes.push_back({counter,
                                     isNamed ? textOf(activities_.values[code]) : "(no activity)",
                                     code, isNamed});
        }
        std::vector<bool> isFailing(nodes_.size());
        for (const auto& [key, counter] : paths_)
            if (counter.count > 0 && map.isFailing({counter}))
                isFailing[key / nodes_.size()] = isFailing[key % nodes_.size()] = true;
        map.failingCount = std::count(isFailing.begin() + firstActivity, isFailing.end(), true);
        std::ranges::sort(map.nodes.begin() + firstActivity, map.nodes.end(), {},
                          [&](const MapNode& it) {
                              return std::tuple(!isFailing[firstActivity + *it.code], ~it.count,
                                                std::string_view(it.name));
                          });

        std::vector<std::size_t> placeOf(nodes_.size());
        for (std::size_t i = 0; i < map.nodes.size(); ++i)
            placeOf[map.nodes[i].code ? firstActivity + *map.nodes[i].code : i] = i;
        for (auto& [key, counter] : paths_)
            if (counter.count > 0)
                map.paths.push_back({counter, placeOf[key / nodes_.size()],
                                     placeOf[key % nodes_.size()], medianOf(counter.waits)});
        std::ranges::sort(map.paths, [](const MapPath& a, const MapPath& b) {
            return std::tie(b.count, a.from, a.to) < std::tie(a.count, b.from, b.to);
        });
        return map;
    }

private:
    const EventLog& log_;
    const Column& activities_;
    const BitVector* offending_;
    const Column* time_;
    std::vector<Counter> nodes_;
    std::unordered_map<std::size_t, Counter> paths_;
};

/// Keeps the commonest paths that join each shown activity to the start, or to the end. It grows
/// from there, so that a loop of frequent steps is not left as an island, and it goes through
/// hidden activities only when no shown path leads further.
void keepConnections(const ProcessMap& map, bool isForward, std::vector<bool>& isKept,
                     MapExcerpt& excerpt) {
    const auto isShown = [&](std::size_t node) { return node < excerpt.nodeCount; };
    const auto near = [&](std::size_t i) {
        return isForward ? map.paths[i].from : map.paths[i].to;
    };
    const auto far = [&](std::size_t i) { return isForward ? map.paths[i].to : map.paths[i].from; };
    std::vector<std::vector<std::size_t>> pathsFrom(map.nodes.size());
    for (std::size_t i = 0; i < map.paths.size(); ++i)
        pathsFrom[near(i)].push_back(i);

    // For each node that is joined, the last shown one on the way to it, which may be itself.
    std::vector<std::optional<std::size_t>> lastShown(map.nodes.size());
    using Candidate = std::pair<bool, std::size_t>; // Whether the path is hidden, and its index.
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
    const auto reach = [&](std::size_t node, std::size_t from) {
        lastShown[node] = isShown(node) ? node : from;
        for (const std::size_t i : pathsFrom[node])
            candidates.emplace(!isShown(node) || !isShown(far(i)), i);
    };
    const std::size_t root = isForward ? ProcessMap::start : ProcessMap::end;
    reach(root, root);
    while (!candidates.empty()) {
        const auto [isHidden, i] = candidates.top();
        candidates.pop();
        if (lastShown[far(i)])
            continue;
        const std::size_t from = *lastShown[near(i)];
        reach(far(i), from);
        if (!isHidden)
            isKept[i] = true;
        else if (isShown(far(i)) && far(i) >= firstActivity)
            excerpt.detours.insert(isForward ? std::pair(from, far(i)) : std::pair(far(i), from));
    }
}

} // namespace

std::optional<double> ProcessMap::leaning(const MapUsage& usage) const {
    if (whole().violating == 0 || whole().satisfying == 0)
        return std::nullopt;
    return static_cast<double>(usage.violating) / static_cast<double>(whole().violating) -
           static_cast<double>(usage.satisfying) / static_cast<double>(whole().satisfying);
}

bool ProcessMap::isFailing(const MapPath& path) const {
    constexpr double clearLeaning = 0.1;
    return path.failures > 0 || leaning(path) >= clearLeaning;
}

ProcessMap mineMap(const EventLog& log, const BitVector& traces, const VerdictOf& verdictOf,
                   const Job& job, const BitVector* offending) {
    const Column* activities = activityColumn(log);
    if (activities == nullptr)
        throw Failure("the log has no activities to make a map of");
    Miner miner(log, *activities, offending);
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace) {
        job.throwIfCancelled();
        const std::optional<bool> verdict = verdictOf ? verdictOf(trace) : std::nullopt;
        if (traces[trace] || verdict.has_value())
            miner.addTrace(trace, traces[trace], verdict);
    }
    return miner.finish();
}

BitVector tracesThrough(const EventLog& log, const BitVector& traces, const ProcessMap& map,
                        std::size_t node, std::optional<std::size_t> next) {
    const std::vector<std::uint32_t>& codes = activityColumn(log)->codes;
    BitVector found(traces.size());
    traces.forEachSet(0, traces.size(), [&](std::size_t trace) {
        const std::int64_t first = log.eventsOf(trace).begin;
        const std::int64_t past = log.eventsOf(trace).end;
        const auto isAt = [&](std::size_t wanted, std::int64_t i) {
            return i < first   ? wanted == ProcessMap::start
                   : i >= past ? wanted == ProcessMap::end
                               : map.nodes[wanted].code == codes[i];
        };
        for (std::int64_t i = first - 1; i <= past && !found[trace]; ++i)
            if (isAt(node, i) && (!next || isAt(*next, i + 1)))
                found.set(trace);
    });
    return found;
}

MapExcerpt excerptOf(const ProcessMap& map, std::size_t activities, std::size_t sparePaths) {
    MapExcerpt excerpt{firstActivity + std::min(activities, map.nodes.size() - firstActivity)};
    std::vector<bool> isKept(map.paths.size());
    keepConnections(map, true, isKept, excerpt);
    keepConnections(map, false, isKept, excerpt);
    for (std::size_t i = 0; i < map.paths.size(); ++i)
        if (std::max(map.paths[i].from, map.paths[i].to) < excerpt.nodeCount &&
            (isKept[i] || map.isFailing(map.paths[i]) || excerpt.spareCount++ < sparePaths))
            excerpt.paths.push_back(i);
    return excerpt;
}

} // namespace dltl::core
