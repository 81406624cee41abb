#include "insight/data_words.h"

#include "base/text.h"
#include "expr/compile.h"
#include "expr/evaluate.h"
#include "expr/quoting.h"
#include "formula/shapes.h"
#include "insight/comparison_words.h"
#include "log/display.h"

namespace dltl::core {
namespace {

using Kind = Expression::Kind;
constexpr int allUnits = 4;

std::string shown(const Column& column, Value value) {
    if (value.is(Value::Kind::None))
        return "missing";
    if (!value.hasItems() || column.type == ColumnType::Set ||
        column.type == ColumnType::Dictionary)
        return column.holdsDates() && value.isNumber() ? shortDateText(value.real())
                                                       : valueText(column, value);
    std::vector<std::string> items;
    for (const Value item : value.items())
        items.push_back(shown(column, item));
    return join(items, ", ");
}

std::string relationTo(const Column& column, Operator op) {
    using enum Operator;
    if (!column.holdsDates() || !isRelational(op) || isEquality(op))
        return std::string(relationWords(op));
    return op == Less ? "before " : op == LessEqual ? "up to " : op == Greater ? "after " : "from ";
}

std::string columnWords(const Column& column, const EventLog& log) {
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
            const bool endsPeriod = test.kind == Kind::And && part->starts_with("time before ") &&
                                    !parts.empty() && parts.back().starts_with("time from ");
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
        return dropsGuards && left->expectsMissing ? "" : "a known " + name;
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
        for (const ExpressionPtr& operand : test.operands)
            if (const Value value = evaluate(*operand, context_);
                value.isError() || value.isTruthy() == (test.kind == Kind::Or))
                return add(*operand);
        return std::ranges::all_of(test.operands,
                                   [this](const ExpressionPtr& operand) { return add(*operand); });
    }

    void addValuesRead(const Expression& expression) {
        if (expression.column != nullptr)
            addOnce(valueOf(expression));
        for (const ExpressionPtr& operand : expression.operands)
            addValuesRead(*operand);
    }

    std::string faultOf(const Expression& test) {
        const Value value = evaluate(test, context_);
        return std::string(value.isError() ? value.text() : "");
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
        const std::string value = shown(*attribute.column, at(attribute));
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
        const std::string value = shown(*other.column, at(other));
        if (own.column != other.column)
            return addOnce(concat(valueOf(own), ", and ", valueOf(other)));
        addOnce(
            concat(valueOf(own),
                   value == shown(*own.column, at(own)) ? ", the same as" : ", against " + value,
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

std::string quotedText(const Formula& data) {
    return concat("“", trimmed(data.text), "”");
}

} // namespace

ExpressionPtr DataWords::compiled(const Formula& data) const {
    try {
        std::vector<Diagnostic> warningsOfTheCheck;
        return compileExpression(data, log_, supplier_, warningsOfTheCheck);
    } catch (const Failure&) {
        return nullptr;
    }
}

std::string DataWords::condition(const Formula& data) const {
    const ExpressionPtr test = compiled(data);
    return (test ? conditionIn(*test, log_, false) : std::nullopt).value_or(quotedText(data));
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
    finder.facts = {{concat(quotedText(data), !fault.empty() ? " fails with " + fault
                                              : value        ? " is true"
                                                             : " is false")}};
    if (test)
        finder.addValuesRead(*test);
    return std::move(finder.facts);
}

} // namespace dltl::core
