// How each rule is doing, as a list of rules and the table of their outcomes tell it.
#pragma once

#include "findings/register_summary.h"
#include "views/finding_rows.h"
#include "views/tables/cell_table.h"

namespace dltl::core {

/// Of one of its formulas, or else of the whole rule. Without `results`, it says `whyUnchecked`.
TextCell ruleListCell(const Rule& rule, const RuleResults* results,
                      std::optional<std::size_t> formula, std::string_view whyUnchecked);

/// The worst that some case has. Not applicable is told only if nothing passed.
Outcome outcomeToCount(const Tally& tally);

TextCells ruleOutcomeHeaders(bool showsChange);
/// For any column but the two of the change. `result` is null until there is one.
TextCell ruleOutcomeCell(const Rule& rule, const ResultPtr& result, int column, bool isChecking);
/// For those two, which compare with the register's earlier run.
TextCell ruleChangeCell(const Rule& rule, const ResultPtr& result, int column, const Register& all,
                        const RegisterSummary& summary);
/// The findings that a column counts, if it counts any. The change has the new ones.
std::optional<FindingView> viewOfOutcomeColumn(int column);

} // namespace dltl::core
