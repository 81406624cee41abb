// The form in which a macro's name, kind and values are typed.
#pragma once

#include "rules/macros.h"

namespace dltl::core {

struct MacroKindWords {
    const char* name;
    const char* example;
    const char* help;
};

/// In the order of `MacroKind`.
inline constexpr MacroKindWords macroKindWords[] = {
    {"List", "12, 24, 'Pay Invoice'", "Type the values, with commas between them."},
    {"Regex", "Pay.*",
     "Type a regular expression. The atoms that it matches whole are the values."},
    {"Range", "from, to, step", "Type the first and the last integer, and a step if it is not 1."}};

/// The name's question mark may have been left out.
MacroDefinition macroAsTyped(std::string_view name, MacroKind kind, std::string_view values);

/// Why it cannot take the place of the macro that has `oldName`; empty if it can.
std::string refusalOfMacro(const MacroDefinition& macro, std::string_view oldName,
                           const std::vector<MacroDefinition>& all);

} // namespace dltl::core
