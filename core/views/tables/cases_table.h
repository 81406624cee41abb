// A row for each listed case or path, with its activities or with its outcome under each rule.
#pragma once

#include "analysis/result.h"
#include "report/trace_rows.h"
#include "views/tables/cell_table.h"

namespace dltl::core {

struct CasesColumn {
    enum : std::uint8_t { Id, Verdict, GroupSize, Start, Duration, Length, Steps, FirstRule };
};

/// `result` is that of the chosen rule, or null. With `rules`, whose results may be null too, it is
/// a matrix.
CellTable tableOfCases(const TraceRows& list, bool isGrouped, const EventLog& log,
                       const LogProfile& profile, const ResultPtr& result,
                       const std::vector<CheckedRule>& rules);

/// For a column that is no rule's.
RowOrder orderOfCasesColumn(int column);
/// -1 if no column shows that order.
int sortColumnOf(const TraceQuery& query);

/// The full names of a case's activities.
TextCell cellOfSteps(const EventLog& log, std::size_t trace);

} // namespace dltl::core
