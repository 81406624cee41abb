#include "discovery/usual_settings.h"

#include "base/text.h"
#include "log/display.h"
#include "table/dates/dates.h"

#include <numeric>
#include <utility>

namespace dltl::core {
namespace {

constexpr std::int32_t halfHour = 1'800;

/// The longest stretch of a cycle at which `isQuiet` holds: where it starts, and its length.
std::pair<std::size_t, std::size_t> longestLull(std::size_t size, const auto& isQuiet) {
    std::pair<std::size_t, std::size_t> longest;
    for (std::size_t start = 0; start < size; ++start) {
        std::size_t length = 0;
        while (length < size && isQuiet((start + length) % size))
            ++length;
        longest = length > longest.second ? std::pair(start, length) : longest;
    }
    return longest;
}

std::size_t eventsOfDay(const DayProfile& day) {
    return std::reduce(day.begin(), day.end());
}

/// The activities that nearly always have at most so many events after them, and more before. If
/// that is more than none, they must rule one another out, or a last but one would count too.
UsualEndings endingsWithin(std::size_t mostAfter, const EventLog& log, const BitVector& cases) {
    const Column& activities = *activityColumn(log);
    std::vector<std::vector<std::uint32_t>> ending(activities.values.size()); // The traces.
    std::vector<std::size_t> having(ending.size());
    std::vector<std::size_t> lastSeen(ending.size(), SIZE_MAX);
    cases.forEachSet(0, cases.size(), [&](std::size_t trace) {
        const EventRange events = log.eventsOf(trace);
        for (EventIndex event = events.end; event-- > events.begin;) {
            const std::uint32_t code = activities.codes[event];
            if (std::exchange(lastSeen[code], trace) == trace)
                continue;
            ++having[code];
            if (const std::size_t after = events.end - 1 - event;
                after <= mostAfter && after < event - events.begin)
                ending[code].push_back(static_cast<std::uint32_t>(trace));
        }
    });
    std::vector<std::uint32_t> codes(ending.size());
    std::iota(codes.begin(), codes.end(), 0);
    std::ranges::stable_sort(codes, std::greater(),
                             [&](std::uint32_t it) { return ending[it].size(); });
    UsualEndings found{.closed = {0, cases.count()}};
    BitVector closed(cases.size());
    for (const std::uint32_t code : codes) {
        const std::size_t count = ending[code].size();
        const auto known = static_cast<std::size_t>(
            std::ranges::count_if(ending[code], [&](std::uint32_t it) { return closed[it]; }));
        if (10 * count < 9 * having[code] || 100 * count < found.closed.whole || count < 2 ||
            10 * known > count || !activities.values[code].is(Value::Kind::Str))
            continue;
        found.activities.emplace_back(activities.values[code].text());
        for (const std::uint32_t trace : ending[code])
            closed.set(trace);
    }
    found.closed.part = closed.count();
    return found;
}

} // namespace

std::optional<UsualEndings> usualEndings(const EventLog& log, const BitVector& cases) {
    constexpr std::size_t longestAftermath = 4;
    if (activityColumn(log) == nullptr)
        return std::nullopt;
    for (const std::size_t after : {std::size_t{0}, longestAftermath})
        if (UsualEndings found = endingsWithin(after, log, cases);
            found.closed.share() >= 0.7 && (after == 0 || found.activities.size() > 1))
            return found;
    return std::nullopt;
}

std::size_t halfHourOf(Moment time) {
    return std::min(static_cast<std::size_t>((time.clock() - time.date()) / halfHour),
                    DayProfile().size() - 1);
}

std::optional<Shift> busyHoursOf(const DayProfile& profile) {
    constexpr std::size_t shortestNight = 12;
    constexpr std::size_t shortestDay = 8;
    DayProfile sorted = profile;
    std::ranges::sort(sorted, std::greater());
    const std::size_t busiest = sorted[2]; // The top two may be a nightly job.
    auto [start, length] = longestLull(profile.size(), [&](std::size_t it) {
        // A job that runs for an hour in the night does not end the night.
        return std::ranges::count_if(std::array{0U, 1U, 2U, 3U, 4U}, [&](std::size_t step) {
                   return 4 * profile[(it + profile.size() + step - 2) % profile.size()] <= busiest;
               }) > 2;
    });
    // A slow start and end belong to the day, but a burst in the night does not.
    const auto isAwake = [&](std::size_t it) {
        return 12 * profile[it % profile.size()] > busiest;
    };
    for (; length > 0 && isAwake(start); --length)
        ++start;
    while (length > 0 && isAwake(start + length - 1))
        --length;
    if (length < shortestNight || profile.size() - length < shortestDay)
        return std::nullopt;
    const auto begin = static_cast<std::int32_t>((start + length) % profile.size()) * halfHour;
    return Shift{begin, begin + static_cast<std::int32_t>(profile.size() - length) * halfHour};
}

std::string clockText(std::int32_t seconds) {
    const std::int32_t minutes =
        (seconds > secondsPerDay ? seconds - std::int32_t{secondsPerDay} : seconds) / 60;
    return concat(minutes / 600, minutes / 60 % 10, ':', minutes % 60 / 10, minutes % 10);
}

std::optional<UsualHours> usualHours(const EventLog& log, const BitVector& cases) {
    constexpr std::size_t fewestEvents = 200;
    constexpr double shortestPeriod = 14 * secondsPerDay;
    const Column* time = log.column(Role::Time);
    if (time == nullptr || !time->holdsDates())
        return std::nullopt;
    std::array<DayProfile, 7> week{};
    DayProfile anyDay{};
    double first = HUGE_VAL;
    double last = -HUGE_VAL;
    cases.forEachSet(0, cases.size(), [&](std::size_t trace) {
        for (EventIndex event = log.eventsOf(trace).begin; event < log.eventsOf(trace).end;
             ++event) {
            if (const std::optional<Moment> at = time->momentAt(event); at && !at->isMidnight()) {
                ++week[static_cast<std::size_t>(at->weekday())][halfHourOf(*at)];
                ++anyDay[halfHourOf(*at)];
                first = std::min(first, at->instant);
                last = std::max(last, at->instant);
            }
        }
    });
    const std::optional<Shift> hours = busyHoursOf(anyDay);
    if (!hours || eventsOfDay(anyDay) < fewestEvents || last - first < shortestPeriod)
        return std::nullopt;
    const std::size_t busiest = eventsOfDay(std::ranges::max(week, {}, eventsOfDay));
    const auto [weekend, daysOff] = longestLull(
        week.size(), [&](std::size_t day) { return 5 * eventsOfDay(week[day]) < busiest; });
    const std::size_t firstDay = (weekend + daysOff) % week.size();
    const std::size_t dayCount = week.size() - daysOff;
    UsualHours found{
        concat(weekdayName(firstDay),
               dayCount > 1 ? concat(" to ", weekdayName((firstDay + dayCount - 1) % week.size()))
                            : "",
               ' ', clockText(hours->begin), " to ", clockText(hours->end)),
        {0, eventsOfDay(anyDay)}};
    for (std::size_t day = firstDay; day < firstDay + dayCount; ++day)
        for (std::size_t half = hours->begin / halfHour;
             half < static_cast<std::size_t>(hours->end / halfHour); ++half)
            found.inside.part +=
                week[(day + half / anyDay.size()) % week.size()][half % anyDay.size()];
    return found.inside.share() >= 0.9 ? std::optional(found) : std::nullopt;
}

} // namespace dltl::core
