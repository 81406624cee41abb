#include "engine/aggregates.h"

#include "base/parallel.h"
#include "engine/own_partners.h"
#include "engine/running_totals.h"

#include <utility>

namespace dltl::core {
namespace {

/// The events that may be members for any of these.
BitVector reachOf(const Aggregate& aggregate, const BitVector& events, const EventLog& log) {
    if (aggregate.per != nullptr)
        return BitVector(log.eventCount(), true);
    const BitVector upToThem = Kernels(log, Direction::Future).eventually(events);
    return aggregate.extent == Aggregate::Extent::Whole
               ? Kernels(log, Direction::Past).eventually(upToThem)
               : upToThem;
}

/// Whether it asks for the earliest or latest time of a case whose events are sorted by that.
bool isEndOfSortedCase(const Aggregate& aggregate, const EventLog& log) {
    using enum Aggregate::Function;
    return (aggregate.function == Lowest || aggregate.function == Highest) &&
           aggregate.members.empty() && aggregate.same.empty() && aggregate.per == nullptr &&
           aggregate.extent == Aggregate::Extent::Whole &&
           aggregate.value->column == log.column(Role::Time) && Sequences(log).areInTimeOrder();
}

void takeEnds(const Aggregate& aggregate, const EventLog& log, AggregateResults& results) {
    const std::vector<double>& times = aggregate.value->column->numbers;
    std::size_t lastTrace = log.traceCount();
    EventIndex end = 0;
    results.events().forEachSet(0, log.eventCount(), [&](std::size_t place) {
        const auto event = static_cast<EventIndex>(place);
        if (std::exchange(lastTrace, log.traceOf(event)) != log.traceOf(event)) {
            const EventRange events = log.eventsOf(lastTrace);
            end = aggregate.function == Aggregate::Function::Lowest ? events.begin : events.end - 1;
            while (end > events.begin &&
                   times[end - 1] == times[end]) // The first of equals counts.
                --end;
        }
        results.at(event) = end;
    });
}

/// A member that lacks a value of `same` may be any event's member.
void markUnknownForMissingKeys(const Aggregate& aggregate, const MatchingEvents& members,
                               const CheckState& check, AggregateResults& results) {
    BitVector keyless(members.perhaps.size());
    for (const Column* key : aggregate.same)
        if (key->hasMissing())
            keyless |= key->missing & members.perhaps;
    if (!keyless.any())
        return;
    const Aggregate count{.per = aggregate.per,
                          .extent = aggregate.extent,
                          .now = aggregate.now,
                          .due = aggregate.due};
    AggregateResults counts(results.events());
    sweepTotals(count, {keyless, keyless}, check, counts);
    results.events().forEachSet(0, keyless.size(), [&](std::size_t event) {
        if (counts.at(static_cast<EventIndex>(event)) != 0)
            results.at(static_cast<EventIndex>(event)) = unknownResult;
    });
}

} // namespace

MatchingEvents eventsMatching(const Conjuncts& conditions, Span span, const BitVector& among,
                              ClosedEvaluator& ofCases, Faults& faults) {
    const CheckState& check = ofCases.check();
    const auto where = [&](bool isSure, Faults& found) {
        std::vector<Term> terms;
        for (const ExpressionPtr& test : conditions)
            terms.push_back(isSure ? check.plan.test(test, true, 0, span)
                                   : !check.plan.test(test, false, 0, span));
        return ofCases.evaluate(check.plan.allOf(terms), among, found) & among;
    };
    Faults met;
    const BitVector surely = where(true, met);
    faults.merge(met);
    return {surely, check.log.isClassic() || (!met.hasGaps() && met.all().empty())
                        ? surely
                        : where(false, faults)};
}

void forEachStretch(const Groups& groups, const CheckState& check,
                    const std::function<void(std::size_t, std::size_t, Context&)>& work) {
    constexpr std::size_t eventsInStretch = 32'768;
    parallelFor(check.options.threads, groups.events.size() / eventsInStretch + 1,
                [&](std::size_t part) {
                    check.job.throwIfCancelled();
                    const auto firstFrom = [&](std::size_t place) {
                        return std::ranges::lower_bound(groups.starts,
                                                        std::min(place, groups.events.size())) -
                               groups.starts.begin();
                    };
                    Context context(check.log, check.job, &check.aggregates);
                    work(firstFrom(part * eventsInStretch), firstFrom((part + 1) * eventsInStretch),
                         context);
                });
}

void computeAggregates(const Expression& test, Span span, const BitVector& events,
                       ClosedEvaluator& ofCases, Faults& faults) {
    if (!test.aggregate) {
        for (const ExpressionPtr& operand : test.operands)
            computeAggregates(*operand, span, events, ofCases, faults);
        return;
    }
    const Aggregate& aggregate = *test.aggregate;
    const CheckState& check = ofCases.check();
    const auto known = check.aggregates.find(&aggregate);
    if (known != check.aggregates.end() && events.isSubsetOf(known->second.events()))
        return;
    AggregateResults results(known != check.aggregates.end() ? events | known->second.events()
                                                             : events);
    if (isEndOfSortedCase(aggregate, check.log)) {
        takeEnds(aggregate, check.log, results);
        check.aggregates.insert_or_assign(&aggregate, std::move(results));
        return;
    }
    const BitVector reach = reachOf(aggregate, results.events(), check.log);
    const MatchingEvents members = eventsMatching(aggregate.members, span, reach, ofCases, faults);
    if (aggregate.function == Aggregate::Function::Own) {
        matchPartners(aggregate, span, members, reach, ofCases, faults, results);
    } else {
        sweepTotals(aggregate, members, check, results);
        markUnknownForMissingKeys(aggregate, members, check, results);
    }
    check.aggregates.insert_or_assign(&aggregate, std::move(results));
}

} // namespace dltl::core
