#include "log/display.h"

#include "base/number_text.h"
#include "base/text.h"
#include "log/dates/dates.h"
#include <cmath>

namespace dltl::core {

std::string dateText(double instant) {
    std::optional<std::string> text = formatDate(instant);
    if (!text)
        return numberText(instant);
    text->at(text->find('T')) = ' ';
    return text->substr(0, text->rfind('+'));
}

std::string shortDateText(double instant) {
    const std::string text = dateText(instant);
    return text.ends_with(" 00:00:00") ? text.substr(0, text.find(' ')) : text;
}

std::string numberText(double number) {
    const std::string text = formatFloat(number);
    return text.substr(0, text.size() - (text.ends_with(".0") ? 2 : 0));
}

std::string percentText(std::size_t part, std::size_t whole) {
    if (whole == 0)
        return {};
    const double percent =
        roundToDecimals(100 * static_cast<double>(part) / static_cast<double>(whole), 1);
    if (percent == 100 && part < whole)
        return ">99.9%";
    return percent == 0 && part > 0 ? "<0.1%" : numberText(percent) + '%';
}

std::string shareText(std::size_t part, std::size_t whole) {
    return concat(grouped(part), " (", percentText(part, whole), ')');
}

std::string durationText(double seconds, int mostUnits) {
    constexpr auto units = std::to_array<std::pair<double, const char*>>(
        {{86'400, " d"}, {3'600, " h"}, {60, " min"}});
    std::vector<std::string> parts;
    double rest = std::abs(seconds);
    for (const auto& [length, name] : units) {
        if (rest >= length && std::isfinite(rest) && mostUnits > 0) {
            parts.push_back(numberText(std::floor(rest / length)) + name);
            rest = std::fmod(rest, length);
        }
        mostUnits -= parts.empty() ? 0 : 1;
    }
    if (parts.empty() || (mostUnits > 0 && rest > 0))
        parts.push_back(numberText(roundToDecimals(rest, 6)) + " s");
    return join(parts, " ");
}

std::string valueText(const Column& column, Value value) {
    if (column.holdsDates() && value.isNumber())
        return dateText(value.real());
    return value.is(Value::Kind::Float) ? numberText(value.real()) : textOf(value);
}

std::string_view typeText(const Column& column) {
    constexpr auto words = std::to_array<std::string_view>(
        {"number", "integer", "date", "atom", "text", "yes/no", "set", "dictionary", "mixed"});
    return column.holdsDates() ? "date" : words[static_cast<std::size_t>(column.type)];
}

std::string headingOf(const Column& column) {
    return column.holdsDates() ? column.name + " (UTC)" : column.name;
}

bool repeatsAnAttribute(const Column& column, const EventLog& log) {
    return column.type == ColumnType::Atom && log.origin().format != LogFormat::Mod &&
           log.attributeNamed(column.name) != nullptr;
}

const Column* activityColumn(const EventLog& log) {
    for (const Column& column : log.columns())
        if (column.type == ColumnType::Atom)
            return &column;
    return nullptr;
}

std::string_view eventName(const EventLog& log, EventIndex event) {
    const Column* column = activityColumn(log);
    const Value name = column == nullptr ? Value() : column->at(event);
    return name.is(Value::Kind::Str) ? name.text() : std::string_view();
}

} // namespace dltl::core
