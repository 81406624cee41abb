#include "rules/conditions.h"

#include "base/number_text.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "expr/quoting.h"
#include "formula/shapes.h"
#include "log/dates/dates.h"
#include "log/display.h"

#include <cmath>

namespace dltl::core {
namespace {

using Kind = Condition::Kind;

constexpr double daySeconds = 86'400;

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

/// The start of the day, for a date without a time.
std::optional<double> dayIn(const std::string& text) {
    const std::optional<double> instant = readDate(unquoted(text)).certain;
    const bool isDay =
        instant && text.find(':') == std::string::npos && std::fmod(*instant, daySeconds) == 0;
    return isDay ? instant : std::nullopt;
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
    if (condition.kind == Kind::Attributes)
        return dataFormula(left == right ? std::string{left} : std::string{trigger, partner},
                           concat(guard(left, condition.left.name, true),
                                  guard(right, condition.right.name, true),
                                  cell(left, condition.left.name), ' ', symbolOf(condition.op), ' ',
                                  cell(right, condition.right.name)));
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
    // The check warns of an attribute that the log lacks.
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
        const std::string start = numberText(*day);
        const std::string end = numberText(*day + daySeconds);
        tests.push_back(op == Less           ? concat(read, " < ", start)
                        : op == LessEqual    ? concat(read, " < ", end)
                        : op == Greater      ? concat(read, " >= ", end)
                        : op == GreaterEqual ? concat(read, " >= ", start)
                        : isNegative
                            ? concat('(', read, " < ", start, " or ", read, " >= ", end, ')')
                            : concat(start, " <= ", read, " < ", end));
    }
    const std::string all = join(tests, isNegative ? " and " : " or ");
    return dataFormula({variable}, guard(variable, condition.left.name, false) +
                                       (tests.size() > 1 ? concat('(', all, ')') : all));
}

std::vector<std::string> ConditionWriter::literalsOf(const std::string& typed, const Column& column,
                                                     bool orders) {
    const std::string value(hasText(column, typed) ? std::string_view(typed) : unquoted(typed));
    const std::optional<std::string> number = numberLiteralOf(value);
    const std::optional<bool> truth = parseBool(value);
    const std::string text = literalOf(Value::ofStr(value));
    const auto misfit = [&](std::string_view kind) {
        return Failure(concat(cited(column.name), " holds ", kind,
                              ", so it cannot be compared with ", cited(value),
                              orders ? " by size" : ""));
    };
    if (const std::optional<double> instant = readDate(value).certain;
        instant && column.holdsDates())
        return {numberText(*instant)};
    if (column.holdsDates())
        throw misfit("dates, which are written as 2024-01-31");
    if (!column.isCoded() && !number)
        throw misfit("numbers, which are written as 1234.5");
    if (column.type == ColumnType::Boolean && (!truth || orders))
        throw misfit("true or false");
    if (column.type == ColumnType::Set || column.type == ColumnType::Dictionary)
        throw misfit("several values at each event");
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

/// A rule may outlive its log, so what could pass is guarded even if nothing is missing here.
std::string ConditionWriter::guard(char variable, const std::string& attribute,
                                   bool passesOnMissing) const {
    const Column* column = log_.attributeNamed(attribute);
    const std::string read = cell(variable, attribute);
    std::string text;
    if (passesOnMissing || (column != nullptr && column->hasMissing()))
        text += read + " is not None and ";
    if (!passesOnMissing || column == nullptr)
        return text;
    if (column->type == ColumnType::Text || column->type == ColumnType::Mixed)
        text += read + " != '' and ";
    for (const Value value : column->values)
        if (value.is(Value::Kind::Str) && !value.text().empty() && trimmed(value.text()).empty())
            text += concat(read, " != ", literalOf(value), " and ");
    const bool mayBeNan = column->type == ColumnType::Number || column->type == ColumnType::Mixed;
    return mayBeNan ? concat(text, read, " == ", read, " and ") : text;
}

std::string ConditionWriter::secondsText(double seconds) const {
    for (const auto& [name, length] :
         {std::pair("DAY", daySeconds), {"HOUR", 3'600.0}, {"MINUTE", 60.0}})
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
