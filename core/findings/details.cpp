#include "findings/details.h"

#include "insight/claim_teller.h"
#include "insight/counts_text.h"
#include "log/pseudonyms.h"

namespace dltl::core {

Detailer::Detailer(const RuleFindings& rule, Evaluator& evaluator, Job& job)
    : rule_(rule), log_(*rule.result->analysis->log), job_(job),
      probes_(probesOf(rule, evaluator, job)), columns_(columnsNamed(*rule.result)),
      meaning_(idText(Digest().add(rule.meaning).take())) {
    if (log_.column(Role::Time) != nullptr)
        columns_.push_back(log_.column(Role::Time));
}

std::optional<Due> Detailer::dueOf(const Finding& finding) const {
    const auto [anchor, claim, count] = rule_.breaches[finding.firstBreach];
    Context context(log_, job_, &probes_[claim]->totals);
    return diagnose(*probes_[claim], anchor, finding.outcome, context).due;
}

FindingDetails Detailer::of(const Finding& finding) const {
    thread_local Digest facts;
    FindingDetails details;
    Explanation told{log_.traceOf(finding.event), finding.outcome};
    facts.clear();
    for (std::uint32_t i = 0; i < finding.breachCount; ++i) {
        const auto [anchor, claim, count] = rule_.breaches[finding.firstBreach + i];
        const ClaimProbe& probe = *probes_[claim];
        Context context(log_, job_, &probe.totals);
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
    details.reason = told.lines.empty() ? "" : withoutNames(std::move(told.lines[0]), log_);

    facts.add(meaning_).add(nameOf(finding.outcome));
    facts.add(nameOf(finding.kind));
    // As a span, on which a zone has no bearing.
    if (const std::optional<Moment> time =
            details.due ? probes_[rule_.breaches[finding.firstBreach].claim]->timeAt(finding.event)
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
