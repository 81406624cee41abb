// Cells that stand for no value: blanks, NaN, and NULL or the like among numbers and people.
#pragma once

#include "log/import/import.h"

namespace dltl::core {

/// The markers of `isMissingMarker`, except for the names Na, Nan and Nat. Published logs and their
/// models have a group named `?`, so that counts only in other columns.
bool isNobody(std::string_view text, std::string_view columnName);

/// Makes them missing, and reports it. The columns are in log order.
void dropMissingMarkers(std::vector<Column>& columns, const Origin& origin, ImportReport& report);

} // namespace dltl::core
