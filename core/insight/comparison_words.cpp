#include "insight/comparison_words.h"

#include "base/text.h"
#include "expr/plain_functions.h"

#include <algorithm>

namespace dltl::core {

ComparisonWords comparisonIn(const Expression& test) {
    using enum ComparisonWords::Shape;
    if (test.function == &isRecorded && test.operand().column != nullptr)
        return {Guard, Operator::IsNot, &test.operand()};
    if (test.kind != Expression::Kind::Compare)
        return {};
    const bool swaps = test.operand(0).kind == Expression::Kind::Constant && isRelational(test.op);
    const Expression* left = &test.operand(swaps ? 1 : 0);
    const Expression& right = test.operand(swaps ? 0 : 1);
    const Operator op = swaps ? withSidesSwapped(test.op) : test.op;
    if (left->column != nullptr && right.column != nullptr && isRelational(op)) {
        const bool testsForNan = left->column == right.column && left->variable == right.variable &&
                                 op == Operator::Equal;
        return {testsForNan ? Guard : TwoValues, op, left, &right};
    }
    if (right.kind != Expression::Kind::Constant || right.constant.isError())
        return {};
    const Value constant = right.constant;
    if (left->column != nullptr) {
        const bool isGuard = (op == Operator::IsNot || op == Operator::NotEqual) &&
                             (constant.is(Value::Kind::None) ||
                              (constant.is(Value::Kind::Str) && trimmed(constant.text()).empty()));
        return {isGuard ? Guard : WithConstant, op, left, nullptr, constant};
    }
    if (left->kind == Expression::Kind::Function && left->function->name == "abs")
        left = &left->operand();
    const auto isDate = [](const ExpressionPtr& it) {
        return it->column != nullptr && it->column->holdsDates();
    };
    if (left->kind != Expression::Kind::Binary || left->op != Operator::Subtract ||
        !std::ranges::all_of(left->operands, isDate) ||
        left->operand(0).variable == left->operand(1).variable || !isRelational(op) ||
        !constant.isNumber() || constant.real() < 0)
        return {};
    return {Gap, op, &left->operand(0), &left->operand(1), constant};
}

} // namespace dltl::core
