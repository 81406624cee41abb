// What the text of a query shows, in any dialect of SQL.
#pragma once

#include "table/database/database.h"

namespace dltl::core {

/// Without its closing semicolon. Throws a Failure unless it is one statement that only reads.
QString singleQuery(const std::string& text, DatabaseSettings::Driver driver);

/// An ORDER BY in a window, an aggregate or an inner query does not sort the result.
bool ordersItsRows(QString query);

} // namespace dltl::core
