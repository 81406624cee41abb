// Whether an event after the end of a trace could still meet a data expression.
#include "base/text.h"
#include "expr/quoting.h"
#include "formula/shapes.h"
#include "insight/comparison_words.h"
#include "insight/data_words.h"

#include <algorithm>

namespace dltl::core {
namespace {

bool readsClock(const Expression& expression) {
    if (expression.column != nullptr)
        return expression.column->holdsDates();
    if (expression.readsVariable())
        return expression.kind == Expression::Kind::EventTuple ||
               expression.tupleIndex == EventLog::positionIndex;
    return std::ranges::any_of(expression.operands,
                               [](const ExpressionPtr& operand) { return readsClock(*operand); });
}

/// False if it is not understood, and so may rule out all later events.
bool addHopes(const Expression& test, VariableSet sought, const EventLog& log,
              std::vector<std::string>& needs) {
    using enum ComparisonWords::Shape;
    if (test.kind == Expression::Kind::And)
        return std::ranges::all_of(test.operands, [&](const ExpressionPtr& operand) {
            return addHopes(*operand, sought, log, needs);
        });
    const auto letterOf = [](const Expression* read) {
        return static_cast<char>('a' + read->variable);
    };
    const auto isSought = [&](const Expression* read) {
        return (variableBit(letterOf(read)) & sought) != 0;
    };
    const auto cell = [&](const Expression* read) {
        return concat(letterOf(read), '[', attributeKey(*read->column, log), ']');
    };
    const ComparisonWords it = comparisonIn(test);
    if (it.shape == Gap && isSought(it.left) && !isEquality(it.op)) {
        const bool isLimit = it.op == Operator::Less || it.op == Operator::LessEqual;
        needs.push_back(isLimit ? concat(cell(it.left), " - ", cell(it.right), ' ', symbolOf(it.op),
                                         ' ', literalOf(it.constant))
                                : cell(it.right) + " is not None");
        return true;
    }
    if ((test.variables & sought) == 0 && it.shape != Guard) {
        // No later event changes this part.
        if (it.shape != WithConstant || it.constant.is(Value::Kind::Tuple))
            return false;
        needs.push_back(concat(cell(it.left), ' ', symbolOf(it.op), ' ', literalOf(it.constant)));
        return true;
    }
    for (const Expression* read : {it.left, it.right})
        if (read != nullptr && !isSought(read) && (it.shape == Guard || !isEquality(it.op)))
            needs.push_back(cell(read) +
                            (it.shape == Guard && it.op != Operator::Equal
                                 ? concat(' ', symbolOf(it.op), ' ', literalOf(it.constant))
                                 : " is not None"));
    return it.shape == Guard || !readsClock(test);
}

} // namespace

FormulaPtr DataWords::attainabilityOf(const FormulaPtr& data, VariableSet sought) const {
    const ExpressionPtr test = compiled(*data);
    std::vector<std::string> needs;
    if (!test || !addHopes(*test, sought, log_, needs))
        return data;
    return needs.empty() ? constantFormula(true)
                         : dataFormula(data->variables, join(needs, " and "));
}

} // namespace dltl::core
