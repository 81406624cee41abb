// A sentence that a log nearly always obeys, and that nobody has asked about.
#pragma once

#include "analysis/evaluator.h"

namespace dltl::core {

enum class SuggestionKind : std::uint8_t {
    Order,
    Repetition,
    StartOrEnd,
    Deadline,
    People,
    Value,
    Condition,
    WorkingTime,
    Duplicate
};

inline constexpr auto suggestionKindNames =
    std::to_array<std::string_view>({"order", "repetition", "start or end", "deadline", "people",
                                     "value", "condition", "working time", "duplicate"});

inline std::string_view nameOf(SuggestionKind kind) {
    return suggestionKindNames[static_cast<std::size_t>(kind)];
}

struct Suggestion {
    SuggestionKind kind = SuggestionKind::Order;
    ResultPtr result;     ///< Of checking it as a rule; compacted.
    BitVector exceptions; ///< The traces that fail.

    const std::string& sentence() const { return result->description; }
};

/// The best first. docs/suggestions.md has the method. Throws a Failure if no rule could be checked
/// on this analysis.
std::vector<Suggestion> suggestRules(const AnalysisPtr& analysis, Evaluator& evaluator, Job& job);

/// What to say if there are none.
std::string whyNoSuggestions(const EventLog& log);

/// Without those that say what one of these results says or have its very exceptions, and without
/// the dismissed sentences.
std::vector<Suggestion> withoutKnown(std::vector<Suggestion> suggestions,
                                     const std::vector<ResultPtr>& known,
                                     const std::vector<std::string>& dismissed);

} // namespace dltl::core
