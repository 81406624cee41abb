// Which value of an attribute a trigger or a case counts under.
#pragma once

#include "findings/finding.h"

#include <set>

namespace dltl::core {

class Attribution {
public:
    Attribution(const Column& column, const EventLog& log);

    /// The event itself if the attribute belongs to its activity, else the nearest earlier one of
    /// its case that has a value, else the next. A resource is always the event's own, so that
    /// nobody is blamed for another's event. Unless `isBlamed`, the event only stands for its case.
    EventIndex sourceOf(EventIndex event, bool isBlamed = true) const;

    /// Calls `visit(source, outcome, finding)` for each trigger, or each case where the rule has
    /// none. The finding is null for one that passed. A case with no offending event counts once
    /// for each `keyAt` that it has. If `isByFirst`, every case counts only for its first, so that
    /// those that fail and those that pass are dated alike.
    void forEachJudged(const RuleFindings& rule, bool isByFirst, const auto& keyAt,
                       const auto& visit) const {
        const auto visitCase = [&](std::size_t trace, Outcome outcome, const Finding* finding) {
            std::set<std::uint64_t> seen;
            const EventRange events = log_.eventsOf(trace);
            for (EventIndex event = events.begin;
                 event < events.end && (seen.empty() || !isByFirst); ++event)
                if (const std::uint64_t key = keyAt(event);
                    key != noCell && seen.insert(key).second)
                    visit(event, outcome, finding);
            if (seen.empty())
                visit(events.begin, outcome, finding);
        };
        for (const Finding& finding : rule.findings)
            if (!rule.hasTriggers && (isByFirst || !finding.hasEvent))
                visitCase(log_.traceOf(finding.event), finding.outcome, &finding);
            else
                visit(sourceOf(finding.event, finding.hasEvent), finding.outcome, &finding);
        if (rule.hasTriggers)
            return rule.passedTriggers.forEachSet(0, log_.eventCount(), [&](std::size_t event) {
                visit(sourceOf(static_cast<EventIndex>(event)), Outcome::Passed, nullptr);
            });

        const Outcomes& outcomes = *rule.result->outcomes;
        for (std::size_t trace = 0; trace < log_.traceCount(); ++trace)
            if (outcomes.covers(trace) && outcomes.of(trace) == Outcome::Passed)
                visitCase(trace, Outcome::Passed, nullptr);
    }

private:
    const Column& column_;
    const EventLog& log_;
    std::vector<EventIndex> having_; ///< Empty if all events have a value.
};

} // namespace dltl::core
