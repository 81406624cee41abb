#include "log/mod/mod_cells.h"

#include "base/number_text.h"
#include "base/text.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace dltl::core {
namespace {

ColumnType typeOfLetter(char letter) {
    auto type = ColumnType::Number;
    while (letterOf(type) != letter)
        type = static_cast<ColumnType>(static_cast<int>(type) + 1);
    return type;
}

/// The trimmed, non-empty parts between semicolons.
std::vector<std::string_view> membersOf(std::string_view cell) {
    std::vector<std::string_view> members = split(cell, ';');
    std::transform(members.begin(), members.end(), members.begin(), trimmed);
    std::erase(members, std::string_view());
    return members;
}

Value decodeSet(std::string_view cell, Arena& arena) {
    std::vector<Value> members;
    for (const std::string_view member : membersOf(cell))
        members.push_back(Value::ofStr(member));
    return stringSet(members, arena);
}

Value decodeDictionaryValue(std::string_view text) {
    if (const std::optional<bool> truth = parseBool(text))
        return Value::ofBool(*truth);
    const std::optional<double> number = parseFloat(text);
    return number ? Value::ofFloat(*number) : Value::ofStr(text);
}

Value decodeDictionary(std::string_view cell, Arena& arena) {
    std::vector<Value> items;
    std::unordered_map<std::string_view, std::size_t> placeOfKey;
    for (const std::string_view entry : membersOf(cell)) {
        const std::size_t equals = entry.find('=');
        if (equals == std::string_view::npos)
            continue;
        const std::string_view key = trimmed(entry.substr(0, equals));
        const auto [place, isNew] = placeOfKey.emplace(key, items.size());
        if (isNew)
            items.insert(items.end(), {Value::ofStr(key), Value()});
        items[place->second + 1] = decodeDictionaryValue(trimmed(entry.substr(equals + 1)));
    }
    return Value::ofItems(Value::Kind::Dict, copyInto<Value>(arena, items));
}

} // namespace

std::vector<Column> parseModHeader(std::string_view line, const Place& place) {
    std::vector<Column> columns;
    // An atom column has no index, so an attribute may share its name.
    std::set<std::pair<bool, std::string_view>> seen;
    for (std::string_view field : split(line, ',')) {
        field = trimmed(field);
        if (field.find_first_of("asnb@$") != 0)
            throw Failure(concat("column ", columns.size() + 1, " of the header, ", cited(field),
                                 ", has an unknown type letter: a name starts with a (atom), s "
                                 "(string), n (number), b (boolean), @ (set) or $ (dictionary)"),
                          place);
        const std::string_view name = trimmed(field.substr(1));
        const ColumnType type =
            field[0] == 'n' && isModTimeColumn(name) ? ColumnType::Date : typeOfLetter(field[0]);
        if (!seen.emplace(type == ColumnType::Atom, name).second)
            throw Failure(concat("the header has a duplicate column ", cited(name)), place);
        columns.push_back({std::string(name), type});
        columns.back().offsets.common = 0; // Seconds since 1970 are instants.
    }
    return columns;
}

bool isModTimeColumn(std::string_view name) {
    return equalsIgnoringCase(name, "time") || equalsIgnoringCase(name, "timestamp");
}

std::optional<Diagnostic> modCellFault(ColumnType type, std::string_view cell) {
    if (type == ColumnType::Boolean && !cell.empty() && !parseBool(cell))
        return compose(cellText(cited(cell), "a value"), " is neither true nor false; using false");
    if (type == ColumnType::Dictionary)
        for (const std::string_view entry : membersOf(cell))
            if (entry.find('=') == std::string_view::npos)
                return compose(cellText(cited(entry), "an entry"),
                               " is not of the form key=value; leaving it out");
    return std::nullopt;
}

Value decodeModCell(ColumnType type, std::string_view cell, Arena& arena) {
    switch (type) {
    case ColumnType::Atom:
        return cell.empty() ? Value() : Value::ofStr(cell);
    case ColumnType::Boolean:
        return Value::ofBool(parseBool(cell).value_or(false));
    case ColumnType::Set:
        return decodeSet(cell, arena);
    case ColumnType::Dictionary:
        return decodeDictionary(cell, arena);
    default:
        return Value::ofStr(cell);
    }
}

} // namespace dltl::core
