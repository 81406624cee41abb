#pragma once

#include "state/document.h"

class QWidget;

namespace dltl::ui {

/// Asks for the rule's severity, owner and notes and, if it is a constraint, for its text.
void editRuleDetails(Document& document, std::size_t index, QWidget& parent);

} // namespace dltl::ui
