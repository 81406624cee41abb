#include "findings/column_choices.h"

#include "base/ranges.h"
#include "findings/amounts.h"

namespace dltl::core {
namespace {

const Column* columnIfPresent(const std::string& name, const EventLog& log) {
    const Column* column = log.attributeNamed(name);
    return column != nullptr ? column : findBy(log.columns(), &Column::name, name);
}

} // namespace

std::vector<std::string> amountColumnsOf(const EventLog& log) {
    std::vector<std::string> names;
    for (const Column* column : log.attributes())
        if (column != log.column(Role::Case) && holdsNumbers(*column, log))
            names.push_back(column->name);
    return names;
}

bool lacksAmountColumn(const std::string& name, const EventLog& log) {
    const Column* column = columnIfPresent(name, log);
    return !name.empty() && (column == nullptr || !holdsNumbers(*column, log));
}

bool lacksAnyColumn(const std::vector<std::string>& names, const EventLog& log) {
    return std::ranges::any_of(
        names, [&](const std::string& name) { return columnIfPresent(name, log) == nullptr; });
}

} // namespace dltl::core
