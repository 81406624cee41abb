#include "log/mapping/other_roles.h"

#include "base/ranges.h"
#include "log/mapping/case_ids.h"
#include "log/mapping/usual_names.h"
#include "log/plain_values.h"
#include "log/transitions.h"
#include "table/name_hints.h"

#include <unordered_map>

namespace dltl::core {
namespace {

/// A status of Started or Completed may be that of the whole case, so it takes a pair of events.
bool holdsTransitions(const Mapping& mapping, const Column& column) {
    constexpr std::size_t mostValues = 40;
    if (column.type != ColumnType::Text || column.values.size() > mostValues)
        return false;
    const std::vector<Transition> transitions = transformed(column.values, transitionOf);
    if (std::count(transitions.begin() + 1, transitions.end(), Transition::Unknown) > 0)
        return false;
    const Column& cases = *mapping.find(Role::Case);
    const Column& activities = *mapping.find(Role::Activity);
    std::unordered_map<std::uint64_t, Transition> seen;
    for (std::size_t row = 0; row < column.codes.size(); ++row) {
        const Transition own = transitions[column.codes[row]];
        if ((own == Transition::Start || own == Transition::Completion) &&
            seen.emplace(std::uint64_t{cases.codes[row]} << 32 | activities.codes[row], own)
                    .first->second != own)
            return true;
    }
    return false;
}

} // namespace

void findResource(Mapping& mapping) {
    if (mapping.roles.contains(Role::Resource) || !mapping.options.resourceColumn.empty())
        return;
    const std::vector<std::size_t> people = mapping.where([&](std::size_t it) {
        const Column& column = mapping[it];
        return (column.type == ColumnType::Text || column.type == ColumnType::Integer) &&
               namesPerson(column.name) && !mapping.table.ofObjects.contains(column.name) &&
               column.name.find(':') == std::string::npos && !mapping.playsRole(it) &&
               2 * mapping.filledCount(it) > mapping.table.rowCount &&
               (mapping.find(Role::Case)->values.size() <= 2 || !mapping.describesCases(it));
    });
    if (people.size() == 1) {
        mapping.roles[Role::Resource] = people[0];
        spellOutNumbers(mapping[people[0]]);
    }
    if (people.size() > 1)
        mapping.report.note(ImportReport::Topic::Columns,
                            compose("the resource could be any of ", mapping.listed(people),
                                    "; to use x[resource], name one with ",
                                    optionFlag("resource")));
}

void findLifecycle(Mapping& mapping) {
    if (mapping.roles.contains(Role::Lifecycle) || !mapping.options.lifecycleColumn.empty())
        return;
    const std::vector<std::size_t> places = mapping.where([&](std::size_t it) {
        return !mapping.playsRole(it) && !mapping.table.ofObjects.contains(mapping.names[it]) &&
               holdsTransitions(mapping, mapping[it]);
    });
    if (places.size() > 1)
        throw Failure(compose("the lifecycle could be any of ", mapping.listed(places),
                              "; name one with ", optionFlag("lifecycle-column")));
    if (!places.empty())
        mapping.roles[Role::Lifecycle] = places[0];
}

const Column* findSorting(const Mapping& mapping) {
    const std::string& choice = mapping.options.orderBy;
    if (meansNoColumn(choice, mapping.names) || mapping.options.order == "file")
        return nullptr;
    if (!choice.empty())
        return &mapping[chosenColumn(mapping.names, choice, "order-by")];
    const std::vector<std::size_t> places = mapping.where([&](std::size_t it) {
        return namesSorting(mapping.names[it]) && !mapping.playsRole(it) &&
               std::ranges::all_of(mapping[it].values, [](Value value) {
                   return value.is(Value::Kind::None) || numberIn(textOf(value));
               });
    });
    if (places.size() > 1)
        throw Failure(compose("the order could be in any of ", mapping.listed(places),
                              "; name one with ", optionFlag("order-by")));
    return places.empty() ? nullptr : &mapping[places[0]];
}

} // namespace dltl::core
