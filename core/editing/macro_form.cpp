#include "editing/macro_form.h"

#include "base/text.h"
#include "rules/macro_definitions.h"

namespace dltl::core {

MacroDefinition macroAsTyped(std::string_view name, MacroKind kind, std::string_view values) {
    return {concat(trimmed(name).starts_with('?') ? "" : "?", trimmed(name)), kind,
            std::string(trimmed(values))};
}

std::string refusalOfMacro(const MacroDefinition& macro, std::string_view oldName,
                           const std::vector<MacroDefinition>& all) {
    if (macro.text.empty())
        return macroKindWords[static_cast<int>(macro.kind)].help;
    return macro.name != oldName && findMacro(all, macro.name) != nullptr
               ? "Another macro has this name."
               : "";
}

} // namespace dltl::core
