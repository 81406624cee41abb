#include "log/mapping/mapping.h"

#include "base/ranges.h"
#include "log/import/assembly.h"
#include "log/import/case_table.h"
#include "table/types/chosen_types.h"

namespace dltl::core {

Mapping::Mapping(Table& source, const ImportOptions& choices, ImportReport& findings)
    : table(source), options(choices), report(findings),
      names(transformed(source.columns, &Column::name)), hints(names.begin(), names.end()),
      givenTypes(chosenTypes(names, withoutCaseTableTypes(choices))),
      roles(rolesByName(names, choices)) {
    for (const auto& [role, choice] : {std::pair(Role::Resource, &choices.resourceColumn),
                                       {Role::Lifecycle, &choices.lifecycleColumn}})
        if (choice->empty() && roles.contains(role) &&
            table.ofObjects.contains(names[roles.at(role)]))
            roles.erase(role);
}

std::map<Role, std::string> Mapping::namesOfRoles() const {
    std::map<Role, std::string> named;
    for (const auto& [role, column] : roles)
        named[role] = table.columns[column].name;
    return named;
}

bool Mapping::playsRole(std::size_t column) const {
    return std::ranges::any_of(roles, [&](const auto& role) { return role.second == column; }) ||
           std::ranges::any_of(options.caseColumns, [&](const std::string& name) {
               return equalsIgnoringCase(name, names[column]);
           });
}

std::vector<std::size_t> Mapping::where(const std::function<bool(std::size_t)>& isWanted) const {
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < names.size(); ++column)
        if (isWanted(column))
            found.push_back(column);
    return found;
}

std::string Mapping::listed(const std::vector<std::size_t>& columns) const {
    return citedList(transformed(columns, [&](std::size_t column) { return names[column]; }));
}

std::size_t Mapping::filledCount(std::size_t column) const {
    const Column& cells = table.columns[column];
    return table.rowCount -
           (cells.isCoded() ? std::ranges::count(cells.codes, 0U) : cells.missing.count());
}

bool Mapping::describesCases(std::size_t column) const {
    const Column& cases = *find(Role::Case);
    std::vector<std::uint64_t> keys(cases.values.size(), noCell);
    bool repeats = false;
    for (EventIndex row = 0; row < table.rowCount; ++row) {
        const std::uint64_t key = table.columns[column].keyAt(row);
        std::uint64_t& first = keys[cases.codes[row]];
        if (key == noCell || cases.codes[row] == 0)
            continue;
        if (first != noCell && first != key)
            return false;
        repeats = repeats || first == key;
        first = key;
    }
    return repeats;
}

std::size_t Mapping::append(Column column) const {
    while (findColumn(table.columns, column.name) != nullptr)
        column.name += '_';
    table.header.push_back(column.name);
    table.columns.push_back(std::move(column));
    return table.columns.size() - 1;
}

void Mapping::remove(std::size_t column) {
    const auto eraseFrom = [&](auto&... lists) {
        (lists.erase(lists.begin() + static_cast<std::ptrdiff_t>(column)), ...);
    };
    eraseFrom(table.columns, table.header, names, hints, givenTypes);
    for (auto& [role, place] : roles)
        place -= place > column ? 1 : 0;
}

} // namespace dltl::core
