#include "insight/data_words.h"

#include "base/text.h"
#include "expr/aggregate.h"
#include "expr/compile.h"
#include "expr/evaluate.h"
#include "expr/local_dates.h"
#include "insight/comparison_words.h"
#include "log/display.h"
#include "table/dates/dates.h"

namespace dltl::core {
namespace {

using Kind = Expression::Kind;
constexpr int allUnits = 4;

std::string shown(const Column& column, Value value) {
    if (column.partOf != nullptr && column.part == DatePart::Weekday && value.isIntegral() &&
        value.integer() >= 0 && value.integer() < 7)
        return std::string(weekdayName(static_cast<std::size_t>(value.integer())));
    if (value.is(Value::Kind::None))
        return "missing";
    if (!value.hasItems() || column.type == ColumnType::Set ||
        column.type == ColumnType::Dictionary)
        return column.holdsDates() && value.isNumber()
                   ? shortDateText(column.momentNear(value.real()))
                   : valueText(column, value);
    std::vector<std::string> items;
    for (const Value item : value.items())
        items.push_back(shown(column, item));
    return join(items, ", ");
}

std::string shownAt(const Column& column, EventIndex event) {
    const std::optional<Moment> date = column.holdsDates() ? column.momentAt(event) : std::nullopt;
    return date ? shortDateText(*date) : shown(column, column.at(event));
}

std::string relationTo(const Column& column, Operator op) {
    using enum Operator;
    if (!column.holdsDates() || !isRelational(op) || isEquality(op))
        return std::string(relationWords(op));
    return op == Less ? "before " : op == LessEqual ? "up to " : op == Greater ? "after " : "from ";
}

std::string columnWords(const Column& column, const EventLog& log) {
    if (column.partOf != nullptr && column.part == DatePart::Clock)
        return columnWords(*column.partOf, log);
    if (column.partOf != nullptr)
        return concat(functionNameOf(column.part),
                      column.partOf == log.column(Role::Time) ? "" : " of " + column.name);
    return &column == log.column(Role::Time) ? "time"
           : &column == log.column(Role::Resource) && column.name == standardNameOf(Role::Resource)
               ? "resource"
               : column.name;
}

/// Nothing if some part has no words. Empty for a guard.
std::optional<std::string> conditionIn(const Expression& test, const EventLog& log,
                                       bool dropsGuards) {
    using enum ComparisonWords::Shape;
    if (test.kind == Kind::And || test.kind == Kind::Or) {
        std::vector<std::string> parts;
        for (const ExpressionPtr& operand : test.operands) {
            const std::optional<std::string> part =
                conditionIn(*operand, log, test.kind == Kind::And);
            if (!part)
                return std::nullopt;
            const bool endsPeriod =
                test.kind == Kind::And && !parts.empty() &&
                ((part->starts_with("time before ") && parts.back().starts_with("time from ")) ||
                 (part->starts_with("date up to ") && parts.back().starts_with("date from ")));
            if (endsPeriod)
                parts.back() += concat(", ", splitFirstWord(*part).second);
            else if (!part->empty())
                parts.push_back(operand->kind == Kind::Or ? concat('(', *part, ')') : *part);
        }
        return parts.empty()
                   ? std::nullopt
                   : std::optional(join(parts, test.kind == Kind::And ? " and " : " or "));
    }
    const auto [shape, op, left, right, constant] = comparisonIn(test);
    if (shape == Other)
        return std::nullopt;
    const std::string name = columnWords(*left->column, log);
    if (shape == Guard)
        return dropsGuards && (left->expectsMissing || test.kind == Kind::Function)
                   ? ""
                   : "a known " + name;
    if (shape == Gap)
        return concat("a gap of ", relationWords(op), durationText(constant.real(), allUnits));
    if (shape == WithConstant)
        return concat(name, ' ', relationTo(*left->column, op), shown(*left->column, constant));
    if (left->column != right->column || !isEquality(op))
        return std::nullopt;
    return (op == Operator::Equal ? "the same " : "a different ") + name;
}

class FactFinder {
public:
    FactFinder(const EventLog& log, const Bindings& bindings, EventIndex here, const Job& job)
        : log_(log), here_(here), context_(log, job) {
        context_.bindings = bindings;
    }

    /// False if some deciding part has no words.
    bool add(const Expression& test) {
        if (test.kind == Kind::Not)
            return add(test.operand());
        if (test.kind != Kind::And && test.kind != Kind::Or)
            return addComparison(comparisonIn(test), evaluate(test, context_));
        // Only on a .mod log does an exception keep the operands after it from deciding.
        for (const bool errorDecides : {log_.isClassic(), true})
            for (const ExpressionPtr& operand : test.operands)
                if (const Value value = evaluateCondition({}, *operand, context_);
                    value.isError() ? errorDecides : value.isTruthy() == (test.kind == Kind::Or))
                    return add(*operand);
        return std::ranges::all_of(test.operands,
                                   [this](const ExpressionPtr& operand) { return add(*operand); });
    }

    void addValuesRead(const Expression& expression) {
        if (expression.column != nullptr)
            addOnce(valueOf(expression));
        if (const Value total = expression.aggregate ? evaluate(expression, context_) : Value();
            expression.aggregate)
            return addOnce(
                concat("a total in it is ", total.isError() ? "not known"
                                            : expression.aggregate->picks()
                                                ? shown(*expression.operand().column, total)
                                                : textOf(total)));
        for (const ExpressionPtr& operand : expression.operands)
            addValuesRead(*operand);
    }

    /// Empty if it is true or false.
    std::string faultOf(const Expression& test) {
        const Value value = evaluateCondition({}, test, context_);
        return value.isMissing() ? " is unknown"
               : value.isError() ? concat(" fails with ", value.text())
                                 : "";
    }

    std::vector<Fact> facts;

private:
    EventIndex eventOf(const Expression& attribute) const {
        return context_.bindings[attribute.variable];
    }
    Value at(const Expression& attribute) const { return attribute.column->at(eventOf(attribute)); }

    void addOnce(std::string text, bool isGap = false) {
        Fact fact{std::move(text), isGap};
        if (std::ranges::find(facts, fact) == facts.end())
            facts.push_back(std::move(fact));
    }

    std::string valueOf(const Expression& attribute) const {
        const std::string name = columnWords(*attribute.column, log_);
        const std::string value = shownAt(*attribute.column, eventOf(attribute));
        return concat(eventOf(attribute) == here_
                          ? "its " + name
                          : concat("the ", name, " of event ", log_.positionOf(eventOf(attribute))),
                      " is ", value.empty() ? "empty" : value);
    }

    bool addComparison(ComparisonWords it, Value outcome) {
        using enum ComparisonWords::Shape;
        if (it.shape == Other)
            return false;
        for (const Expression* read : {it.left, it.right}) {
            if (read != nullptr && at(*read).is(Value::Kind::None)) {
                addOnce(valueOf(*read));
                return true;
            }
        }
        if (outcome.isError())
            return false;
        const bool holds = outcome.isTruthy();
        if (it.shape == Gap)
            addGap(it, holds);
        else if (it.shape == TwoValues)
            addTwoValues(eventOf(*it.right) == here_ ? *it.right : *it.left,
                         eventOf(*it.right) == here_ ? *it.left : *it.right);
        else if (it.shape == WithConstant)
            addOnce(valueOf(*it.left) + remarkOn(it, holds));
        else if (!holds)
            addOnce(valueOf(*it.left));
        return true;
    }

    static std::string remarkOn(const ComparisonWords& it, bool holds) {
        const bool isNegative =
            it.op == Operator::NotEqual || it.op == Operator::NotIn || it.op == Operator::IsNot;
        const bool orders = isRelational(it.op) && !isEquality(it.op);
        if (isNegative || (holds && !orders))
            return holds ? "" : ", which is ruled out";
        return concat(holds ? ", which is " : ", not ", relationTo(*it.left->column, it.op),
                      shown(*it.left->column, it.constant));
    }

    void addTwoValues(const Expression& own, const Expression& other) {
        const std::string value = shownAt(*other.column, eventOf(other));
        if (own.column != other.column)
            return addOnce(concat(valueOf(own), ", and ", valueOf(other)));
        addOnce(concat(valueOf(own),
                       value == shownAt(*own.column, eventOf(own)) ? ", the same as"
                                                                   : ", against " + value,
                       " at event ", log_.positionOf(eventOf(other))));
    }

    void addGap(const ComparisonWords& it, bool holds) {
        const bool isMinimum = it.op == Operator::Greater || it.op == Operator::GreaterEqual;
        if (holds && isMinimum && it.constant.real() == 0)
            return;
        const bool isRightHere = eventOf(*it.right) == here_ && eventOf(*it.left) != here_;
        const Expression& own = isRightHere ? *it.right : *it.left;
        const Expression& other = isRightHere ? *it.left : *it.right;
        const double seconds = at(own).real() - at(other).real();
        // A rounded gap must not look as if it were the limit itself.
        const bool isClose = durationText(seconds) == durationText(it.constant.real());
        std::string gap = seconds == 0 ? "at the same time"
                                       : durationText(seconds, isClose ? allUnits : 2) +
                                             (seconds < 0 ? " earlier" : " later");
        if (eventOf(own) != here_)
            gap =
                concat("event ", log_.positionOf(eventOf(own)), " is ", gap,
                       seconds == 0 ? " as" : " than", " event ", log_.positionOf(eventOf(other)));
        addOnce(std::move(gap), eventOf(own) == here_);
        addOnce(concat(isMinimum           ? "the minimum is "
                       : isEquality(it.op) ? "the gap in question is "
                                           : "the limit is ",
                       it.op == Operator::Less      ? "under "
                       : it.op == Operator::Greater ? "over "
                                                    : "",
                       durationText(it.constant.real(), allUnits)));
    }

    const EventLog& log_;
    EventIndex here_;
    Context context_;
};

void addGaps(const Expression& test, Context& context, std::vector<std::string>& gaps) {
    const EventLog& log = context.log;
    if (const EventIndex event = context.bindings[test.variable];
        test.unknownAt != nullptr && (*test.unknownAt)[event])
        gaps.push_back(
            concat("the ", columnWords(*test.column, log), " of event ", log.positionOf(event),
                   eventName(log, event).empty() ? "" : concat(" (", eventName(log, event), ')')));
    for (const ExpressionPtr& operand : test.operands)
        addGaps(*operand, context, gaps);
}

std::string quotedText(const Formula& data) {
    return concat("“", trimmed(data.text), "”");
}

} // namespace

ExpressionPtr DataWords::compiled(const Formula& data) const {
    try {
        std::vector<Diagnostic> warningsOfTheCheck;
        return compileExpression(data, log_, supplier_, warningsOfTheCheck,
                                 {.calendar = calendar_});
    } catch (const Failure&) {
        return nullptr;
    }
}

std::string DataWords::condition(const Formula& data) const {
    const ExpressionPtr test = compiled(data);
    return (test ? conditionIn(*test, log_, false) : std::nullopt).value_or(quotedText(data));
}

std::vector<std::string> DataWords::gaps(const Formula& data, const Bindings& bindings,
                                         const Job& job) const {
    const ExpressionPtr test = compiled(data);
    Context context(log_, job);
    context.bindings = bindings;
    std::vector<std::string> found;
    try {
        if (test && (test->isCostly || evaluateCondition({}, *test, context).isMissing()))
            addGaps(*test, context, found);
    } catch (const Failure&) {
        addGaps(*test, context, found); // Only Python can tell whether they matter.
    }
    return found;
}

std::vector<Fact> DataWords::facts(const Formula& data, bool value, const Bindings& bindings,
                                   EventIndex here, const Job& job) const {
    const ExpressionPtr test = compiled(data);
    FactFinder finder(log_, bindings, here, job);
    std::string fault;
    try {
        if (test && !test->isCostly && finder.add(*test))
            return std::move(finder.facts);
        fault = test && !test->isCostly ? finder.faultOf(*test) : "";
    } catch (const Failure&) {
        fault.clear(); // Only Python can work these values out, and the check has had it do so.
    }
    finder.facts = {{concat(quotedText(data), !fault.empty() ? fault
                                              : value        ? " is true"
                                                             : " is false")}};
    if (test)
        finder.addValuesRead(*test);
    return std::move(finder.facts);
}

} // namespace dltl::core
