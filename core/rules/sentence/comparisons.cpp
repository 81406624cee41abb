#include "rules/sentence/comparisons.h"

#include "base/number_text.h"
#include "base/qt_text.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "expr/quoting.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "rules/sentence/log_names.h"
#include "table/dates/dates.h"

#include <cmath>

namespace dltl::core {
namespace {

std::optional<std::string> numberLiteralOf(const std::string& text) {
    const std::optional<double> number = parseFloat(text);
    if (!number || !std::isfinite(*number))
        return std::nullopt;
    return numberText(*number);
}

/// The start of the day, for a date without a time.
std::optional<double> dayIn(const std::string& text) {
    const DateReadings date = readDate(text);
    return date.hasTime ? std::nullopt : date.certain;
}

/// For a .mod log, whose formulas have no `date`, and whose times have no offsets.
std::string dayTestInSeconds(const std::string& read, Operator op, double day) {
    using enum Operator;
    const std::string start = numberText(day);
    const std::string end = numberText(day + secondsPerDay);
    return op == Less           ? concat(read, " < ", start)
           : op == LessEqual    ? concat(read, " < ", end)
           : op == Greater      ? concat(read, " >= ", end)
           : op == GreaterEqual ? concat(read, " >= ", start)
           : op == NotEqual     ? concat('(', read, " < ", start, " or ", read, " >= ", end, ')')
                                : concat(start, " <= ", read, " < ", end);
}

/// A formula on a .mod log would find such sides unequal, or order them alphabetically.
void refuseOnClassicLog(const Column& a, Operator op, const Column& b, const EventLog& log) {
    if ((a.type == ColumnType::Text) != (b.type == ColumnType::Text))
        throw Failure(concat(cited(a.name), " holds ", describe(a.type), " and ", cited(b.name),
                             ' ', describe(b.type), ", so they cannot be compared"));
    for (const Column* column : {&a, &b})
        if (!isEquality(op) && column->type == ColumnType::Text &&
            log.plainValuesOf(*column).kind != PlainValues::Kind::Text)
            throw Failure(
                concat(cited(column->name),
                       " is a text column of this .mod log, so it cannot be compared by size"));
}

} // namespace

std::string ComparisonWriter::between(const Operand& left, Operator op, const Operand& right,
                                      bool alwaysGuards) const {
    if (log_.isClassic() && left.column != nullptr && right.column != nullptr)
        refuseOnClassicLog(*left.column, op, *right.column, log_);
    const bool needsGuards =
        log_.isClassic() || (left.variable == right.variable && (isEquality(op) || alwaysGuards)) ||
        ((left.variable.empty() || right.variable.empty()) &&
         (op == Operator::NotEqual || alwaysGuards));
    return concat(guard(left, needsGuards), guard(right, needsGuards), left.text, ' ', symbolOf(op),
                  ' ', right.text);
}

std::string ComparisonWriter::withLiterals(const Operand& read, Operator op,
                                           std::span<const Clause> literals, bool alwaysGuards) {
    const auto isDay = [&](const Clause& it) {
        return it.kind != Clause::Kind::Number && dayIn(it.text).has_value();
    };
    if (read.column != nullptr && holdsTimes(*read.column) && std::ranges::any_of(literals, isDay))
        return guard(read, alwaysGuards) + withDays(read, op, literals);
    const bool isNegative = op == Operator::NotEqual || op == Operator::NotIn;
    const bool orders = isRelational(op) && !isEquality(op);
    std::vector<std::string> texts;
    // The check refuses an attribute that the log lacks.
    const Column unknown{.type = ColumnType::Mixed};
    for (const Clause& literal : literals)
        std::ranges::move(
            literalsOf(literal, read.column != nullptr ? *read.column : unknown, orders),
            std::back_inserter(texts));
    const std::string test = texts.size() > 1
                                 ? concat(isNegative ? "not in (" : "in (", join(texts, ", "), ')')
                                 : concat(orders       ? symbolOf(op)
                                          : isNegative ? "!="
                                                       : "==",
                                          ' ', texts[0]);
    return concat(guard(read, isNegative || alwaysGuards), read.text, ' ', test);
}

/// A date stands for the whole day.
std::string ComparisonWriter::withDays(const Operand& read, Operator op,
                                       std::span<const Clause> literals) const {
    using enum Operator;
    std::vector<std::string> tests;
    for (const Clause& literal : literals) {
        const std::optional<double> day = dayIn(literal.text);
        if (!day)
            throw Failure(concat(cited(literal.text), " is listed with whole days, but is none"));
        const Operator each = op == In ? Equal : op == NotIn ? NotEqual : op;
        tests.push_back(log_.isClassic() ? dayTestInSeconds(read.text, each, *day)
                                         : concat("date(", read.text, ") ", symbolOf(each), " '",
                                                  dayText(*day), '\''));
    }
    const std::string all = join(tests, op == NotEqual || op == NotIn ? " and " : " or ");
    return (op == NotEqual || op == NotIn ? guard(read, !log_.isClassic()) : "") +
           (tests.size() > 1 ? concat('(', all, ')') : all);
}

std::vector<std::string> ComparisonWriter::literalsOf(const Clause& literal, const Column& column,
                                                      bool orders) {
    const std::string& value = literal.text;
    const std::optional<std::string> number = numberLiteralOf(value);
    const std::optional<bool> truth =
        column.type == ColumnType::Boolean ? truthIn(value) : parseBool(value);
    const std::string text = literalOf(Value::ofStr(value));
    const auto misfit = [&](std::string_view kind) {
        return Failure(concat(cited(column.name), " holds ", kind,
                              ", so it cannot be compared with ", cited(value),
                              orders ? " by size" : ""));
    };
    if (const std::optional<double> instant = readDate(value).certain;
        instant && holdsTimes(column))
        return {log_.isClassic() ? numberText(*instant) : text};
    if (column.holdsDates())
        throw misfit("dates, which are written as 2024-01-31");
    if (!column.isCoded() && !number)
        throw misfit("numbers, which are written as 1234.5");
    if (column.type == ColumnType::Boolean && (!truth || orders))
        throw misfit("true or false");
    if (column.type == ColumnType::Set || column.type == ColumnType::Dictionary)
        throw misfit("several values at each event");
    // The check reads a quoted value as the cells plainly are. `column` may be a stand-in.
    if (!log_.isClassic() && !column.values.empty() && column.type != ColumnType::Boolean) {
        const PlainValues& plain = log_.plainValuesOf(column);
        if (orders && (number ? plain.scalars == 0 && plain.words > 0
                              : plain.kind == PlainValues::Kind::Numbers && plain.words == 0))
            throw misfit(number ? "text" : "numbers, which are written as 1234.5");
        if (!orders && plain.kind == PlainValues::Kind::Text &&
            !holdsText(column, column.shownSpelling(value)))
            warnings.insert(concat("no event has ", cited(value), " as its ", cited(column.name)));
        // As in a formula, 4711 is a number, which 04711 equals, while "4711" and 04711 are
        // spellings.
        return {literal.kind == Clause::Kind::Number && number && quantityIn(value) &&
                        plain.scalars > 0
                    ? *number
                    : text};
    }
    if (column.type == ColumnType::Text && orders && number)
        throw misfit("text");
    if (column.type == ColumnType::Text && !orders &&
        !holdsText(column, column.shownSpelling(value)))
        warnings.insert(concat("no event has ", cited(value), " as its ", cited(column.name)));
    if (column.type == ColumnType::Text || (!number && !truth))
        return {text};
    const std::string other = number.value_or(truth == true ? "True" : "False");
    return !orders && holdsText(column, column.shownSpelling(value)) ? std::vector{other, text}
                                                                     : std::vector{other};
}

std::string ComparisonWriter::containing(const Operand& read, const std::string& text,
                                         bool alwaysGuards) {
    if (read.column == nullptr || !read.column->isCoded() ||
        read.column->type == ColumnType::Boolean)
        throw Failure(concat(read.column != nullptr ? cited(read.column->name) : "this",
                             " holds no text, so it cannot contain any"));
    const auto some = [&](Qt::CaseSensitivity sensitivity) {
        return std::ranges::find_if(read.column->values, [&, wanted = qt(text)](Value value) {
            return value.hasItems() || qt(textOf(value)).contains(wanted, sensitivity);
        });
    };
    if (const auto end = read.column->values.end(); some(Qt::CaseSensitive) == end) {
        if (const auto near = some(Qt::CaseInsensitive); near != end) {
            const QString cell = qt(textOf(*near));
            throw Failure(concat(
                "no ", cited(read.column->name), " contains ", cited(text),
                didYouMean(
                    {cell.mid(cell.indexOf(qt(text), 0, Qt::CaseInsensitive), qt(text).size())
                         .toStdString()})));
        }
        warnings.insert(concat("no ", cited(read.column->name), " contains ", cited(text)));
    }
    return concat(guard(read, alwaysGuards), literalOf(Value::ofStr(text)), " in ", read.text);
}

std::string ComparisonWriter::guard(const Operand& read, bool isNeeded) const {
    const Column* column = read.column;
    if (!isNeeded || column == nullptr || read.variable.empty())
        return {};
    if (!log_.isClassic())
        return column != log_.column(Role::Resource) && column->hasMissing() &&
                       log_.gapsIn(*column) != column->missing
                   ? concat("recorded(", read.text, ") and ")
                   : "";
    std::string text;
    if (column->type == ColumnType::Text)
        text += read.text + " != '' and ";
    for (const Value value : column->values)
        if (value.is(Value::Kind::Str) && !value.text().empty() && trimmed(value.text()).empty())
            text += concat(read.text, " != ", literalOf(value), " and ");
    return column->type == ColumnType::Number ? concat(read.text, " == ", read.text, " and ")
                                              : text;
}

std::string ComparisonWriter::secondsText(double seconds) const {
    for (const auto& [name, length] :
         {std::pair("DAY", double{secondsPerDay}), {"HOUR", 3'600.0}, {"MINUTE", 60.0}})
        if (seconds > 0 && std::fmod(seconds, length) == 0 && !log_.tupleIndexOf(name))
            return concat(numberText(seconds / length), " * ", name);
    return numberText(seconds);
}

} // namespace dltl::core
