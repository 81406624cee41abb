// The fields of a log's import options, and the report that names them.
#pragma once

#include "log/import/import.h"

#include <QWidget>

namespace dltl::ui {

class LogImport;
class MessageList;

QWidget* makeOptionFields(LogImport& import);
/// As a sentence that names the import page's fields, and not the console's flags.
QString withFieldNames(core::Diagnostic diagnostic);

void showReport(MessageList& list, const core::ImportReport& report);

} // namespace dltl::ui
