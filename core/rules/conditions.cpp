#include "rules/conditions.h"

#include "base/number_text.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "expr/quoting.h"
#include "formula/shapes.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "table/dates/dates.h"

#include <cmath>

namespace dltl::core {
namespace {

using Kind = Condition::Kind;

bool hasText(const Column& column, std::string_view text) {
    return std::ranges::any_of(column.values, [&](Value value) {
        return value.is(Value::Kind::Str) && value.text() == text;
    });
}

std::optional<std::string> numberLiteralOf(const std::string& text) {
    const std::optional<double> number = parseFloat(text);
    if (!number || !std::isfinite(*number))
        return std::nullopt;
    return numberText(*number);
}

/// A formula on a .mod log would find such sides unequal, or order them alphabetically.
void refuseOnClassicLog(const Condition& condition, const EventLog& log) {
    const Column* a = log.attributeNamed(condition.left.name);
    const Column* b = log.attributeNamed(condition.right.name);
    if (!log.isClassic() || a == nullptr || b == nullptr)
        return;
    if ((a->type == ColumnType::Text) != (b->type == ColumnType::Text))
        throw Failure(concat(cited(a->name), " holds ", describe(a->type), " and ", cited(b->name),
                             ' ', describe(b->type), ", so they cannot be compared"));
    for (const Column* column : {a, b})
        if (!isEquality(condition.op) && column->type == ColumnType::Text &&
            log.plainValuesOf(*column).kind != PlainValues::Kind::Text)
            throw Failure(
                concat(cited(column->name),
                       " is a text column of this .mod log, so it cannot be compared by size"));
}

/// The start of the day, for a date without a time.
std::optional<double> dayIn(const std::string& text) {
    const DateReadings date = readDate(unquoted(text));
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

} // namespace

bool Condition::readsPartner() const {
    return left.isOfPartner || right.isOfPartner ||
           std::ranges::any_of(parts, &Condition::readsPartner);
}

Condition sameValue(const std::string& attribute, bool isSame) {
    return {.kind = Kind::Attributes,
            .left = {attribute, true},
            .op = isSame ? Operator::Equal : Operator::NotEqual,
            .right = {attribute}};
}

FormulaPtr ConditionWriter::write(const Condition& condition, char trigger, char partner) {
    const char left = condition.left.isOfPartner ? partner : trigger;
    const char right = condition.right.isOfPartner ? partner : trigger;
    if (condition.kind == Kind::Values)
        return withValues(condition, left);
    if (condition.kind == Kind::Attributes) {
        refuseOnClassicLog(condition, log_);
        const bool passesOnMissing =
            log_.isClassic() || (left == right && isEquality(condition.op));
        return dataFormula(left == right ? std::string{left} : std::string{trigger, partner},
                           concat(guard(left, condition.left.name, passesOnMissing),
                                  guard(right, condition.right.name, passesOnMissing),
                                  cell(left, condition.left.name), ' ', symbolOf(condition.op), ' ',
                                  cell(right, condition.right.name)));
    }
    std::vector<FormulaPtr> parts;
    for (const Condition& part : condition.parts)
        parts.push_back(write(part, trigger, partner));
    return junction(condition.kind == Kind::All ? Op::And : Op::Or, parts);
}

FormulaPtr ConditionWriter::withValues(const Condition& condition, char variable) {
    const std::string& name = condition.left.name;
    const Column* column = log_.attributeNamed(name);
    if (column != nullptr && column->holdsDates() &&
        std::ranges::any_of(condition.values, [](const auto& it) { return dayIn(it).has_value(); }))
        return withDays(condition, variable);
    const bool isNegative = condition.op == Operator::NotEqual || condition.op == Operator::NotIn;
    const bool orders = isRelational(condition.op) && !isEquality(condition.op);
    std::vector<std::string> literals;
    // The check refuses an attribute that the log lacks.
    const Column unknown{.type = ColumnType::Mixed};
    for (const std::string& value : condition.values)
        std::ranges::move(literalsOf(value, column != nullptr ? *column : unknown, orders),
                          std::back_inserter(literals));
    const std::string test =
        literals.size() > 1 ? concat(isNegative ? "not in (" : "in (", join(literals, ", "), ')')
                            : concat(orders       ? symbolOf(condition.op)
                                     : isNegative ? "!="
                                                  : "==",
                                     ' ', literals[0]);
    return dataFormula({variable},
                       concat(guard(variable, name, isNegative), cell(variable, name), ' ', test));
}

/// A date stands for the whole day.
FormulaPtr ConditionWriter::withDays(const Condition& condition, char variable) const {
    using enum Operator;
    const Operator op = condition.op;
    const std::string read = cell(variable, condition.left.name);
    const bool isNegative = op == NotEqual || op == NotIn;
    std::vector<std::string> tests;
    for (const std::string& value : condition.values) {
        const std::optional<double> day = dayIn(value);
        if (!day)
            throw Failure(concat(cited(value), " is listed with whole days, but is none"));
        const Operator each = op == In ? Equal : op == NotIn ? NotEqual : op;
        tests.push_back(log_.isClassic() ? dayTestInSeconds(read, each, *day)
                                         : concat("date(", read, ") ", symbolOf(each), " '",
                                                  dayText(*day), '\''));
    }
    const std::string all = join(tests, isNegative ? " and " : " or ");
    return dataFormula({variable}, guard(variable, condition.left.name, false) +
                                       (tests.size() > 1 ? concat('(', all, ')') : all));
}

std::vector<std::string> ConditionWriter::literalsOf(const std::string& typed, const Column& column,
                                                     bool orders) {
    const std::string value(hasText(column, typed) ? std::string_view(typed) : unquoted(typed));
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
        instant && column.holdsDates())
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
        if (!orders && plain.kind == PlainValues::Kind::Text && !hasText(column, value))
            warnings.push_back(
                concat("no event has ", cited(value), " as its ", cited(column.name)));
        // As in a formula, 4711 is a number, which 04711 equals, while "4711" and 04711 are
        // spellings.
        return {typed == value && number && quantityIn(value) && plain.scalars > 0 ? *number
                                                                                   : text};
    }
    if (column.type == ColumnType::Text && orders && number)
        throw misfit("text");
    if (column.type == ColumnType::Text && !orders && !hasText(column, value))
        warnings.push_back(concat("no event has ", cited(value), " as its ", cited(column.name)));
    if (column.type == ColumnType::Text || (!number && !truth))
        return {text};
    const std::string other = number.value_or(truth == true ? "True" : "False");
    return !orders && hasText(column, value) ? std::vector{other, text} : std::vector{other};
}

std::string ConditionWriter::cell(char variable, const std::string& attribute) const {
    const Column* column = log_.attributeNamed(attribute);
    return concat(
        variable, '[',
        column != nullptr ? attributeKey(*column, log_) : literalOf(Value::ofStr(attribute)), ']');
}

std::string ConditionWriter::guard(char variable, const std::string& attribute,
                                   bool passesOnMissing) const {
    const Column* column = log_.attributeNamed(attribute);
    if (!passesOnMissing || column == nullptr)
        return {};
    const std::string read = cell(variable, attribute);
    if (!log_.isClassic())
        return column->hasMissing() && log_.gapsIn(*column) != column->missing
                   ? concat("recorded(", read, ") and ")
                   : "";
    std::string text;
    if (column->type == ColumnType::Text)
        text += read + " != '' and ";
    for (const Value value : column->values)
        if (value.is(Value::Kind::Str) && !value.text().empty() && trimmed(value.text()).empty())
            text += concat(read, " != ", literalOf(value), " and ");
    return column->type == ColumnType::Number ? concat(read, " == ", read, " and ") : text;
}

std::string ConditionWriter::secondsText(double seconds) const {
    for (const auto& [name, length] :
         {std::pair("DAY", double{secondsPerDay}), {"HOUR", 3'600.0}, {"MINUTE", 60.0}})
        if (seconds > 0 && std::fmod(seconds, length) == 0 && !log_.tupleIndexOf(name))
            return concat(numberText(seconds / length), " * ", name);
    return numberText(seconds);
}

FormulaPtr ConditionWriter::write(TimeWindow window, char trigger, char partner) const {
    const Column* time = log_.column(Role::Time);
    if (time == nullptr)
        throw Failure("this log has no times, so a time limit cannot be checked");
    return dataFormula({trigger, partner},
                       concat(guard(trigger, time->name, false), guard(partner, time->name, false),
                              window.least > 0 ? secondsText(window.least) + " <= " : "", "abs(",
                              cell(partner, time->name), " - ", cell(trigger, time->name),
                              ") <= ", secondsText(window.most)));
}

std::string inWords(const Condition& condition, bool isOfPartner) {
    const std::string& name = condition.left.name;
    const auto whose = [](const EventAttribute& attribute) {
        return concat(attribute.isOfPartner ? "the other event's " : "the trigger's ",
                      attribute.name);
    };
    if (condition.kind == Kind::Values)
        return concat(condition.left.isOfPartner == isOfPartner ? name : whose(condition.left),
                      " is ", relationWords(condition.op), join(condition.values, ", "));
    if (condition.kind == Kind::Attributes && name == condition.right.name &&
        isEquality(condition.op))
        return concat(name, condition.op == Operator::Equal ? " is the same" : " is different");
    if (condition.kind == Kind::Attributes)
        return concat(whose(condition.left), " is ", relationWords(condition.op),
                      whose(condition.right));
    std::vector<std::string> parts;
    for (const Condition& part : condition.parts) {
        const std::string words = inWords(part, isOfPartner);
        parts.push_back(part.parts.size() > 1 ? concat('(', words, ')') : words);
    }
    return join(parts, condition.kind == Kind::All ? " and " : " or ");
}

std::string inWords(TimeWindow window) {
    constexpr int allUnits = 4;
    const std::string most = durationText(window.most, allUnits);
    if (window.least == window.most && window.least > 0)
        return concat("exactly ", most, " apart");
    return window.least > 0 ? concat(durationText(window.least, allUnits), " to ", most, " apart")
                            : "within " + most;
}

} // namespace dltl::core
