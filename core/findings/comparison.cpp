// What has become of the findings of an earlier run.
#include "analysis/period.h"
#include "findings/register.h"
#include "insight/counts_text.h"
#include "log/pseudonyms.h"

#include <unordered_set>

namespace dltl::core {

/// Adds the findings that were pending in an earlier run and now lie outside the period, since no
/// run would otherwise see them fail. `known` is sorted.
void Register::followUp(RuleFindings& rule, const std::vector<KnownFinding>& known) {
    const AnalysisPtr& analysis = rule.result->analysis;
    if (analysis->period.empty() || rule.result->fault ||
        std::ranges::all_of(known, &KnownFinding::wasException))
        return;
    RuleFindings whole{
        {rule.rule, evaluator_->evaluate(withChanged(analysis, &Analysis::period, {}), rule.rule,
                                         Detail::Triggers, *job_, rule.result->index)},
        rule.key};
    whole.result->throwIfFailed();
    listFindings(whole, *evaluator_, *job_);
    assignIds(whole, *job_);
    std::unordered_set<FindingId> listed;
    for (const Finding& finding : rule.findings)
        listed.insert(finding.id);
    for (Finding finding : whole.findings) {
        const auto same = std::ranges::equal_range(known, finding.id, {}, &KnownFinding::id);
        if (same.empty() || same[0].wasException() || listed.contains(finding.id))
            continue;
        const auto first =
            whole.breaches.begin() +
            std::exchange(finding.firstBreach, static_cast<std::uint32_t>(rule.breaches.size()));
        rule.breaches.insert(rule.breaches.end(), first, first + finding.breachCount);
        rule.findings.push_back(finding);
    }
    rule.addends.insert(rule.addends.end(), whole.addends.begin(), whole.addends.end());
    rule.probes = nullptr;
    std::ranges::stable_sort(rule.findings, {}, &Finding::event);
}

Absence Register::absenceOf(const KnownFinding& known, const RuleFindings* rule) const {
    const std::optional<std::size_t> found = log().findTrace(known.caseId);
    if (!found)
        return Absence::NotInThisLog;
    const std::size_t trace = *found;
    // By the instant and by the clock, since the zone may have been another.
    const auto isBefore = [](std::optional<Moment> a, std::optional<Moment> b) {
        return a && b && a->instant + 1 <= b->instant && a->clock() + 1 <= b->clock();
    };
    const EventRange events = log().eventsOf(trace);
    if (isBefore(known.time, timeOf(events.begin)) ||
        (isBefore(timeOf(events.end - 1), known.time) && known.time->instant > log().asOf()))
        return Absence::NotInThisLog;
    if (rule == nullptr || rule->result->fault)
        return Absence::NotChecked;
    const Analysis& analysis = *rule->result->analysis;
    if (!known.wasException() && analysis.scope.empty())
        return Absence::Gone;
    const bool isOutOfPeriod = known.time && !isInPeriod(*known.time, analysis.period) &&
                               (rule->hasTriggers || !rule->result->outcomes->covers(trace));
    const bool isOutOfScope = !rule->result->outcomes->covers(trace) &&
                              (!analysis.scope.empty() || !analysis.period.empty());
    return isOutOfPeriod || isOutOfScope ? Absence::NotChecked : Absence::Gone;
}

void Register::compareWith(std::vector<KnownFinding> known) {
    hasEarlierRun_ = true;
    absent_.clear();
    std::ranges::sort(known, {}, &KnownFinding::id);
    std::vector<bool> isPresent(known.size());
    // A findings file has only a rule's title, which may have changed since.
    std::map<std::string, const RuleFindings*> ofTitle;
    std::map<std::string, const RuleFindings*> ofKey;
    for (RuleFindings& rule : rules_) {
        followUp(rule, known);
        ofKey.emplace(rule.key, &rule);
        ofTitle.emplace(rule.title, &rule);
        for (Finding& finding : rule.findings) {
            const auto same = std::ranges::equal_range(known, finding.id, {}, &KnownFinding::id);
            finding.isNew = same.empty() || (!same[0].outcome.empty() &&
                                             same[0].outcome != nameOf(finding.outcome));
            std::fill_n(isPresent.begin() + (same.begin() - known.begin()), same.size(), true);
            if (!same.empty() && same[0].ruleKey.empty())
                ofTitle[same[0].rule] = &rule;
        }
    }
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (isPresent[i] || (i > 0 && known[i].id == known[i - 1].id))
            continue;
        const RuleFindings* rule =
            known[i].ruleKey.empty() ? ofTitle[known[i].rule] : ofKey[known[i].ruleKey];
        absent_.push_back({known[i], absenceOf(known[i], rule)});
        absent_.back().rule = rule != nullptr ? rule->title : withoutAnyNames(known[i].rule, log());
        absent_.back().ruleKey = rule != nullptr ? rule->key : "";
    }
    std::ranges::stable_sort(
        absent_, {}, [](const AbsentFinding& it) { return std::tie(it.why, it.rule, it.caseId); });
}

} // namespace dltl::core
