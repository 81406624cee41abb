// Which two rules are compared at first, and what is said of them.
#pragma once

#include "insight/comparison.h"

namespace dltl::core {

/// Among `count` choices, of which 0 is the editor's formula and the others are the rules: the rule
/// at hand and its draft or, if it has none, its neighbour.
std::pair<int, int> firstPairToCompare(std::optional<std::size_t> rule, bool hasDraft, int count);

/// What it shows, and then the first warning of either result, if there is one.
std::string comparisonNote(const Comparison& comparison, const Result& first, const Result& second);

} // namespace dltl::core
