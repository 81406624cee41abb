// A table on its way to becoming a log, with the roles that are known so far.
#pragma once

#include "log/mapping/roles.h"
#include "table/name_hints.h"

namespace dltl::core {

struct Mapping {
    Mapping(Table& source, const ImportOptions& choices, ImportReport& findings);

    Table& table;
    const ImportOptions& options;
    ImportReport& report;
    // Of the columns that the source had.
    std::vector<std::string> names;
    std::vector<NameHints> hints;
    std::vector<std::optional<ColumnType>> givenTypes;
    Roles roles;

    Column& operator[](std::size_t column) const { return table.columns[column]; }
    /// Null if no column plays it.
    Column* find(Role role) const {
        return roles.contains(role) ? &table.columns[roles.at(role)] : nullptr;
    }
    std::map<Role, std::string> namesOfRoles() const;
    bool playsRole(std::size_t column) const;
    /// The columns of the source for which `isWanted` holds.
    std::vector<std::size_t> where(const std::function<bool(std::size_t)>& isWanted) const;
    std::string listed(const std::vector<std::size_t>& columns) const;

    std::size_t filledCount(std::size_t column) const;
    /// Whether some case has two rows with a value, and no case has two values.
    bool describesCases(std::size_t column) const;
    /// Adds a column, under a name that no other has, and returns its place.
    std::size_t append(Column column) const;
    /// Of a column of the source that plays no role.
    void remove(std::size_t column);
};

} // namespace dltl::core
