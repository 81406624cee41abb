// Which attributes of an XES event make its activity.
#pragma once

#include "log/import/import.h"
#include "log/xes/xes_cell.h"

namespace dltl::core {

/// The column that a classifier of several keys adds: their values, joined by `+`.
inline constexpr std::string_view classifiedColumn = "activity";

/// `choice` is the name of one of the log's classifiers, or keys split by commas or spaces; empty
/// means `concept:name`. Returns the name of the activity's column among the events' `columns`.
std::string applyClassifier(const XesHeader& header, std::string_view choice,
                            std::vector<Column>& columns, ImportReport& report);

} // namespace dltl::core
