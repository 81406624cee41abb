#include "log/groups.h"

#include "base/hash_index.h"
#include "base/parallel.h"
#include "log/shared_events.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace dltl::core {
namespace {

using GroupNumber = std::uint32_t;

/// An event with no time has that of the one before it in its case.
class SortingTimes {
public:
    explicit SortingTimes(const EventLog& log)
        : log_(log), time_(log.column(Role::Time)),
          isPlain_(time_ != nullptr && time_->type == ColumnType::Date && !time_->hasMissing()) {}

    /// Quickest for events that ascend.
    double of(EventIndex event) {
        if (isPlain_)
            return time_->numbers[event];
        double found = -std::numeric_limits<double>::infinity();
        for (EventIndex at = event; time_ != nullptr; --at) {
            const Value own = at == known_ ? Value::ofFloat(knownTime_) : time_->at(at);
            const bool isTime = own.isNumber() && !std::isnan(own.real());
            found = isTime ? own.real() : found;
            if (isTime || log_.firstEvents()[at])
                break;
        }
        known_ = event;
        return knownTime_ = found;
    }

private:
    const EventLog& log_;
    const Column* time_;
    bool isPlain_;
    EventIndex known_ = ~EventIndex{0};
    double knownTime_ = 0;
};

struct TimedEvent {
    double time;
    EventIndex event;
};

class InGroupOrder {
public:
    explicit InGroupOrder(const EventLog& log) : places_(log.placesInFile().data()) {}

    bool operator()(TimedEvent a, TimedEvent b) const {
        return a.time != b.time
                   ? a.time < b.time
                   : std::pair(places_[a.event], a.event) < std::pair(places_[b.event], b.event);
    }

private:
    const EventIndex* places_;
};

/// Deals the events into as many periods as there are of them, which leaves little to sort.
void sortGroup(std::span<TimedEvent> group, InGroupOrder isBefore, std::vector<TimedEvent>& spare,
               std::vector<std::uint32_t>& ends) {
    constexpr std::size_t few = 12;
    const auto insertEach = [&](std::span<TimedEvent> events) {
        for (std::size_t i = 1; i < events.size(); ++i)
            for (std::size_t at = i; at > 0 && isBefore(events[at], events[at - 1]); --at)
                std::swap(events[at], events[at - 1]);
    };
    if (group.size() <= few)
        return insertEach(group);
    double first = group[0].time;
    double last = first;
    for (const TimedEvent each : group) {
        first = std::min(first, each.time);
        last = std::max(last, each.time);
    }
    const double scale = static_cast<double>(group.size() - 1) / (last - first);
    if (!std::isnormal(scale))
        return std::sort(group.begin(), group.end(), isBefore);
    const auto periodOf = [&](TimedEvent it) {
        return static_cast<std::uint32_t>((it.time - first) * scale);
    };
    spare.assign(group.begin(), group.end());
    ends.assign(group.size(), 0);
    std::uint32_t fullest = 0;
    for (const TimedEvent each : spare)
        fullest = std::max(fullest, ++ends[periodOf(each)]);
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
    for (const TimedEvent each : spare)
        group[ends[periodOf(each)]++] = each;
    if (fullest <= few)
        return insertEach(group);
    std::uint32_t begin = 0;
    for (const std::uint32_t end : ends)
        std::sort(group.begin() + std::exchange(begin, end), group.begin() + end, isBefore);
}

/// Numbers the events anew, so that those with one number also have one value. Returns how many
/// numbers there are.
std::size_t splitBy(const Column& column, const std::vector<EventIndex>& events,
                    std::vector<GroupNumber>& numbers, const Job& job) {
    HashIndex index;
    std::vector<std::pair<GroupNumber, std::uint64_t>> keys;
    for (std::size_t i = 0; i < events.size(); ++i) {
        job.throwIfCancelled();
        const std::pair key(numbers[i], column.keyAt(events[i]));
        const std::uint64_t mixed =
            ((key.second ^ key.second >> 32) * 0x9E3779B97F4A7C15 + key.first) * 0xD6E8FEB86659FD93;
        numbers[i] = index.findOrAdd(
            static_cast<std::uint32_t>(mixed >> 32),
            [&](GroupNumber it) { return keys[it] == key; },
            [&] {
                keys.push_back(key);
                return static_cast<GroupNumber>(keys.size() - 1);
            });
    }
    return keys.size();
}

void sortGroups(std::span<TimedEvent> all, Groups& groups, const EventLog& log, int threads,
                const Job& job) {
    constexpr std::size_t eventsInPart = 16'384;
    const InGroupOrder isBefore(log);
    parallelFor(threads, all.size() / eventsInPart + 1, [&](std::size_t part) {
        job.throwIfCancelled();
        std::vector<TimedEvent> spare;
        std::vector<std::uint32_t> ends;
        for (auto start = std::ranges::lower_bound(groups.starts, part * eventsInPart);
             *start < std::min(all.size(), (part + 1) * eventsInPart); ++start) {
            const std::span group = all.subspan(*start, start[1] - *start);
            sortGroup(group, isBefore, spare, ends);
            std::ranges::transform(group, groups.events.begin() + *start, &TimedEvent::event);
        }
    });
}

} // namespace

std::vector<EventIndex> groupOf(EventIndex event, const Column* key, const EventLog& log) {
    const EventRange own = log.eventsOf(log.traceOf(event));
    std::vector<EventIndex> events(key == nullptr ? own.size() : 0);
    std::iota(events.begin(), events.end(), own.begin);
    if (key == nullptr || key->keyAt(event) == noCell)
        return events;
    SortingTimes times(log);
    std::vector<TimedEvent> timed;
    for (EventIndex other = 0; other < log.eventCount(); ++other)
        if (key->keyAt(other) == key->keyAt(event))
            timed.push_back({times.of(other), other});
    std::ranges::sort(timed, InGroupOrder(log));
    for (const TimedEvent each : timed)
        events.push_back(each.event);
    return events;
}

std::vector<EventIndex> searchedGroupOf(EventIndex event, const Column* key, const EventLog& log) {
    std::vector<EventIndex> events = groupOf(event, key, log);
    if (key != nullptr) {
        const EventCopies& copies = EventCopies::inGroupsOf(*key, log);
        std::erase_if(events, [&](EventIndex it) { return copies.firstOf(it) != it; });
        std::ranges::replace(events, copies.firstOf(event), event);
    }
    return events;
}

Groups groupsOf(const BitVector& among, const Column* key, std::span<const Column* const> alike,
                const EventLog& log, int threads, const Job& job) {
    std::vector<const Column*> splitting(alike.begin(), alike.end());
    BitVector kept = key != nullptr && key->hasMissing() ? among - key->missing : among;
    for (const Column* column : alike)
        if (column->hasMissing())
            kept -= column->missing;
    std::vector<EventIndex> events(kept.count());
    EventIndex* next = events.data();
    kept.forEachSet(0, kept.size(),
                    [&](std::size_t event) { *next++ = static_cast<EventIndex>(event); });

    std::vector<GroupNumber> numbers(events.size());
    std::size_t count = key == nullptr ? log.traceCount() : key->values.size();
    if (key != nullptr && !key->isCoded())
        splitting.push_back(key);
    else
        std::ranges::transform(events, numbers.begin(), [&](EventIndex event) {
            return key != nullptr ? key->codes[event]
                                  : static_cast<GroupNumber>(log.traceOf(event));
        });
    for (const Column* column : splitting)
        count = splitBy(*column, events, numbers, job);

    std::vector<EventIndex> places(count);
    for (const GroupNumber number : numbers)
        ++places[number];
    Groups groups{.starts = {0}};
    for (EventIndex& place : places)
        if (const EventIndex size = std::exchange(place, groups.starts.back()); size > 0)
            groups.starts.push_back(place + size);
    if (key == nullptr) {
        groups.events.resize(events.size());
        for (std::size_t i = 0; i < events.size(); ++i)
            groups.events[places[numbers[i]]++] = events[i];
        return groups;
    }
    SortingTimes times(log);
    const auto timed = std::make_unique_for_overwrite<TimedEvent[]>(events.size());
    for (std::size_t i = 0; i < events.size(); ++i)
        timed[places[numbers[i]]++] = {times.of(events[i]), events[i]};
    groups.events = std::move(events);
    sortGroups({timed.get(), groups.events.size()}, groups, log, threads, job);
    return groups;
}

} // namespace dltl::core
