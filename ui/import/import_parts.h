// The fields of the import page.
#pragma once

#include <QWidget>

#include <functional>
#include <string>

namespace dltl::ui {

class LogImport;

QWidget* makeOptionFields(LogImport& import);

/// A field for a database's query, which runs only when the user says so.
QWidget* makeQueryField(LogImport& import);

/// Asks for a server's URL and a password, which is kept in memory alone. `connect` gets the URL.
void askToConnect(QWidget& parent, const std::string& url,
                  const std::function<void(const std::string&)>& connect);

} // namespace dltl::ui
