// Checks several rules at once, since parts of each check keep only one core busy.
#pragma once

#include "analysis/evaluator.h"

namespace dltl::core {

/// For each rule its compacted result, or null if it must wait for its turn: a formula may run
/// Python, in the order of the rules, and macros may give more results than are worth keeping. May
/// throw Cancelled.
std::vector<ResultPtr> evaluateSideBySide(const AnalysisPtr& analysis, std::span<const Rule> rules,
                                          Detail detail, Job& job);

} // namespace dltl::core
