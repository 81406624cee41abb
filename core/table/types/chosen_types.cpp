#include "table/types/chosen_types.h"

#include "table/table.h"

namespace dltl::core {

std::vector<std::optional<ColumnType>> chosenTypes(const std::vector<std::string>& columns,
                                                   const ImportOptions& options) {
    static const std::map<std::string_view, ColumnType> named = {{"text", ColumnType::Text},
                                                                 {"number", ColumnType::Number},
                                                                 {"date", ColumnType::Date},
                                                                 {"boolean", ColumnType::Boolean}};
    std::vector<std::optional<ColumnType>> types(columns.size());
    for (const std::string_view choice : options.types) {
        const std::size_t sign = choice.rfind('=');
        const auto type = named.find(trimmed(choice.substr(sign + 1)));
        if (sign == std::string_view::npos || type == named.end())
            throw Failure(compose(optionFlag("type"),
                                  " takes COLUMN=text, number, date or boolean, not ",
                                  cited(choice)));
        types[chosenColumn(columns, trimmed(choice.substr(0, sign)), "type")] = type->second;
    }
    return types;
}

} // namespace dltl::core
