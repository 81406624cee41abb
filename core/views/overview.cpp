#include "views/overview.h"

#include "log/display.h"

#include <numeric>

namespace dltl::core {
namespace {

/// Returns the time on the clock at which each case starts.
std::vector<double> summariseTimes(LogOverview& summary, const EventLog& log,
                                   const LogProfile& profile, const BitVector& cases,
                                   const Job& job) {
    std::vector<double> starts(log.traceCount(), std::numeric_limits<double>::quiet_NaN());
    const Column* time = log.column(Role::Time);
    if (time == nullptr)
        return starts;
    Measures lengths;
    std::vector<double> ends;
    cases.forEachSet(0, cases.size(), [&](std::size_t trace) {
        job.throwIfCancelled();
        const auto [first, last] = profile.times[trace];
        if (profile.times[trace].empty())
            return;
        lengths.all.push_back(
            {log.eventsOf(trace).begin, Outcome::NotApplicable, last.instant - first.instant});
        if (time->holdsDates())
            ends.insert(ends.end(), {starts[trace] = first.clock(), last.clock()});
    });
    if (lengths.all.empty())
        return starts;

    const auto middle = lengths.all.begin() + std::ssize(lengths.all) / 2;
    std::ranges::nth_element(lengths.all, middle, {}, &Measured::value);
    summary.medianSeconds =
        lengths.all.size() % 2 == 1
            ? middle->value
            : (middle->value +
               std::ranges::max_element(lengths.all.begin(), middle, {}, &Measured::value)->value) /
                  2;
    summary.durationUnit = scaleToUnit(lengths.all);
    lengths.title = headingOf(summary.durationUnit) + " from a case's first event to its last";
    summary.durations = distributionOf(std::move(lengths), log);
    if (const auto range = usualRange(ends)) {
        summary.firstDay = readableDate({range->first}, false);
        summary.lastDay = readableDate({range->second}, false);
    }

    const Bands periods = periodsOf(starts);
    summary.starts.period = periods.period;
    for (const std::string& label : periods.labels)
        summary.starts.groups.push_back({label});
    for (std::uint32_t trace = 0; trace < starts.size(); ++trace) {
        if (const std::optional<std::size_t> period = periods.find(starts[trace])) {
            summary.starts.groups[*period].traces.push_back(trace);
            summary.starts.groups[*period].tally.add(Outcome::NotApplicable);
        }
    }
    return starts;
}

void summarisePaths(LogOverview& summary, const LogProfile& profile, const BitVector& cases) {
    constexpr std::size_t mostPaths = 12;
    std::vector<std::size_t> counts(profile.variantCount);
    cases.forEachSet(0, cases.size(), [&](std::size_t trace) {
        summary.variantCount += ++counts[profile.variants[trace]] == 1 ? 1 : 0;
    });
    std::vector<std::uint32_t> order(counts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t it) { return counts[it]; });
    order.resize(std::min(summary.variantCount, mostPaths));
    summary.paths.resize(order.size());
    cases.forEachSet(0, cases.size(), [&](std::size_t trace) {
        if (const auto found = std::ranges::find(order, profile.variants[trace]);
            found != order.end())
            summary.paths[found - order.begin()].traces.push_back(
                static_cast<std::uint32_t>(trace));
    });
}

} // namespace

LogOverview overviewOf(const EventLog& log, const LogProfile& profile, const BitVector& cases,
                       const Job& job) {
    LogOverview summary{.caseCount = cases.count()};
    const Column* activities = activityColumn(log);
    BitVector seen(profile.activities.size());
    cases.forEachSet(0, cases.size(), [&](std::size_t trace) {
        summary.eventCount += log.eventsOf(trace).size();
        for (EventIndex event = log.eventsOf(trace).begin;
             activities != nullptr && event < log.eventsOf(trace).end; ++event)
            seen.set(activities->codes[event]);
    });
    summary.activityCount = seen.count();
    summarisePaths(summary, profile, cases);
    summary.oddities =
        odditiesOf(log, profile, cases, summariseTimes(summary, log, profile, cases, job));
    return summary;
}

} // namespace dltl::core
