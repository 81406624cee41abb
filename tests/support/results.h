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

inline std::size_t satisfiedCount(const core::FormulaTruth& found, const core::EventLog& log) {
    return (found.truth & log.firstEvents()).count();
}

} // namespace dltl::test
