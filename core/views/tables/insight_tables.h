// What was found out about a rule or a log: where it fails, and which other rules hold. A table
// without rows has no headers either.
#pragma once

#include "discovery/causes.h"
#include "discovery/suggestion.h"
#include "insight/similar_rules.h"
#include "report/breakdown.h"
#include "views/tables/cell_table.h"

namespace dltl::core {

/// Its last two columns are the links Filter and Except.
CellTable tableOfCauses(const Causes& causes);
CellTable tableOfSimilarRules(const SimilarRules& similar);
/// The worst rate has the longest bar.
CellTable tableOfFailureRates(const Breakdown& byValue);

struct SuggestionColumn {
    enum : std::uint8_t { Sentence, Passed, Failed, Add, Dismiss };
};

CellTable tableOfSuggestions(const std::vector<Suggestion>& suggestions);

} // namespace dltl::core
