// What loading a log decided, changed or left out.
#pragma once

#include "log/import/import.h"

#include <QString>

namespace dltl::ui {

class MessageList;

/// As a sentence that names the import page's fields, and not the console's flags.
QString withFieldNames(core::Diagnostic diagnostic);

void showReport(MessageList& list, const core::ImportReport& report);

} // namespace dltl::ui
