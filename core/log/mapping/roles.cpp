#include "log/mapping/roles.h"

#include "base/ranges.h"
#include "base/text.h"
#include "log/mapping/usual_names.h"
#include "table/name_hints.h"

namespace dltl::core {
namespace {

/// Whether the row names a case and an activity, which no title and no event would.
bool namesRoles(const std::vector<std::string>& cells, const ImportOptions& options) {
    // A report lists its parameters as `Case: all`.
    if (std::ranges::count_if(
            cells, [](const std::string& it) { return trimmed(it).ends_with(':'); }) > 1 &&
        !std::ranges::all_of(
            cells, [](const std::string& it) { return it.empty() || trimmed(it).ends_with(':'); }))
        return false;
    const std::map<Role, std::size_t> roles = proposeRoles(cells);
    const auto names = [&](Role role, const std::string& chosen) {
        return chosen.empty()
                   ? roles.contains(role)
                   : std::any_of(cells.begin(), cells.end(), [&](const std::string& cell) {
                         return equalsIgnoringCase(cell, chosen);
                     });
    };
    return names(Role::Case, options.caseColumns.empty() ? "" : options.caseColumns[0]) &&
           names(Role::Activity, options.activityColumn);
}

void expectTimes(const std::vector<std::string>& columns, const std::vector<NameHints>& hints,
                 const Roles& roles, const ImportOptions& options,
                 std::vector<Expected>& expected) {
    const bool isOpen = options.timeColumn.empty();
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const NameHints& own = hints[column];
        // End Date goes with End Time.
        const auto goesWith = [&](Role role) {
            return roles.contains(role) &&
                   (roles.at(role) == column || (own.isDate && hints[roles.at(role)].isClock &&
                                                 own.stem == hints[roles.at(role)].stem));
        };
        const bool mayBeTime = isOpen && !own.isPlan && !columns[column].starts_with(casePrefix);
        if (expected[column] == Expected::Names)
            continue;
        if (goesWith(Role::Time) || goesWith(Role::Start) ||
            (mayBeTime && own.isDate && !roles.contains(Role::Time)))
            expected[column] = Expected::Times;
        else if (mayBeTime && expected[column] == Expected::Anything)
            expected[column] = Expected::PerhapsTimes;
    }
}

std::vector<Expected> expectedOf(const std::vector<std::string>& columns,
                                 const ImportOptions& options) {
    const Roles roles = rolesByName(columns, options);
    const auto hints =
        transformed(columns, [](const std::string& name) { return NameHints(name); });
    std::vector<Expected> expected;
    for (const std::string& name : columns) {
        const NameHints& own = hints[expected.size()];
        const auto isNamed = [&](const std::string& other) {
            return equalsIgnoringCase(other, name);
        };
        const bool mayBeCase = !roles.contains(Role::Case) && own.isId && !own.isDate &&
                               !own.isClock && !own.isQuantity;
        expected.push_back(rankOfName(name, Role::Case) || rankOfName(name, Role::Resource) ||
                                   std::ranges::any_of(options.atomColumns, isNamed) ||
                                   std::ranges::any_of(options.caseColumns, isNamed)
                               ? Expected::Names
                           : mayBeCase || (!roles.contains(Role::Resource) && namesPerson(name))
                               ? Expected::PerhapsNames
                               : Expected::Anything);
    }
    for (const auto& [role, column] : roles)
        if (role != Role::Time && role != Role::Start)
            expected[column] = Expected::Names;
    expectTimes(columns, hints, roles, options, expected);
    return expected;
}

} // namespace

bool meansNoColumn(std::string_view choice, const std::vector<std::string>& columns) {
    return choice == "none" && std::ranges::find(columns, choice) == columns.end();
}

Roles rolesByName(const std::vector<std::string>& columns, const ImportOptions& options) {
    Roles chosen;
    std::vector<Role> unwanted;
    const auto choose = [&](Role role, const std::string& name, std::string_view option) {
        if (role != Role::Case && role != Role::Activity && meansNoColumn(name, columns))
            unwanted.push_back(role);
        else if (!name.empty())
            chosen[role] = chosenColumn(columns, name, option);
    };
    choose(Role::Case, options.caseColumns.empty() ? "" : options.caseColumns[0], "case");
    choose(Role::Activity, options.activityColumn, "activity");
    choose(Role::Time, options.timeColumn, "timestamp");
    choose(Role::Start, options.startColumn, "start");
    choose(Role::Resource, options.resourceColumn, "resource");
    choose(Role::Lifecycle, options.lifecycleColumn, "lifecycle-column");

    // The resource can be the case too, but a column that was chosen is not also the time.
    std::vector<std::string> free = columns;
    for (const auto& [role, index] : chosen)
        if (!rankOfName(free[index], Role::Resource) && !rankOfName(free[index], Role::Lifecycle))
            free[index].clear();
    chosen.merge(proposeRoles(free));
    for (const Role role : unwanted)
        chosen.erase(role);
    return chosen;
}

TableGuide guideForLog(const ImportOptions& options) {
    return {[options](const auto& cells) { return namesRoles(cells, options); },
            [options](const auto& names) { return expectedOf(names, options); }};
}

} // namespace dltl::core
