// A rule's text, checked on a model for each formula that its macros make of it.
#pragma once

#include "model/search/model_check.h"
#include "session/macros.h"

namespace dltl::core {

struct ModelOutcome {
    /// Of the first formula that is violated, else of one that is undecided, else of the last.
    /// Nothing if there is a fault.
    std::optional<ModelVerdict> verdict;
    std::size_t expansion = 0;
    std::string label;                   ///< The values of that formula's macros.
    std::vector<Diagnostic> diagnostics; ///< The fault, or the warnings of all that were checked.
};

/// Throws Cancelled.
ModelOutcome checkRuleOnModel(std::string_view text, const std::vector<MacroDefinition>& macros,
                              const ProcessModel& model, Job& job);

} // namespace dltl::core
