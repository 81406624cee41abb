// The statement that reads a table or a query from one kind of database.
#pragma once

#include "table/database/database.h"
#include "table/import_options.h"

#include <optional>
#include <set>

namespace dltl::core {

struct DatabaseTable {
    std::string name;
    std::string qualifiedName; ///< With its schema, even where the name needs none.
    QString inSql;
};

/// Views too, sorted.
std::vector<DatabaseTable> tablesIn(const Database& database);

struct DatabaseSelection {
    QString statement;
    std::string table; ///< Empty for a query.
    bool isOrdered = true;
    std::size_t likelyRows = 0; ///< 0 if there is no estimate.

    // Only where the statement gives all as text, and so no longer shows it.
    std::vector<std::string> names;
    std::set<std::size_t> numbers;
    std::string zone;
};

/// Throws a Failure if the options name no table of it, or no single query that only reads.
DatabaseSelection selectionFor(const Database& database, const ImportOptions& options,
                               std::optional<std::size_t> mostRows);

} // namespace dltl::core
