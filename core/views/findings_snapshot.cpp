#include "views/findings_snapshot.h"

#include <span>

namespace dltl::core {
namespace {

/// What an earlier register made of the same result, or null.
const RuleFindings* listedIn(const FindingsPtr& earlier, const CheckedRule& checked) {
    for (const RuleFindings& rule :
         earlier ? std::span(earlier->all.rules()) : std::span<const RuleFindings>())
        if (rule.rule.id == checked.rule.id && rule.result->analysis == checked.result->analysis &&
            rule.result->index == checked.result->index && keyOf(rule.rule) == keyOf(checked.rule))
            return &rule;
    return nullptr;
}

} // namespace

FindingsSnapshot::FindingsSnapshot(OpenLogPtr openLog, Register findings)
    : RegisterSummary(findings), log(std::move(openLog)), all(std::move(findings)) {
    all.workWith(evaluator, job);
}

Register FindingsSnapshot::copyFor(Evaluator& worker, Job& work) const {
    Register copy = all;
    copy.workWith(worker, work);
    return copy;
}

Register registerOf(const RegisterInputs& inputs, const FindingsPtr& earlier, Evaluator& evaluator,
                    Job& job) {
    Register all({inputs.log->events, inputs.log->report},
                 {inputs.log->source.options, inputs.amountColumn, inputs.shownColumns, true},
                 evaluator, job);
    for (std::size_t rule = 0; rule < inputs.rules.size(); ++rule) {
        job.beginStep(rule, inputs.rules.size());
        for (const ResultPtr& result : inputs.results[rule]->all) {
            const CheckedRule checked{inputs.rules[rule], result};
            all.add(checked, listedIn(earlier, checked));
        }
    }
    return all;
}

} // namespace dltl::core
