// The formulas of a scope, built from what the user picks. A scope is a conjunction of filters.
#pragma once

#include "formula/formula.h"
#include "rules/conditions.h"

namespace dltl::core {

// These throw a Failure if the log cannot answer.

/// Some event meets the condition.
FormulaPtr filterByAttribute(const Condition& condition, const EventLog& log);
/// The trace starts, or else ends, on one of the days from `first` to `last`, as `Moment::date`
/// gives them.
FormulaPtr filterByTime(bool isOfStart, double first, double last, const EventLog& log);
FormulaPtr filterByEnd(const std::vector<std::string>& activities);

/// None for a blank scope. Throws a Failure if it is malformed.
std::vector<FormulaPtr> filtersOf(std::string_view scope);
std::string scopeOf(const std::vector<FormulaPtr>& filters);
/// With one more filter.
std::string scopeWith(std::string_view scope, const FormulaPtr& filter);

/// With how many traces each ends, the commonest first. Null stands for all traces.
std::vector<std::pair<std::string, std::size_t>> endActivities(const EventLog& log,
                                                               const BitVector* traces);

/// The first and the last day, as `Moment::date` gives them; nothing if the log has no dates.
std::optional<std::pair<double, double>> periodOf(const EventLog& log);

} // namespace dltl::core
