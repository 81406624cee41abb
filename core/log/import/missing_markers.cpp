#include "log/import/missing_markers.h"

#include "base/text.h"
#include "log/plain_values.h"
#include "table/name_hints.h"
#include "table/types/evidence.h"

namespace dltl::core {
namespace {

struct Markers {
    std::size_t cells = 0;
    std::string example;
};

Markers dropNans(Column& column) {
    Markers found{0, "NaN"};
    for (std::size_t event = 0; event < column.numbers.size(); ++event) {
        if (std::isnan(column.numbers[event])) {
            column.setMissing(event);
            ++found.cells;
        }
    }
    return found;
}

Markers dropCodedMarkers(Column& column, bool isResource) {
    std::vector<std::size_t> suspects;
    for (std::size_t code = 0; code < column.values.size(); ++code)
        if (const Value value = column.values[code];
            value.is(Value::Kind::Str) ? isMissingMarker(trimmed(value.text()))
                                       : value.is(Value::Kind::Float) && std::isnan(value.real()))
            suspects.push_back(code);
    if (suspects.empty())
        return {};

    const bool isPerson = isResource || namesPerson(column.name);
    const PlainValues plain(column);
    const bool isAmongNumbers =
        plain.kind != PlainValues::Kind::Text && plain.scalars + suspects.size() >= plain.words;
    Markers found;
    std::vector<bool> isDropped(column.values.size());
    for (const std::size_t code : suspects) {
        const std::string text(trimmed(textOf(column.values[code])));
        if (text.empty() || text == "nan" || text == "NaN" || isAmongNumbers ||
            (isPerson && isNobody(text, column.name))) {
            found.example = found.example.empty() ? text : found.example;
            isDropped[code] = true;
            column.values[code] = {};
        }
    }
    for (std::size_t event = 0; event < column.codes.size(); ++event) {
        if (isDropped[column.codes[event]]) {
            column.setMissing(event);
            ++found.cells;
        }
    }
    return found;
}

} // namespace

bool isNobody(std::string_view text, std::string_view columnName) {
    if (text == "?" && columnName == "org:group")
        return false;
    const auto isOneOf = [&](std::initializer_list<std::string_view> words, auto same) {
        return std::ranges::any_of(words, [&](std::string_view word) { return same(word, text); });
    };
    return !text.empty() && isMissingMarker(text) &&
           (!isOneOf({"na", "nan", "nat"}, equalsIgnoringCase) ||
            isOneOf({"NA", "NaN", "nan", "NaT"}, std::equal_to()));
}

void dropMissingMarkers(std::vector<Column>& columns, const Origin& origin, ImportReport& report) {
    for (Column& column : columns) {
        if (columnHasRole(column.name, Role::Case, origin.roles) ||
            columnHasRole(column.name, Role::Activity, origin.roles))
            continue;
        const Markers found =
            column.type == ColumnType::Number
                ? dropNans(column)
                : dropCodedMarkers(column,
                                   columnHasRole(column.name, Role::Resource, origin.roles));
        if (found.cells > 0)
            report.note(
                ImportReport::Topic::MissingValues,
                compose("read ",
                        counted(found.cells, found.example.empty() ? "blank value" : "value"),
                        " of ", cited(column.name), " as missing",
                        cellText(found.example.empty() ? "" : ", such as " + cited(found.example))),
                found.cells);
    }
}

} // namespace dltl::core
