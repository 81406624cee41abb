// A row for each listed finding.
#pragma once

#include "findings/register_summary.h"
#include "views/finding_rows.h"
#include "views/tables/cell_table.h"

namespace dltl::core {

struct FindingsColumn {
    enum : std::uint8_t { Mark, Group, Case, Rule, Reason, When, Who, Amount, Status };
};

/// `group` may be null.
TextCells findingsHeaders(const Column* group);
/// The caller words the reasons, since that takes time.
CellTable tableOfFindings(const FindingRows& list, const FindingQuery& query, const Register& all,
                          const RegisterSummary& summary,
                          std::function<std::string(FindingRef)> reasonOf);

/// As a click on that heading asks.
FindingQuery sortedByColumn(FindingQuery query, int column);
int sortColumnOf(const FindingQuery& query);

/// The row of a finding of an earlier register, if it is still listed.
std::optional<std::size_t> rowOfFinding(FindingRef place, const Register& earlier,
                                        const FindingRows& list, const Register& all);

} // namespace dltl::core
