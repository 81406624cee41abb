#include "log/display.h"

#include "base/number_text.h"
#include "log/dates.h"

namespace dltl::core {

std::string dateText(double instant) {
    std::optional<std::string> text = formatDate(instant);
    if (!text)
        return numberText(instant);
    text->at(text->find('T')) = ' ';
    return text->substr(0, text->rfind('+'));
}

std::string numberText(double number) {
    const std::string text = formatFloat(number);
    return text.substr(0, text.size() - (text.ends_with(".0") ? 2 : 0));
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
