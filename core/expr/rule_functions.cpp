#include "expr/rule_functions.h"

#include "base/ranges.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "expr/calendar_question.h"
#include "expr/compiler.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "log/transitions.h"

namespace dltl::core {
namespace {

using QuestionKind = CalendarQuestion::Kind;

constexpr auto timeFunctions = std::to_array<std::string_view>(
    {"within", "at_least", "on_working_day", "in_working_hours", "between_hours", "as_of"});

constexpr auto ruleFunctionTable = std::to_array<RuleFunction>({
    {"within", "within(x[time], y[time], 5, 'working days')", 4},
    {"at_least", "at_least(x[time], y[time], 2, 'days')", 4},
    {"on_working_day", "on_working_day(x[time])", 1},
    {"in_working_hours", "in_working_hours(x[time])", 1},
    {"between_hours", "between_hours(x[time], '08:00', '18:00')", 3},
    {"as_of", "as_of()", 0},
    {"to_come", "to_come()", 0},
    {"tied", "tied(x, y)", 2},
    {"aborted", "aborted(x)", 1},
    {"required", "required(x[resource])", 1},
    {"is_a", "is_a(x, 'Pay')", anyNumber},
    {"count", "count(x, of=is_a(x, 'Pay'))", 1, true},
    {"different", "different(x[resource], per=x[Vendor])", 1, true},
    {"total", "total(x[Amount], of=is_a(x, 'Pay'), so_far=True)", 1, true},
    {"average", "average(x[Amount], in_last=(7, 'days'))", 1, true},
    {"own", "own(x, of=is_a(x, 'Invoice'), later=is_a(other, 'Pay'))", 1, true},
    {"highest", "highest(x[Amount])", 1, true},
    {"lowest", "lowest(x[Amount])", 1, true},
    {"first", "first(x[resource], of=is_a(x, 'Approve'))", 1, true},
    {"last", "last(x[Amount], same=x[Product])", 1, true},
});

ExpressionPtr comparing(const ExpressionPtr& a, Operator op, const ExpressionPtr& b) {
    return makeExpression({.kind = Expression::Kind::Compare, .op = op, .operands = {a, b}});
}

ExpressionPtr joining(Expression::Kind kind, std::vector<ExpressionPtr> operands) {
    return makeExpression({.kind = kind, .operands = std::move(operands)});
}

ExpressionPtr readOf(const Column& column, const Expression& event) {
    return makeExpression(
        {.kind = Expression::Kind::Attribute, .variable = event.variable, .column = &column});
}

bool holdsTimes(const Column& column, const EventLog& log) {
    return column.holdsDates() || &column == log.column(Role::Time) ||
           (column.isCoded() ? log.plainValuesOf(column).kind == PlainValues::Kind::Dates
                             : log.isClassic());
}

/// A time on the clock, or else as an instant.
ExpressionPtr timeOf(const ExpressionPtr& time, bool isOnClock, const EventLog& log) {
    if (const std::optional<Moment> moment = time->constant.moment())
        return makeConstant(Value::ofFloat(isOnClock ? moment->clock() : moment->instant));
    if (time->column == nullptr || time->column->partOf != nullptr ||
        !holdsTimes(*time->column, log))
        throw Failure(time->column == nullptr
                          ? "this takes an attribute that holds dates, as x[time] does"
                          : concat(cited(time->column->name), " holds no dates"));
    Expression read = *time;
    if (isOnClock)
        read.column = &log.datePart(*read.column, DatePart::Clock);
    else if (read.column->isCoded() && !log.plainValuesOf(*read.column).asOperand.empty())
        read.readAs = log.plainValuesOf(*read.column).asOperand.data();
    return makeExpression(std::move(read));
}

ExpressionPtr asking(QuestionKind kind, TimeSpan span, const ExpressionPtr& time,
                     const CompileOptions& options,
                     std::shared_ptr<const TimeZone> zone = nullptr) {
    static const auto usual = std::make_shared<const WorkCalendar>();
    return makeExpression(
        {.kind = Expression::Kind::Calendar,
         .operands = {time},
         .question = std::make_shared<const CalendarQuestion>(CalendarQuestion{
             kind, span, options.calendar ? options.calendar : usual, std::move(zone)})});
}

void requireTimesOfDay(const Expression& time) {
    if (time.column != nullptr && hasOnlyDays(*time.column))
        throw Failure(
            concat(cited(time.column->name),
                   " has days without times, so hours cannot be checked; use working days"));
}

/// For a read of a column that mixes days and times: whether it is just a day.
ExpressionPtr isBareDay(const ExpressionPtr& time, const EventLog& log) {
    const ExpressionPtr timeOfDay = makeExpression(
        {.kind = Expression::Kind::Binary,
         .op = Operator::Modulo,
         .operands = {timeOf(time, true, log), makeConstant(Value::ofFloat(secondsPerDay))}});
    return comparing(timeOfDay, Operator::Equal, makeConstant(Value::ofFloat(0)));
}

/// A day without a time cannot tell whether it was in working hours, unless nobody worked then.
ExpressionPtr workingTimeTest(const ExpressionPtr& time, QuestionKind kind, const EventLog& log,
                              const CompileOptions& options) {
    const auto test = [&](QuestionKind asked) {
        return comparing(asking(asked, {}, timeOf(time, true, log), options), Operator::Equal,
                         makeConstant(Value::ofInt(1)));
    };
    if (kind == QuestionKind::IsWorkingDay)
        return test(kind);
    requireTimesOfDay(*time);
    if (time->column == nullptr || !time->column->mixesDaysAndTimes())
        return test(kind);
    const ExpressionPtr isDay = isBareDay(time, log);
    return joining(
        Expression::Kind::Or,
        {joining(Expression::Kind::And, {joining(Expression::Kind::Not, {isDay}), test(kind)}),
         joining(Expression::Kind::And,
                 {isDay,
                  joining(Expression::Kind::Or, {test(QuestionKind::IsWorkingDay), test(kind)}),
                  makeConstant(Value::ofMissing())})});
}

/// A calendar on which every day has these hours; null unless they are two times of day.
std::shared_ptr<const WorkCalendar> dailyCalendar(const Syntax& first, const Syntax& last) {
    const auto secondsIn = [](const Syntax& clock) {
        const std::optional<Value> read =
            clock.kind == Syntax::Kind::String ? durationIn(clock.text) : std::nullopt;
        return read && read->real() <= secondsPerDay ? static_cast<std::int32_t>(read->real()) : -1;
    };
    Shift shift{secondsIn(first), secondsIn(last)};
    if (std::min(shift.begin, shift.end) < 0 || shift.begin == shift.end ||
        shift.begin == secondsPerDay)
        return nullptr;
    shift.end += shift.end < shift.begin ? std::int32_t{secondsPerDay} : 0;
    WorkingWeek week;
    week.fill({shift});
    return std::make_shared<const WorkCalendar>(week);
}

/// Two comparisons in place of an equality, since a search can then stop at the first other time.
ExpressionPtr tieTest(const Expression& one, const Expression& other, const EventLog& log) {
    const Column* time = log.column(Role::Time);
    if (time == nullptr || activityColumn(log) == nullptr)
        throw Failure("this log has no times");
    const ExpressionPtr a = readOf(*time, one);
    const ExpressionPtr b = readOf(*time, other);
    std::vector<ExpressionPtr> tests;
    if (time->hasMissing())
        tests = {comparing(a, Operator::IsNot, makeConstant({})),
                 comparing(b, Operator::IsNot, makeConstant({}))};
    const Column& compared =
        time->mixesDaysAndTimes() ? log.datePart(*time, DatePart::Date) : *time;
    for (const Operator op : {Operator::GreaterEqual, Operator::LessEqual})
        tests.push_back(comparing(readOf(compared, one), op, readOf(compared, other)));
    if (time->mixesDaysAndTimes())
        tests.push_back(joining(Expression::Kind::Or, {comparing(a, Operator::Equal, b),
                                                       isBareDay(a, log), isBareDay(b, log)}));
    tests.push_back(comparing(readOf(*activityColumn(log), one), Operator::NotEqual,
                              readOf(*activityColumn(log), other)));
    if (const std::optional<AtomId> first = log.findAtom(log.origin().firstAmongTies))
        for (const Expression* event : {&one, &other})
            tests.push_back(
                joining(Expression::Kind::Not, {makeExpression({.kind = Expression::Kind::HasAtom,
                                                                .variable = event->variable,
                                                                .atoms = {*first}})}));
    tests.push_back(makeConstant(Value::ofMissing()));
    return joining(Expression::Kind::And, std::move(tests));
}

ExpressionPtr atomTest(const std::vector<ExpressionPtr>& arguments, const EventLog& log) {
    Expression test{.kind = Expression::Kind::HasAtom, .variable = arguments[0]->variable};
    for (const ExpressionPtr& name : std::span(arguments).subspan(1)) {
        const std::vector<AtomId> fitting = log.atomsFitting(name->constant.text());
        if (fitting.size() != 1)
            throw Failure(concat("the log has no activity ", cited(name->constant.text()),
                                 didYouMean(nearNames(name->constant.text(), log.atoms()))));
        test.atoms.push_back(fitting[0]);
    }
    return makeExpression(std::move(test));
}

} // namespace

const NativeFunction isToCome{
    "to_come", 0, 0, [](Arguments /*none*/, Context& /*context*/) { return Value::ofBool(false); }};

bool hasOnlyDays(const Column& dates) {
    return dates.holdsOnlyDays || (dates.type == ColumnType::Date &&
                                   !dates.anyDate([](Moment it) { return !it.isMidnight(); }));
}

std::span<const RuleFunction> ruleFunctions() {
    return ruleFunctionTable;
}

const RuleFunction* findRuleFunction(std::string_view name) {
    return findBy(ruleFunctionTable, &RuleFunction::name, name);
}

Failure misuseOf(const RuleFunction& function, Span span) {
    return {concat(function.name, "() is written as in ", function.usage), span};
}

bool asksForTie(const Expression& expression) {
    return expression.kind == Expression::Kind::And &&
           std::ranges::any_of(expression.operands, [](const ExpressionPtr& operand) {
               return operand->constant.isMissing() || asksForTie(*operand);
           });
}

SpanEnds endsOf(const ExpressionPtr& earlier, const ExpressionPtr& later, TimeSpan span,
                bool isWithin, const EventLog& log, const CompileOptions& options) {
    const bool isWork = !span.isElapsed() && !span.goesByDates();
    const std::shared_ptr<const TimeZone> zone =
        isWork && earlier->column != nullptr ? earlier->column->zone : nullptr;
    const bool isOnClock = !span.isElapsed() && !zone;
    const ExpressionPtr from = timeOf(earlier, isOnClock, log);
    if (isWork) {
        requireTimesOfDay(*earlier);
        requireTimesOfDay(*later);
    }
    return {span.isElapsed()
                ? makeExpression({.kind = Expression::Kind::Binary,
                                  .operands = {from, makeConstant(Value::ofFloat(span.seconds()))}})
                : asking(isWithin ? QuestionKind::Due : QuestionKind::Reached, span, from, options,
                         zone),
            timeOf(later, isOnClock, log)};
}

TimeSpan Compiler::compileSpan(const Syntax& count, const Syntax& unit) {
    const Value number = compileNatively(count)->constant;
    const std::optional<TimeUnit> named =
        unit.kind == Syntax::Kind::String ? timeUnitNamed(unit.text) : std::nullopt;
    if (!number.isNumber() || !named)
        throw Failure("a span is a number and a unit: seconds, minutes, hours, days, weeks, "
                      "months, years, or working minutes, hours or days",
                      Span{count.span.begin, unit.span.end});
    const TimeSpan span{number.real(), *named};
    if (std::string fault = span.fault(); !fault.empty())
        throw Failure(std::move(fault), count.span);
    return span;
}

ExpressionPtr Compiler::compileTimeFunction(const Syntax& call) {
    const std::string& name = call.operands[0].text;
    if (name == "as_of") {
        if (!log_.asOf())
            throw Failure("this log has no times", call.span);
        return makeConstant(Value::ofDate(log_.column(Role::Time)->momentNear(*log_.asOf())));
    }
    const ExpressionPtr time = compile(call.operands[1]);
    if (name == "between_hours") {
        const CompileOptions daily{.calendar = dailyCalendar(call.operands[2], call.operands[3])};
        if (!daily.calendar)
            throw misuseOf(*findRuleFunction(name), call.span);
        return workingTimeTest(time, QuestionKind::IsWorkingTime, log_, daily);
    }
    if (call.operands.size() == 2)
        return workingTimeTest(time,
                               name == "on_working_day" ? QuestionKind::IsWorkingDay
                                                        : QuestionKind::IsWorkingTime,
                               log_, options_);
    const SpanEnds ends =
        endsOf(time, compile(call.operands[2]), compileSpan(call.operands[3], call.operands[4]),
               name == "within", log_, options_);
    return comparing(ends.later, name == "within" ? Operator::LessEqual : Operator::GreaterEqual,
                     ends.limit);
}

ExpressionPtr Compiler::compileRuleFunction(const Syntax& call) {
    const RuleFunction* function = findRuleFunction(call.operands[0].text);
    if (function == nullptr)
        return nullptr;
    const std::span given = std::span(call.operands).subspan(1);
    const auto positional = static_cast<std::size_t>(
        std::ranges::find(given, Syntax::Kind::Keyword, &Syntax::kind) - given.begin());
    const auto require = [&](bool fits) {
        if (!fits)
            throw misuseOf(*function, call.span);
    };
    require((function->positionalCount == anyNumber ? positional > 1
                                                    : positional == function->positionalCount) &&
            (function->isAggregate || positional == given.size()));
    if (function->isAggregate)
        return compileAggregate(call);
    if (std::ranges::count(timeFunctions, function->name) > 0)
        return compileTimeFunction(call);
    if (function->name == isToCome.name)
        return makeExpression({.kind = Expression::Kind::Function, .function = &isToCome});

    const Operands arguments = compileAll(given);
    if (function->name == "required") {
        Expression read = *arguments[0];
        require(read.column != nullptr);
        read.isRequired = true;
        return makeExpression(std::move(read));
    }
    require(arguments[0]->kind == Expression::Kind::EventTuple);
    if (function->name == "tied") {
        require(arguments[1]->kind == Expression::Kind::EventTuple);
        return tieTest(*arguments[0], *arguments[1], log_);
    }
    if (function->name == "aborted")
        return log_.column(Role::Lifecycle) != nullptr && activityColumn(log_) != nullptr
                   ? readOf(abortedEvents(log_), *arguments[0])
                   : makeConstant(Value::ofBool(false));
    require(std::all_of(arguments.begin() + 1, arguments.end(), [](const ExpressionPtr& name) {
        return name->constant.is(Value::Kind::Str);
    }));
    return atomTest(arguments, log_);
}

} // namespace dltl::core
