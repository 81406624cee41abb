#include "expr/local_dates.h"

#include "base/text.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "table/dates/dates.h"

namespace dltl::core {
namespace {

bool readsPart(const Expression& read, DatePart part) {
    return read.column != nullptr && read.column->partOf != nullptr && read.column->part == part;
}

/// As dates, or as text.
bool hasDates(const Column& column, const EventLog& log) {
    return column.holdsDates() ||
           (column.isCoded() && log.plainValuesOf(column).kind == PlainValues::Kind::Dates);
}

Value weekdayIn(Value literal, bool isEqualityTest, Span span) {
    const std::optional<int> named =
        literal.is(Value::Kind::Str) ? readWeekday(literal.text()) : std::nullopt;
    if (named)
        return Value::ofInt(*named);
    if (literal.is(Value::Kind::Str) ||
        (isEqualityTest && literal.isNumber() && (literal.real() < 0 || literal.real() > 6)))
        throw Failure(
            concat(repr(literal), " is no weekday: they go from 0 or 'Monday' to 6 or 'Sunday'"),
            span);
    return literal;
}

/// Turns quoted dates into numbers. Returns the column that those are to be compared with, or null
/// if there are none.
const Column* readQuotedDates(std::vector<Value>& literals, const Column& dates,
                              const EventLog& log, Span span) {
    const Column* compared = nullptr;
    for (Value& literal : literals) {
        if (!literal.is(Value::Kind::Str))
            continue;
        const DateReadings date = readDate(trimmed(literal.text()));
        if (dates.partOf != nullptr && (!date.certain || date.hasTime))
            throw Failure(
                concat("date() is a day, written as '2024-01-31', so it cannot be compared with ",
                       repr(literal)),
                span);
        if (!date.certain)
            return nullptr;
        const Column* fitting =
            dates.partOf != nullptr || date.offset != noOffset
                ? &dates
                : &log.datePart(dates, date.hasTime ? DatePart::Clock : DatePart::Date);
        if (compared != nullptr && compared != fitting)
            throw Failure("these dates are not all days, all local times or all times with an "
                          "offset; compare them one by one",
                          span);
        compared = fitting;
        literal = Value::ofFloat(*date.certain);
    }
    return compared;
}

/// Whether `test` holds for the date of some event.
bool anyDate(const Column& dates, const EventLog& log, bool (*test)(Moment)) {
    if (dates.isCoded())
        return std::ranges::any_of(
            dates.holdsDates() ? dates.values : log.plainValuesOf(dates).asOperand,
            [&](Value value) { return value.moment() && test(*value.moment()); });
    return dates.anyDate(test);
}

bool isWholeDays(const Expression& number) {
    return number.kind == Expression::Kind::Constant && number.constant.isNumber() &&
           std::fmod(number.constant.real(), secondsPerDay) == 0;
}

/// The column of dates, if the value is one of them, perhaps moved by whole days.
const Column* datesIn(const Expression& value, const EventLog& log) {
    if (value.kind == Expression::Kind::Binary &&
        (value.op == Operator::Add || value.op == Operator::Subtract) &&
        isWholeDays(value.operand(1)))
        return datesIn(value.operand(0), log);
    return value.column != nullptr && value.column->partOf == nullptr &&
                   hasDates(*value.column, log)
               ? value.column
               : nullptr;
}

/// Of a value for which `datesIn` has a column.
ExpressionPtr localOf(const Expression& value, DatePart part, const EventLog& log) {
    Expression day = value;
    day.readAs = nullptr;
    if (value.column != nullptr)
        day.column = &log.datePart(*value.column, part);
    else
        day.operands[0] = localOf(value.operand(0), part, log);
    return makeExpression(std::move(day));
}

/// The part by which two dates are to be compared or subtracted, if not by their instants. A
/// payment at noon on its due date is not late, and no day gains an hour when the clocks change.
std::optional<DatePart> partInCommon(const Expression& pair, const EventLog& log) {
    const Column* left = datesIn(pair.operand(0), log);
    const Column* right = datesIn(pair.operand(1), log);
    if (left == nullptr || right == nullptr)
        return std::nullopt;
    const auto hasTimes = [&](const Column* dates) {
        return anyDate(*dates, log, [](Moment date) { return !date.isMidnight(); });
    };
    const bool leftHasTimes = hasTimes(left);
    if (leftHasTimes != (left == right ? leftHasTimes : hasTimes(right)))
        return pair.kind == Expression::Kind::Compare ? DatePart::Date : DatePart::Clock;
    return leftHasTimes ? std::nullopt : std::optional(DatePart::Clock);
}

/// Seconds count from midnight in UTC, so that their remainders are no local hours or weekdays.
void refuseDaysOfSeconds(const Expression& value, const EventLog& log) {
    constexpr double hour = 3'600;
    for (const ExpressionPtr& operand : value.operands)
        refuseDaysOfSeconds(*operand, log);
    if (value.kind != Expression::Kind::Binary ||
        (value.op != Operator::Modulo && value.op != Operator::FloorDivide))
        return;
    const Column* dates = datesIn(value.operand(0), log);
    const Value divisor = value.operand(1).constant;
    if (dates != nullptr && divisor.isNumber() &&
        (divisor.real() > hour || (divisor.real() == hour && value.op == Operator::FloorDivide)) &&
        anyDate(*dates, log, [](Moment date) { return date.shift() != 0; }))
        throw Failure(concat("this would give the days and hours of UTC, but ", cited(dates->name),
                             " is in local time; use date(), weekday() or hour()"));
}

enum class DateUnit { Other, Instant, Day, Days };

bool isPartOfADay(const Expression& number) {
    return number.kind == Expression::Kind::Constant && number.constant.isNumber() &&
           number.constant.isTruthy() && std::abs(number.constant.real()) < secondsPerDay;
}

void refuseMix(DateUnit unit, DateUnit otherUnit, const Expression& other) {
    if (unit == DateUnit::Day && otherUnit == DateUnit::Instant)
        throw Failure(
            "date() is a local day, and the other side is an instant; put date() around both");
    if ((unit == DateUnit::Day || unit == DateUnit::Days) && isPartOfADay(other))
        throw Failure(concat("date() counts in seconds; for days, write ",
                             numberText(other.constant.real()), " * DAY"));
}

DateUnit dateUnitOf(const Expression& value) {
    using enum DateUnit;
    if (value.kind == Expression::Kind::Calendar)
        return Other;
    if (value.column != nullptr)
        return readsPart(value, DatePart::Date) ? Day
               : value.column->holdsDates()     ? Instant
                                                : Other;
    std::vector<DateUnit> units;
    for (const ExpressionPtr& operand : value.operands)
        units.push_back(dateUnitOf(*operand));
    if (value.kind == Expression::Kind::Function && !units.empty()) {
        const std::string_view name = value.function->name;
        return name == "abs" || name == "min" || name == "max" ? units[0] : Other;
    }
    const bool isSum = value.kind == Expression::Kind::Binary &&
                       (value.op == Operator::Add || value.op == Operator::Subtract);
    if (!isSum && !(value.kind == Expression::Kind::Compare && isRelational(value.op)))
        return Other;
    refuseMix(units[0], units[1], value.operand(1));
    refuseMix(units[1], units[0], value.operand(0));
    if (!isSum)
        return Other;
    if (units[0] == units[1] && value.op == Operator::Subtract && units[0] != Other)
        return units[0] == Instant ? Other : Days;
    return units[0] == Other || (units[0] == Days && units[1] != Other) ? units[1] : units[0];
}

} // namespace

std::string_view functionNameOf(DatePart part) {
    return part == DatePart::Weekday ? "weekday" : part == DatePart::Hour ? "hour" : "date";
}

std::optional<DatePart> datePartNamed(std::string_view function, const EventLog& log) {
    for (const DatePart part : datePartFunctions)
        if (function == functionNameOf(part) && !log.isClassic())
            return part;
    return std::nullopt;
}

Expression readOfPart(Expression read, DatePart part, const EventLog& log, Span span) {
    const std::string_view name = functionNameOf(part);
    if (read.column == nullptr || read.column->partOf != nullptr)
        throw Failure(concat(name, "() takes one attribute of an event, as in ", name, "(x[time])"),
                      span);
    if (!hasDates(*read.column, log))
        throw Failure(concat(name, "() takes a date, but ", cited(read.column->name),
                             " is of the type ", typeText(*read.column)),
                      span);
    read.column = &log.datePart(*read.column, part);
    return read;
}

Expression withLocalDates(Expression comparison, const EventLog& log, Span span) {
    if (log.isClassic())
        return comparison;
    const bool isComparison = comparison.kind == Expression::Kind::Compare;
    if (const std::optional<DatePart> part =
            (isComparison ? isRelational(comparison.op) : comparison.op == Operator::Subtract)
                ? partInCommon(comparison, log)
                : std::nullopt) {
        for (ExpressionPtr& operand : comparison.operands)
            operand = localOf(*operand, *part, log);
        return comparison;
    }
    if (!isComparison)
        return comparison;
    const std::size_t side = comparison.operand(0).column != nullptr ? 0 : 1;
    Expression read = comparison.operand(side);
    const Value constant = comparison.operand(1 - side).constant;
    const bool isList = side == 0 && constant.hasItems() && !constant.is(Value::Kind::Dict) &&
                        (comparison.op == Operator::In || comparison.op == Operator::NotIn);
    if (read.column == nullptr || comparison.operand(1 - side).kind != Expression::Kind::Constant ||
        !(isList || isRelational(comparison.op)))
        return comparison;

    std::vector<Value> literals = {constant};
    if (isList)
        literals.assign(constant.items().begin(), constant.items().end());
    if (readsPart(read, DatePart::Weekday))
        for (Value& literal : literals)
            literal = weekdayIn(literal, isList || isEquality(comparison.op), span);
    else
        read.column = hasDates(*read.column, log)
                          ? readQuotedDates(literals, *read.column, log, span)
                          : nullptr;
    if (read.column == nullptr)
        return comparison;
    comparison.operands[1 - side] =
        makeConstant(isList ? Value::ofItems(Value::Kind::Tuple, literals) : literals[0]);
    comparison.operands[side] = makeExpression(std::move(read));
    return comparison;
}

void refuseMixedUnits(const Expression& expression, const EventLog& log) {
    if (!log.isClassic())
        refuseDaysOfSeconds(expression, log);
    dateUnitOf(expression);
}

} // namespace dltl::core
