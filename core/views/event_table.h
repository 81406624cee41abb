// A trace as a table: a row for each event, with its attributes and the truth of each sub-formula.
#pragma once

#include "analysis/result.h"
#include "formula/outline.h"

namespace dltl::core {

/// An attribute, a part of the formula, or with neither the position.
struct EventTableColumn {
    const Column* attribute = nullptr;
    std::optional<std::size_t> part;

    bool operator==(const EventTableColumn&) const = default;
};

/// The truths follow what explains them. `result` may be null.
std::vector<EventTableColumn> eventTableColumnsOf(const EventLog& log, const Result* result,
                                                  const std::vector<Part>& parts,
                                                  const std::vector<std::size_t>& shownParts,
                                                  std::size_t pickedPart);

/// The part's `text` or, if that is too long for a heading, its start or a name for it.
std::string headingOfPart(const Formula& whole, std::size_t part, std::string_view text);

} // namespace dltl::core
