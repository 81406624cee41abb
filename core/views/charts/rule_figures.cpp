#include "views/charts/rule_figures.h"

#include "base/text.h"
#include "insight/counts_text.h"

namespace dltl::core {

Headline outcomeHeadline(Outcome outcome, const Tally& tally, const std::string& kinds) {
    const std::size_t count = tally.of(outcome);
    if (outcome == Outcome::Passed)
        return {passRateText(tally), grouped(count) + " passed"};
    if (outcome == Outcome::Failed)
        return {grouped(count), (count == 1 ? "case failed" : "cases failed") + kinds};
    return {grouped(count),
            concat(nameOf(outcome), outcome == Outcome::Pending ? ": not due yet" : "")};
}

const Column* attributeToGroupBy(const std::string& name, const EventLog& log) {
    if (const Column* named = log.attributeNamed(name))
        return named;
    const std::vector<const Column*> usual = attributesToGroupBy(log);
    return usual.empty() ? nullptr : usual[0];
}

std::shared_ptr<const Distribution> failuresByValue(const RuleFindings& rule,
                                                    const Column* attribute, const Job& job) {
    if (attribute == nullptr)
        return nullptr;
    return std::make_shared<const Distribution>(
        Distribution{"", byAttribute(rule, *attribute, job, ValueOrder::Worst)});
}

std::shared_ptr<const Distribution> failuresOverTime(const RuleFindings& rule, const Column* time,
                                                     PeriodLength length, const Job& job) {
    if (time == nullptr)
        return nullptr;
    return std::make_shared<const Distribution>(
        Distribution{"Failure rate", byAttribute(rule, *time, job, ValueOrder::Commonest, length)});
}

} // namespace dltl::core
