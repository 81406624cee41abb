// Short ways to a result, for tests of what is made of one.
#pragma once

#include "analysis/evaluator.h"

namespace dltl::test {

/// With its triggers. Throws the fault, if it has one.
inline core::Result resultOf(const core::Rule& rule, core::Analysis analysis) {
    core::Job job;
    const core::ResultPtr result = core::Evaluator().evaluate(core::snapshotOf(std::move(analysis)),
                                                              rule, core::Detail::Triggers, job);
    result->throwIfFailed();
    return *result;
}

inline core::Outcomes outcomesOf(const std::string& formula, core::Analysis analysis) {
    return resultOf({.text = formula}, std::move(analysis)).outcomes.value();
}

/// A letter for each trace: + passed, . not applicable, ~ pending, ? unknown, x failed; - if the
/// scope leaves it out. For a rule with no result, the message.
inline std::string outcomeLetters(const std::string& rule, core::Analysis analysis) {
    const bool isConstraint = rule.starts_with("_RULE ");
    core::Job job;
    const core::ResultPtr result = core::Evaluator().evaluate(
        core::snapshotOf(std::move(analysis)),
        isConstraint ? core::Rule{"", rule.substr(6), core::RuleKind::Constraint}
                     : core::ruleTyped(rule),
        core::Detail::Breaches, job);
    if (result->fault)
        return result->fault->message;
    std::string letters;
    for (std::size_t trace = 0; trace < result->outcomes->log().traceCount(); ++trace)
        letters += result->outcomes->covers(trace)
                       ? "+.~?x"[static_cast<int>(result->outcomes->of(trace))]
                       : '-';
    return letters;
}

inline std::size_t satisfiedCount(const core::FormulaTruth& found, const core::EventLog& log) {
    return (found.truth & log.firstEvents()).count();
}

} // namespace dltl::test
