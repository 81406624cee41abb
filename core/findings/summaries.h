// A register in a few rows: by rule, by an attribute, by period, and over the runs.
#pragma once

#include "findings/grid.h"
#include "findings/register.h"

namespace dltl::core {

/// A row for each rule, and one for all if there are several.
Grid summaryByRule(const Register& all);

/// Adds a column for each currency.
void addMoney(Grid& grid, const std::vector<Money>& ofRows);

// In grouping.cpp.
/// By `rule`, by `day`, `week`, `month`, `quarter` or `year`, or else by the attribute of that
/// name.
Grid summaryBy(const std::string& name, const Register& all);
/// Throws the Failure that `summaryBy` would.
void requireSummary(const std::string& name, const EventLog& log);

/// The pending findings, the soonest first.
Grid dueNext(const Register& all);
/// The rule's exceptions with the largest amounts or, without amounts, the latest.
Grid largestFindings(const Register& all, const RuleFindings& rule, std::size_t most);

/// Each finding of this run or the earlier one, with what has become of it.
Grid changesOf(const Register& all, bool withPresent);
/// Of one rule, or else of all.
Grid trendOf(const Register& all, const RuleFindings* rule = nullptr);
Grid historyOf(const std::vector<FindingId>& findings, const Register& all);

/// A few sentences on the whole run, or on one rule.
std::string headlineOf(const Register& all, const RuleFindings* rule = nullptr);

} // namespace dltl::core
