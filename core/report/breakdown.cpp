#include "report/breakdown.h"

#include "base/string_pool.h"
#include "base/text.h"
#include "findings/attribution.h"
#include "log/display.h"
#include "report/log_profile.h"

#include <numeric>

namespace dltl::core {
namespace {

constexpr const char* noValue = "(no value)";
constexpr double noNumber = std::numeric_limits<double>::quiet_NaN();

void addTrace(TraceGroup& group, std::size_t trace, const Outcomes& outcomes) {
    if (!outcomes.covers(trace))
        return;
    group.traces.push_back(static_cast<std::uint32_t>(trace));
    group.tally.add(outcomes.of(trace));
}

/// Of a date, the time on the clock.
double numberOf(const Column& column, EventIndex event) {
    if (const std::optional<Moment> date = column.momentAt(event))
        return date->clock();
    const Value value = column.at(event);
    return value.isNumber() ? value.real() : noNumber;
}

/// The lower end of Wilson's interval, at 95%.
double failureRateLowerBound(const Tally& tally) {
    constexpr double z = 1.96;
    const auto count = static_cast<double>(tally.decided());
    const double rate = 1 - tally.passRate().value_or(1);
    return rate == 0 ? 0
                     : (rate + z * z / (2 * count) -
                        z * std::sqrt((rate * (1 - rate) + z * z / (4 * count)) / count)) /
                           (1 + z * z / count);
}

/// `keyAt` gives a place among the groups, or `noCell`. Those without one come last.
void countTriggers(std::vector<TraceGroup>& groups, const RuleFindings& rule, const Column& column,
                   const Job& job, const auto& keyAt) {
    const EventLog& log = *rule.result->analysis->log;
    groups.push_back({noValue});
    Attribution(column, log)
        .forEachJudged(rule, &column == log.column(Role::Time), keyAt,
                       [&](EventIndex source, Outcome outcome, const Finding* finding) {
                           job.throwIfCancelled();
                           TraceGroup& group =
                               groups[std::min<std::uint64_t>(keyAt(source), groups.size() - 1)];
                           group.traces.push_back(static_cast<std::uint32_t>(log.traceOf(source)));
                           group.tally.add(outcome);
                           if (finding != nullptr)
                               group.findings.push_back(finding->event);
                       });
    if (groups.back().traces.empty())
        groups.pop_back();
}

Breakdown byBand(const RuleFindings& rule, const Column& column, PeriodLength length,
                 const Job& job) {
    const EventLog& log = *rule.result->analysis->log;
    std::vector<double> numbers;
    Attribution(column, log)
        .forEachJudged(rule, &column == log.column(Role::Time),
                       std::bind_front(&Column::keyAt, &column),
                       [&](EventIndex source, Outcome, const Finding*) {
                           numbers.push_back(numberOf(column, source));
                       });
    const Bands bands = column.holdsDates() ? periodsOf(numbers, length) : bandsOf(numbers);
    std::vector<TraceGroup> groups;
    for (const std::string& label : bands.labels)
        groups.push_back({label});
    countTriggers(groups, rule, column, job, [&](EventIndex event) -> std::uint64_t {
        return bands.find(numberOf(column, event)).value_or(noCell);
    });
    return {std::move(groups), {}, bands.period};
}

std::vector<TraceGroup> byValue(const RuleFindings& rule, const Column& column, ValueOrder order,
                                const Job& job) {
    // One value may have several codes: a set, say, whose items the file lists in another order.
    StringPool labels;
    std::vector<std::uint64_t> groupOfCode;
    for (const Value value : column.values) {
        job.throwIfCancelled();
        groupOfCode.push_back(
            value.is(Value::Kind::None) ? noCell : labels.intern(valueText(column, value)));
    }
    std::vector<TraceGroup> groups;
    for (std::uint32_t i = 0; i < labels.size(); ++i)
        groups.push_back({std::string(labels[i].empty() ? "(empty)" : labels[i])});
    countTriggers(groups, rule, column, job,
                  [&](EventIndex event) { return groupOfCode[column.codes[event]]; });
    std::erase_if(groups, [](const TraceGroup& it) { return it.traces.empty(); });

    const auto rank = [&](const TraceGroup& it) {
        const bool isByRate = order == ValueOrder::Worst;
        return std::tuple(isByRate || it.label != noValue,
                          isByRate ? failureRateLowerBound(it.tally) : 0, it.tally.total());
    };
    const auto kept =
        groups.begin() + static_cast<std::ptrdiff_t>(std::min(groups.size(), mostGroups));
    std::partial_sort(
        groups.begin(), kept, groups.end(), [&](const TraceGroup& a, const TraceGroup& b) {
            return rank(a) != rank(b) ? rank(a) > rank(b) : sortsNaturallyBefore(a.label, b.label);
        });
    if (groups.end() - kept <= 1)
        return groups;
    TraceGroup rest{concat("All ", grouped(groups.end() - kept), " others")};
    for (const TraceGroup& group : std::span(kept, groups.end())) {
        std::ranges::copy(group.traces, std::back_inserter(rest.traces));
        std::ranges::copy(group.findings, std::back_inserter(rest.findings));
        rest.tally.add(group.tally);
    }
    groups.resize(mostGroups);
    groups.push_back(std::move(rest));
    return groups;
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

Breakdown overTime(const Outcomes& outcomes, const Job& job) {
    const EventLog& log = outcomes.log();
    const Column* time = log.column(Role::Time);
    if (time == nullptr || !time->holdsDates())
        return {};
    std::vector<double> starts(log.traceCount(), noNumber);
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace) {
        job.throwIfCancelled();
        for (EventIndex event = log.eventsOf(trace).begin;
             outcomes.covers(trace) && event < log.eventsOf(trace).end && std::isnan(starts[trace]);
             ++event)
            starts[trace] = numberOf(*time, event);
    }
    const Bands bands = periodsOf(starts);
    Breakdown breakdown{.note = "Traces by the time of their first event."};
    for (const std::string& label : bands.labels)
        breakdown.groups.push_back({label});
    breakdown.groups.push_back({noValue});
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace)
        addTrace(breakdown.groups[bands.find(starts[trace]).value_or(bands.labels.size())], trace,
                 outcomes);
    if (breakdown.groups.back().traces.empty())
        breakdown.groups.pop_back();
    return breakdown;
}

Breakdown byAttribute(const RuleFindings& rule, const Column& column, const Job& job,
                      ValueOrder order, PeriodLength length) {
    Breakdown breakdown = column.isCoded() && !column.holdsDates()
                              ? Breakdown{byValue(rule, column, order, job)}
                              : byBand(rule, column, length, job);
    breakdown.note =
        concat("By ", column.name,
               rule.hasTriggers ? ". Each event that the rule is about counts under its own value."
               : &column == rule.result->analysis->log->column(Role::Time)
                   ? ". A case counts under its first."
                   : ". A case counts under the value at its offending event or, if it has none, "
                     "under each of its values.");
    return breakdown;
}

std::vector<const Column*> attributesToGroupBy(const EventLog& log) {
    std::vector<const Column*> columns = log.attributes();
    std::erase_if(columns, [&](const Column* it) {
        return it == log.column(Role::Case) || it == log.column(Role::Time);
    });
    std::ranges::stable_partition(columns, [&](const Column* it) {
        return it != log.column(Role::Activity) && it != log.column(Role::Lifecycle);
    });
    std::ranges::stable_partition(
        columns, [&](const Column* it) { return it == log.column(Role::Resource); });
    return columns;
}

BitVector tracesIn(const std::vector<std::uint32_t>& traces, const EventLog& log) {
    BitVector bits(log.traceCount());
    for (const std::uint32_t trace : traces)
        bits.set(trace);
    return bits;
}

} // namespace dltl::core
