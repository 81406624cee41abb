// Cells that stand for no value: blanks, NaN, and NULL or the like where nothing could be so
// called.
#pragma once

#include "log/import/import.h"

namespace dltl::core {

/// Whether a column of this name says who did something, as `user_id` and `Approved by` do.
bool namesPerson(std::string_view columnName);

/// The markers of `isMissingMarker`, except for the names Na, Nan and Nat.
bool isNobody(std::string_view text);

/// Makes them missing, and reports it. The columns are in log order.
void dropMissingMarkers(std::vector<Column>& columns, const Origin& origin, ImportReport& report);

} // namespace dltl::core
