// Builds one filter of the scope from pickers, and says how many traces it would leave.
#pragma once

#include "state/scoping.h"

class QWidget;

namespace dltl::ui {

enum class FilterKind { Attribute, Date, End, Formula };

/// A log must be open. The dialog closes if another is.
void openFilterDialog(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
                      Lanes& lanes, FilterKind kind, QWidget& parent);

} // namespace dltl::ui
