#include "report/breakdown.h"

#include "base/number_text.h"
#include "base/string_pool.h"
#include "base/text.h"
#include "log/display.h"
#include "report/bands.h"
#include "report/log_profile.h"

#include <cmath>
#include <limits>
#include <utility>

namespace dltl::core {
namespace {

void addTrace(TraceGroup& group, std::size_t trace, const Outcomes& outcomes) {
    if (!outcomes.covers(trace) || (!group.traces.empty() && group.traces.back() == trace))
        return;
    group.traces.push_back(static_cast<std::uint32_t>(trace));
    group.tally.add(outcomes.of(trace));
}

/// Calls `add(event)`, which says whether the event has a value; returns the traces with none.
template <typename Add>
TraceGroup visitEvents(const Outcomes& outcomes, const Job& job, const Add& add) {
    TraceGroup rest{"(no value)"};
    for (std::size_t trace = 0; trace < outcomes.log().traceCount(); ++trace) {
        job.throwIfCancelled();
        bool hasValue = false;
        const EventRange events = outcomes.log().eventsOf(trace);
        for (EventIndex event = events.begin; event < events.end; ++event)
            hasValue = add(event) || hasValue;
        if (!hasValue)
            addTrace(rest, trace, outcomes);
    }
    return rest;
}

/// `numberAt` gives NaN for an event that has no number, or whose number does not count.
template <typename NumberAt>
Breakdown byBand(const Outcomes& outcomes, bool holdsDates, const Job& job,
                 const NumberAt& numberAt) {
    const EventLog& log = outcomes.log();
    std::vector<double> numbers;
    for (EventIndex event = 0; event < log.eventCount(); ++event)
        numbers.push_back(outcomes.covers(log.traceOf(event))
                              ? numberAt(event)
                              : std::numeric_limits<double>::quiet_NaN());
    const Bands bands = holdsDates ? periodsOf(numbers) : bandsOf(numbers);

    Breakdown breakdown;
    for (const std::string& label : bands.labels)
        breakdown.groups.push_back({label});
    TraceGroup rest = visitEvents(outcomes, job, [&](EventIndex event) {
        const std::optional<std::size_t> band = bands.find(numbers[event]);
        if (band)
            addTrace(breakdown.groups[*band], log.traceOf(event), outcomes);
        return band.has_value();
    });
    if (!rest.traces.empty())
        breakdown.groups.push_back(std::move(rest));
    return breakdown;
}

Breakdown byValue(const Outcomes& outcomes, const Column& column, const Job& job) {
    // One value may have several codes: a set, say, whose items the file lists in another order.
    StringPool labels;
    std::vector<std::uint32_t> groupOfCode;
    for (const Value value : column.values) {
        job.throwIfCancelled();
        groupOfCode.push_back(labels.intern(valueText(column, value)));
    }
    std::vector<TraceGroup> groups(labels.size());
    TraceGroup rest = visitEvents(outcomes, job, [&](EventIndex event) {
        const bool hasValue = !column.at(event).is(Value::Kind::None);
        if (hasValue)
            addTrace(groups[groupOfCode[column.codes[event]]], outcomes.log().traceOf(event),
                     outcomes);
        return hasValue;
    });

    std::vector<std::size_t> order;
    for (std::size_t group = 0; group < groups.size(); ++group)
        if (!groups[group].traces.empty())
            order.push_back(group);
    const std::size_t kept = std::min(order.size(), mostGroups);
    std::partial_sort(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(kept), order.end(),
                      [&](std::size_t a, std::size_t b) {
                          return groups[a].traces.size() != groups[b].traces.size()
                                     ? groups[a].traces.size() > groups[b].traces.size()
                                     : sortsNaturallyBefore(labels[a], labels[b]);
                      });

    Breakdown breakdown;
    for (const std::size_t group : std::span(order).first(kept)) {
        groups[group].label = labels[group].empty() ? "(empty)" : labels[group];
        breakdown.groups.push_back(std::move(groups[group]));
    }
    if (!rest.traces.empty())
        breakdown.groups.push_back(std::move(rest));
    if (kept < order.size())
        breakdown.note = concat("The ", kept, " commonest of ", grouped(order.size()), " values. ");
    return breakdown;
}

/// Of a date, the time on the clock.
double numberOf(const Column& column, EventIndex event) {
    if (const std::optional<Moment> date = column.momentAt(event))
        return date->clock();
    const Value value = column.at(event);
    return value.isNumber() ? value.real() : std::numeric_limits<double>::quiet_NaN();
}

} // namespace

Breakdown byShare(const Outcomes& outcomes) {
    constexpr std::size_t bandCount = 10;
    Breakdown breakdown{.note =
                            "Traces by the share of their events at which the formula is true."};
    for (std::size_t band = 0; band < bandCount; ++band)
        breakdown.groups.push_back({concat(band * 10, "–", band * 10 + 9, '%')});
    breakdown.groups.push_back({"100%"});
    for (std::size_t trace = 0; trace < outcomes.log().traceCount(); ++trace)
        addTrace(breakdown.groups[bandCount * outcomes.trueEventCount(trace) /
                                  outcomes.log().eventsOf(trace).size()],
                 trace, outcomes);
    return breakdown;
}

Breakdown byAttribute(const Outcomes& outcomes, const Column& column, const Job& job) {
    Breakdown breakdown = column.isCoded() && !column.holdsDates()
                              ? byValue(outcomes, column, job)
                              : byBand(outcomes, column.holdsDates(), job,
                                       [&](EventIndex event) { return numberOf(column, event); });
    breakdown.note.insert(0, concat("By ", column.name, ". "));
    BitVector seen(outcomes.log().traceCount());
    std::size_t memberships = 0;
    for (const TraceGroup& group : breakdown.groups) {
        memberships += group.traces.size();
        for (const std::uint32_t trace : group.traces)
            seen.set(trace);
    }
    if (memberships > seen.count())
        breakdown.note += "A trace counts once for each value that its events have.";
    return breakdown;
}

Breakdown overTime(const Outcomes& outcomes, const Job& job) {
    const EventLog& log = outcomes.log();
    const Column* time = log.column(Role::Time);
    if (time == nullptr || !time->holdsDates())
        return {};
    std::size_t startedTrace = log.traceCount();
    Breakdown breakdown = byBand(outcomes, true, job, [&](EventIndex event) {
        const Value value = time->at(event);
        const bool starts = value.isNumber() &&
                            std::exchange(startedTrace, log.traceOf(event)) != log.traceOf(event);
        return starts ? numberOf(*time, event) : std::numeric_limits<double>::quiet_NaN();
    });
    breakdown.note = "Traces by the time of their first event.";
    return breakdown;
}

} // namespace dltl::core
