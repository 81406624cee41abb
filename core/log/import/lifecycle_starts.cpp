#include "log/import/lifecycle_starts.h"

#include "base/ranges.h"
#include "log/import/assembly.h"
#include "log/transitions.h"

#include <deque>

namespace dltl::core {
namespace {

struct WorkEvent {
    std::uint32_t caseCode;
    std::uint64_t activity;
    std::uint64_t instance;
    double instant;
    EventIndex row;
    Transition transition;

    auto work() const { return std::tie(caseCode, activity, instance); }
};

/// Calls `pair` with the rows of each start and its completion, for one activity in one case.
template <typename Pair>
void pairWork(std::span<WorkEvent> events, const Column* resource, const Pair& pair) {
    // Where starts and ends are as many, they end in the order in which they began.
    const bool isBalanced =
        2 * std::ranges::count(events, Transition::Start, &WorkEvent::transition) ==
        std::ssize(events);
    std::deque<WorkEvent> open;
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (isBalanced && open.empty() && i + 1 < events.size() &&
            events[i + 1].transition == Transition::Start &&
            events[i + 1].instant == events[i].instant)
            std::swap(events[i], events[i + 1]); // A tie, in a file that has the newest first.
        const WorkEvent& event = events[i];
        if (event.transition == Transition::Start) {
            open.push_back(event);
            continue;
        }
        if (open.empty())
            continue;
        constexpr std::ptrdiff_t mostSearched = 64;
        const auto end = open.begin() + std::min(mostSearched, std::ssize(open));
        const auto isOwn = [&](const WorkEvent& it) {
            return resource != nullptr && resource->keyAt(it.row) == resource->keyAt(event.row);
        };
        const bool hasOwn = std::count_if(open.begin(), end, isOwn) == 1;
        if (!hasOwn && !isBalanced && open.front().instant != open.back().instant) {
            open.clear(); // Any of them could be its start.
            continue;
        }
        const auto start = hasOwn ? std::find_if(open.begin(), end, isOwn) : open.begin();
        if (event.transition == Transition::Completion)
            pair(start->row, event.row);
        open.erase(start);
    }
}

} // namespace

std::optional<Column> startsOfPairs(const std::vector<Column>& columns, const PairedColumns& paired,
                                    const std::function<std::uint32_t(EventIndex)>& caseOfRow) {
    if (paired.lifecycle == nullptr || paired.time == nullptr || !paired.time->holdsDates() ||
        findColumn(columns, "start") != nullptr ||
        findColumn(columns, standardNameOf(Role::Start)) != nullptr)
        return std::nullopt;
    const std::vector<Transition> transitions = transformed(paired.lifecycle->values, transitionOf);
    if (std::ranges::count(transitions, Transition::Start) == 0)
        return std::nullopt;
    const Column* instance = findColumn(columns, "concept:instance");
    const std::size_t rowCount = paired.lifecycle->codes.size();
    std::vector<WorkEvent> events;
    for (EventIndex row = 0; row < rowCount; ++row) {
        const Transition transition = transitions[paired.lifecycle->codes[row]];
        if (const std::optional<Moment> time = paired.time->momentAt(row);
            time && transition != Transition::Other && transition != Transition::Unknown)
            events.push_back({caseOfRow(row), paired.activity->keyAt(row),
                              instance != nullptr ? instance->keyAt(row) : 0, time->instant, row,
                              transition});
    }
    std::ranges::sort(events, {}, [](const WorkEvent& it) {
        return std::tuple_cat(it.work(), std::tie(it.instant, it.row));
    });

    Column starts{standardNameOf(Role::Start), ColumnType::Date, std::vector<double>(rowCount)};
    starts.missing = BitVector(rowCount, true);
    starts.isDerived = starts.isOfEvents = true;
    starts.holdsOnlyDays = paired.time->holdsOnlyDays;
    starts.zone = paired.time->zone;
    bool hasPair = false;
    const auto pair = [&](EventIndex start, EventIndex row) {
        const Moment time = paired.time->momentAt(start).value_or(Moment());
        starts.numbers[row] = time.instant;
        starts.offsets.set(row, time.offset, rowCount);
        starts.missing.assign(row, row + 1, false);
        hasPair = hasPair || start != row;
    };
    for (auto begin = events.begin(), end = begin; begin != events.end(); begin = end) {
        for (; end != events.end() && end->work() == begin->work(); ++end)
            if (end->transition == Transition::Start)
                pair(end->row, end->row);
        if (end - begin > 1)
            pairWork({begin, end}, paired.resource, pair);
    }
    return hasPair ? std::optional(std::move(starts)) : std::nullopt;
}

} // namespace dltl::core
