// What the fields of a filter or a setting offer for a log.
#pragma once

#include "editing/sentence_pieces.h"
#include "expr/operator.h"
#include "rules/conditions.h"

namespace dltl::core {

struct ComparisonChoices {
    std::vector<Operator> relations;
    std::vector<std::string> values; ///< The first few hundred, in no order. None for dates.
    std::string_view example;        ///< Of what can be typed.
};

/// For a comparison of that attribute with a value.
ComparisonChoices comparisonChoicesFor(const Column& column, const EventLog& log);
/// Empty if the column is null. Throws a Failure if it lacks a value.
Condition chosenComparison(const Column* column, Operator op, const std::string& value);

/// Each activity, and each that is `ticked`, with how many cases it ends. The commonest first.
std::vector<std::pair<std::string, std::size_t>>
closingChoices(const EventLog& log, const LogProfile& profile,
               const std::vector<std::string>& ticked);

/// The choices for a piece that contain the typed text, an exact match first, and then what that
/// text itself may stand for.
std::vector<PieceChoice> choicesMatching(const Piece& piece,
                                         const std::vector<PieceChoice>& choices,
                                         std::string_view typed);

} // namespace dltl::core
