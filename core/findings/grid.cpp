#include "findings/grid.h"

#include "base/text.h"
#include "findings/amounts.h"
#include "log/display.h"
#include "table/dates/dates.h"

namespace dltl::core {
namespace {

/// QJsonObject would sort the keys, and is too slow for a million rows.
void appendJsonText(std::string& out, std::string_view text) {
    out += '"';
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < ' ' || c == '\x7f')
            appendAll(out, "\\u", hexText(static_cast<char32_t>(c), 4));
        else if (c == '"' || c == '\\')
            appendAll(out, '\\', c);
        else
            out += c;
    }
    out += '"';
}

} // namespace

GridCell GridCell::ofShare(std::size_t part, std::size_t whole) {
    return whole == 0 ? GridCell()
                      : GridCell{Type::Share, percentText(part, whole),
                                 static_cast<double>(part) / static_cast<double>(whole)};
}

void Grid::dropEmptyColumns() {
    for (std::ptrdiff_t column = std::ssize(headings); column-- > 0 && !rows.empty();) {
        if (std::ranges::any_of(rows, [&](const GridRow& row) {
                return row[column].type != GridCell::Type::Empty;
            }))
            continue;
        headings.erase(headings.begin() + column);
        for (GridRow& row : rows)
            row.erase(row.begin() + column);
    }
}

bool holdsFigures(std::span<const GridRow> rows, std::size_t column) {
    return std::ranges::any_of(rows, [&](const GridRow& row) { return row[column].isFigure(); });
}

std::string shownText(const GridCell& cell) {
    switch (cell.type) {
    case GridCell::Type::Number:
        return numberText(cell.number);
    case GridCell::Type::Count:
        return grouped(static_cast<std::size_t>(cell.number));
    case GridCell::Type::Amount:
        return amountText(cell.number);
    case GridCell::Type::Time:
        return dateText({std::floor(cell.number), cell.offset});
    case GridCell::Type::Day:
        return dayText(cell.moment().clock());
    case GridCell::Type::Truth:
        return cell.number != 0 ? "yes" : "no";
    default:
        return cell.text;
    }
}

void appendExact(std::string& out, const GridCell& cell) {
    if (cell.isFigure())
        out += numberText(cell.number);
    else if (cell.type == GridCell::Type::Time)
        out += formatDate(cell.moment()).value_or("");
    else if (cell.type == GridCell::Type::Truth)
        out += cell.number != 0 ? "true" : "false";
    else
        out += shownText(cell);
}

std::vector<std::string> jsonKeysOf(const std::vector<std::string>& headings) {
    std::vector<std::string> keys;
    for (const std::string& heading : headings) {
        std::string& key = keys.emplace_back(keys.empty() ? "{" : ",");
        appendJsonText(key, heading);
        key += ':';
    }
    return keys;
}

void appendJson(std::string& out, const std::vector<std::string>& keys, const GridRow& row) {
    for (std::size_t i = 0; i < row.size(); ++i) {
        const GridCell& cell = row[i];
        const bool isDate = cell.type == GridCell::Type::Time || cell.type == GridCell::Type::Day;
        appendAll(out, keys[i], isDate ? "\"" : "");
        if (cell.type == GridCell::Type::Empty)
            out += "null";
        else if (cell.type == GridCell::Type::Text)
            appendJsonText(out, cell.text);
        else
            appendExact(out, cell);
        out += isDate ? "\"" : "";
    }
    out += "}\n";
}

} // namespace dltl::core
