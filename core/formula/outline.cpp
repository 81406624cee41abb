#include "formula/outline.h"

#include "base/text.h"

#include <algorithm>

namespace dltl::core {
namespace {

bool movesInTime(Op op) {
    return op >= Op::Next && op <= Op::Release;
}

bool carriesVariablesInTime(const Formula& formula) {
    return formula.freeVariables != 0 &&
           (movesInTime(formula.op) ||
            std::ranges::any_of(formula.operands, [](const FormulaPtr& operand) {
                return carriesVariablesInTime(*operand);
            }));
}

void addPart(const FormulaPtr& formula, std::size_t parent, VariableSet present,
             std::vector<Part>& parts) {
    VariableSet toPin = formula->freeVariables & ~present;
    // With its variable at the present event, such a part would only repeat its freeze.
    if (toPin == 0 && carriesVariablesInTime(*formula))
        toPin = formula->freeVariables;
    const std::size_t index = parts.size();
    parts.push_back({formula, parent, {}, toPin});

    if (formula->op == Op::Freeze)
        present |= variableBit(formula->variables[0]);
    for (const FormulaPtr& operand : formula->operands) {
        parts[index].children.push_back(parts.size());
        addPart(operand, index, movesInTime(formula->op) ? 0 : present, parts);
    }
}

} // namespace

std::vector<Part> outlineOf(const FormulaPtr& formula) {
    std::vector<Part> parts;
    addPart(formula, 0, 0, parts);
    return parts;
}

std::string variableNames(VariableSet variables) {
    std::vector<std::string> names;
    for (char letter = 'a'; letter <= 'z'; ++letter)
        if ((variables & variableBit(letter)) != 0)
            names.emplace_back(1, letter);
    return join(names, " and ");
}

} // namespace dltl::core
