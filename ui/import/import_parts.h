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

/// A field for a database's query, which runs only when the user says so.
QWidget* makeQueryField(LogImport& import);

/// Asks for a server's URL and a password, which is kept in memory alone. `connect` gets the URL.
void askToConnect(QWidget& parent, const std::string& url,
                  const std::function<void(const std::string&)>& connect);

} // namespace dltl::ui
