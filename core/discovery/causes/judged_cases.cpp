#include "discovery/causes/judged_cases.h"

#include "findings/listing.h"
#include "insight/diagnosis.h"
#include "log/display.h"

#include <utility>

namespace dltl::core {
namespace {

/// The last event at which the finding could still have been avoided, or at which it came about.
EventIndex failureOf(const Finding& finding, const RuleFindings& rule, const ClaimProbes& probes,
                     const BitVector& named, Context& context) {
    const auto [anchor, claim, count] = rule.breaches[finding.firstBreach];
    const ClaimProbe& probe = *probes[claim];
    const EventRange events = probe.log.eventsOf(probe.log.traceOf(anchor));
    context.aggregates = &probe.totals;
    const Diagnosis found = diagnose(probe, anchor, finding.outcome, context);
    const bool isOwed = found.kind == FindingKind::Late || found.kind == FindingKind::Never;
    const bool looksAhead = finding.isOfCase ||
                            probe.checked.claim.demand == Claim::Demand::FollowedBy ||
                            probe.checked.claim.demand == Claim::Demand::AccompaniedBy ||
                            (probe.checked.kindOfFailure && isOwed);
    if (!looksAhead)
        return anchor;
    if (isOwed && found.due) {
        EventIndex last = anchor;
        const auto isOverdue = [&](EventIndex event) {
            const std::optional<Moment> time = probe.timeAt(event);
            return time && found.due->isPastAt(*time);
        };
        while (last + 1 < events.end && !isOverdue(last + 1))
            ++last;
        return last;
    }
    if (found.other && *found.other >= anchor && *found.other < events.end)
        return *found.other;
    if (finding.isOfCase && !isOwed) // A total is settled by the last event that it counts.
        for (EventIndex event = events.end; event-- > events.begin;)
            if (named[activityColumn(probe.log)->codes[event]])
                return event;
    return isOwed || (finding.isOfCase && !finding.hasEvent) ? events.end - 1 : anchor;
}

} // namespace

std::vector<JudgedCase> judgedCases(const RuleFindings& rule, const BitVector& named,
                                    bool countsVacuous, Evaluator& evaluator, Job& job) {
    const Outcomes& outcomes = *rule.result->outcomes;
    const EventLog& log = outcomes.log();
    const Column& activities = *activityColumn(log);
    const std::vector<CheckedClaim> claims =
        claimsOf(*rule.result, evaluator.checker(*rule.result->analysis));
    const bool waits = std::ranges::any_of(claims, [](const CheckedClaim& it) {
        return !it.claim.trigger || it.claim.demand == Claim::Demand::FollowedBy ||
               it.claim.demand == Claim::Demand::AccompaniedBy ||
               it.kindOfFailure == FindingKind::Never;
    });
    const std::shared_ptr<const ClaimProbes> probes = probesOf(rule, evaluator, job);
    Context context(log, job);
    std::vector<JudgedCase> judged;
    auto finding = rule.findings.begin();
    for (std::uint32_t trace = 0; trace < log.traceCount(); ++trace) {
        job.throwIfCancelled();
        const EventRange events = log.eventsOf(trace);
        const Outcome outcome = outcomes.covers(trace) ? outcomes.of(trace) : Outcome::Unknown;
        EventIndex decidedAt = events.end - 1;
        bool isLocated = false;
        for (; finding != rule.findings.end() && finding->event < events.end; ++finding)
            if (finding->outcome == Outcome::Failed && !std::exchange(isLocated, true))
                decidedAt = failureOf(*finding, rule, *probes, named, context);
        // One that passed has done so at its first trigger, or at the next event that the rule
        // names.
        if (const std::size_t trigger = rule.passedTriggers.findFirst(events.begin, events.end);
            outcome == Outcome::Passed && trigger != BitVector::npos) {
            decidedAt = static_cast<EventIndex>(trigger);
            while (waits && decidedAt + 1 < events.end &&
                   (decidedAt == trigger || !named[activities.codes[decidedAt]]))
                ++decidedAt;
        } else if (outcome == Outcome::Passed) {
            for (EventIndex event = events.end; event-- > events.begin;)
                decidedAt = named[activities.codes[event]] ? event : decidedAt;
        }
        if (outcome == Outcome::Failed || outcome == Outcome::Passed ||
            (outcome == Outcome::NotApplicable && countsVacuous))
            judged.push_back({trace, outcome == Outcome::Failed, decidedAt});
    }
    return judged;
}

} // namespace dltl::core
