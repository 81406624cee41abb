#include "findings/details.h"

#include "insight/claim_teller.h"

#include "log/pseudonyms.h"

namespace dltl::core {

Detailer::Detailer(const RuleFindings& rule, Evaluator& evaluator, Job& job)
    : rule_(rule), log_(*rule.result->analysis->log), job_(job), pseudonyms_(pseudonymsOf(log_)),
      probes_(probesOf(rule, evaluator, job)), columns_(columnsNamed(*rule.result)),
      meaning_(static_cast<double>(Digest().add(rule.meaning).take() >> 11)) {
    if (log_.column(Role::Time) != nullptr)
        columns_.push_back(log_.column(Role::Time));
}

std::optional<Due> Detailer::dueOf(const Finding& finding) const {
    const auto [anchor, claim, count] = rule_.breaches[finding.firstBreach];
    Context context(log_, job_, &(*probes_)[claim]->totals);
    return diagnose(*(*probes_)[claim], anchor, finding.outcome, context).due;
}

FindingDetails Detailer::of(const Finding& finding) const {
    Scratch scratch{{log_, job_}};
    return of(finding, scratch);
}

const FindingDetails& Detailer::of(const Finding& finding, Scratch& scratch) const {
    auto& [context, facts, told, details] = scratch;
    told.trace = log_.traceOf(finding.event);
    told.events.clear();
    told.lines.resize(1);
    told.lines[0].clear();
    details.other = std::nullopt;
    details.due = std::nullopt;

    for (std::uint32_t i = 0; i < finding.breachCount; ++i) {
        const auto [anchor, claim, count] = rule_.breaches[finding.firstBreach + i];
        const ClaimProbe& probe = *(*probes_)[claim];
        context.aggregates = &probe.totals;
        const Diagnosis found = diagnose(probe, anchor, finding.outcome, context);
        ClaimTeller teller(probe, Wording::OneSentence, context, told);
        teller.tell(anchor, finding.outcome, found);
        if (const TraceScopePtr& scope = rule_.result->outcomes->scope();
            i + 1 == finding.breachCount && finding.outcome == Outcome::Unknown && scope &&
            scope->uncertainEvents.size() > 0 && scope->uncertainEvents[finding.event])
            teller.remark("a missing value leaves it open whether the case is in the scope");
        facts.add(static_cast<double>(count + found.count));
        for (const double figure : teller.figures)
            facts.add(figure);
        if (i == 0) {
            details.other = finding.isOfCase ? std::nullopt : found.other;
            details.due = found.due;
        }
    }
    details.reason.swap(told.lines[0]);
    if (pseudonyms_ != nullptr)
        details.reason = pseudonyms_->inRule(details.reason);

    facts.add(meaning_).add(nameOf(finding.kind)); // The kind implies the outcome.
    // The deadline counts as a span from the event, so that another zone changes nothing.
    if (const std::optional<Moment> time =
            details.due
                ? (*probes_)[rule_.breaches[finding.firstBreach].claim]->timeAt(finding.event)
                : std::nullopt)
        facts.add(std::rint(details.due->isDay ? details.due->moment.date() - time->date()
                                               : details.due->moment.instant - time->instant));
    for (const std::optional<EventIndex> event : {std::optional(finding.event), details.other})
        for (const Column* column : columns_)
            if (event)
                facts.add(*column, *event);
    details.facts = facts.take();
    return details;
}

} // namespace dltl::core
