#include "formula/formula.h"

#include <algorithm>

namespace dltl::core {

FormulaPtr makeFormula(Formula node) {
    node.freeVariables = 0;
    node.height = 0;
    for (const FormulaPtr& operand : node.operands) {
        node.freeVariables |= operand->freeVariables;
        node.height = std::max(node.height, operand->height + 1);
    }
    for (const char letter : node.variables) {
        if (node.op == Op::Freeze)
            node.freeVariables &= ~variableBit(letter);
        else
            node.freeVariables |= variableBit(letter);
    }
    return std::make_shared<const Formula>(std::move(node));
}

const Formula* findSubformula(const Formula& formula, Op op) {
    const Formula* first = formula.op == op ? &formula : nullptr;
    for (std::size_t i = 0; first == nullptr && i < formula.operands.size(); ++i)
        first = findSubformula(formula.operand(i), op);
    return first;
}

std::size_t sizeOf(const Formula& formula) {
    std::size_t size = 0;
    forEachSubformula(formula, [&](const Formula&) { ++size; });
    return size;
}

} // namespace dltl::core
