#include "log/mapping/roles.h"

#include "base/text.h"
#include "log/mapping/usual_names.h"

namespace dltl::core {
namespace {

/// Whether the row names a case and an activity, which no title and no event would.
bool namesRoles(const std::vector<std::string>& cells, const ImportOptions& options) {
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

std::vector<Expected> expectedOf(const std::vector<std::string>& columns,
                                 const ImportOptions& options) {
    const Roles roles = rolesByName(columns, options);
    for (const Role role : {Role::Case, Role::Activity})
        if (!roles.contains(role))
            throw Failure(compose("no column has a usual name for the ",
                                  role == Role::Case ? "case id" : "activity", "; name one of ",
                                  citedList(columns), " with ",
                                  optionFlag(role == Role::Case ? "case" : "activity")));
    std::vector<Expected> expected;
    for (const std::string& name : columns) {
        const Roles usual = proposeRoles({name});
        const auto isNamed = [&](const std::string& atom) {
            return equalsIgnoringCase(atom, name);
        };
        expected.push_back(usual.contains(Role::Case) || usual.contains(Role::Resource) ||
                                   std::ranges::any_of(options.atomColumns, isNamed)
                               ? Expected::Names
                               : Expected::Anything);
    }
    for (const auto& [role, column] : roles)
        if (expected[column] == Expected::Anything)
            expected[column] = role == Role::Time ? Expected::Times : Expected::Names;
    return expected;
}

} // namespace

Roles rolesByName(const std::vector<std::string>& columns, const ImportOptions& options) {
    std::map<Role, std::size_t> chosen;
    const auto choose = [&](Role role, const std::string& name, std::string_view option) {
        if (!name.empty())
            chosen[role] = chosenColumn(columns, name, option);
    };
    const bool wantsNoTime =
        options.timeColumn == "none" && std::count(columns.begin(), columns.end(), "none") == 0;
    choose(Role::Case, options.caseColumns.empty() ? "" : options.caseColumns[0], "case");
    choose(Role::Activity, options.activityColumn, "activity");
    choose(Role::Time, wantsNoTime ? "" : options.timeColumn, "timestamp");

    // The resource can be the case too, but a column that was chosen is not also the time.
    std::vector<std::string> free = columns;
    for (const auto& [role, index] : chosen)
        if (const auto proposed = proposeRoles({free[index]});
            !proposed.contains(Role::Resource) && !proposed.contains(Role::Lifecycle))
            free[index].clear();
    chosen.merge(proposeRoles(free));
    if (wantsNoTime)
        chosen.erase(Role::Time);
    return chosen;
}

TableGuide guideForLog(const ImportOptions& options) {
    return {[options](const auto& cells) { return namesRoles(cells, options); },
            [options](const auto& names) { return expectedOf(names, options); }};
}

} // namespace dltl::core
