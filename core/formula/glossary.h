// The operators in plain words, for people who know their process and not the logic.
#pragma once

#include "formula/formula.h"

#include <span>

namespace dltl::core {

struct GlossaryEntry {
    Op op;
    std::string_view usage; ///< With f and g for the operands.
    std::string_view words;
    std::string_view meaning;
};

/// All operators, the most useful first.
std::span<const GlossaryEntry> glossary();

/// Null for an atom.
const GlossaryEntry* glossaryEntry(Op op);

/// For the operator that the cursor touches in a half-typed formula, or null.
const GlossaryEntry* glossaryEntryAt(std::string_view formula, std::size_t cursor);

/// Whether it reads "if this event ..., then ...", with no G in front. That asks only about the
/// first event of each trace, and so is nearly always satisfied and nearly always a mistake.
bool lacksAlways(const Formula& formula);

/// The top of the formula without its operands: `G`, `X3`, `x.`, an atom's name, an expression.
std::string headOf(const Formula& formula);

} // namespace dltl::core
