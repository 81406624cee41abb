// The fields of a log's import options, and the report that names them.
#pragma once

#include "log/import/import.h"

#include <QWidget>

namespace dltl::ui {

class LogImport;
class MessageList;

QWidget* makeOptionFields(LogImport& import);
/// For an option's name as a flag.
QString fieldLabel(std::string_view option);
QString choiceLabel(std::string_view option, std::string_view value);

/// As a sentence that names the import page's fields, and not the console's flags.
QString withFieldNames(core::Diagnostic diagnostic);

void showReport(MessageList& list, const core::ImportReport& report);

} // namespace dltl::ui
