#include "formula/shapes.h"

#include "base/text.h"

#include <algorithm>

namespace dltl::core {
namespace {

/// Binds the free variables to the trace's first event, wherever the formula is evaluated: it goes
/// back there, and then forward to where it came from. Null if no letter is left for that.
FormulaPtr boundAtStart(const FormulaPtr& formula) {
    if (formula->freeVariables == 0)
        return formula;
    std::string spare;
    for (char letter = 'a'; letter <= 'z'; ++letter)
        if ((formula->freeVariables & variableBit(letter)) == 0)
            spare += letter;
    if (spare.size() < 2)
        return nullptr;
    const FormulaPtr isSame =
        dataFormula(spare.substr(0, 2), concat(spare[0], "[#] == ", spare[1], "[#]"));
    FormulaPtr back =
        applied(Op::Eventually, {frozen(spare[1], applied(Op::And, {isSame, formula}))});
    for (char letter = 'a'; letter <= 'z'; ++letter)
        if (spare.find(letter) == std::string::npos)
            back = frozen(letter, back);
    return frozen(spare[0], applied(Op::Once, {applied(Op::And, {applied(Op::FirstEvent), back})}));
}

/// Of what stands under a G.
bool addImplications(const FormulaPtr& body, std::vector<Obligation>& found) {
    const FormulaPtr inside = insideFreezes(body);
    if (inside->op == Op::And)
        return std::ranges::all_of(inside->operands, [&](const FormulaPtr& operand) {
            return addImplications(underFreezesOf(body, operand), found);
        });
    std::vector<FormulaPtr> conditions;
    for (FormulaPtr rest = inside; rest->op == Op::Implies; rest = rest->operands[1])
        conditions.push_back(rest->operands[0]);
    if (conditions.empty())
        return false;
    found.push_back({boundAtStart(underFreezesOf(body, junction(Op::And, conditions))),
                     boundAtStart(body), conditions.back()});
    return found.back().trigger && found.back().body;
}

bool addObligations(const FormulaPtr& formula, std::vector<Obligation>& found) {
    if (formula->op == Op::And || formula->op == Op::Freeze)
        return std::ranges::all_of(formula->operands, [&](const FormulaPtr& operand) {
            return addObligations(operand, found);
        });
    return formula->op == Op::Always && addImplications(formula->operands[0], found);
}

} // namespace

FormulaPtr constantFormula(bool value) {
    return applied(value ? Op::True : Op::False);
}

FormulaPtr applied(Op op, std::vector<FormulaPtr> operands) {
    return makeFormula({op, std::move(operands)});
}

FormulaPtr atomFormula(std::string name) {
    return makeFormula({.op = Op::Atom, .text = std::move(name)});
}

FormulaPtr dataFormula(std::string variables, std::string text) {
    return makeFormula(
        {.op = Op::Data, .text = std::move(text), .variables = std::move(variables)});
}

FormulaPtr withOperands(const Formula& formula, std::vector<FormulaPtr> operands) {
    return makeFormula({formula.op, std::move(operands), formula.span, formula.text,
                        formula.variables, formula.count});
}

FormulaPtr frozen(char variable, FormulaPtr body) {
    if ((body->freeVariables & variableBit(variable)) == 0)
        return body;
    return makeFormula({.op = Op::Freeze, .operands = {std::move(body)}, .variables = {variable}});
}

FormulaPtr perValueOf(std::string attribute, FormulaPtr body) {
    return makeFormula(
        {.op = Op::Per, .operands = {std::move(body)}, .text = std::move(attribute)});
}

FormulaPtr junction(Op op, const std::vector<FormulaPtr>& operands) {
    const bool isAnd = op == Op::And;
    std::vector<FormulaPtr> kept;
    for (const FormulaPtr& operand : operands) {
        if (operand->op == op)
            kept.insert(kept.end(), operand->operands.begin(), operand->operands.end());
        else if (operand->op != (isAnd ? Op::True : Op::False))
            kept.push_back(operand);
    }
    if (kept.size() < 2)
        return kept.empty() ? constantFormula(isAnd) : kept[0];
    return applied(op, std::move(kept));
}

std::vector<FormulaPtr> conjunctsOf(const FormulaPtr& formula) {
    if (formula->op != Op::And)
        return {formula};
    std::vector<FormulaPtr> all;
    for (const FormulaPtr& operand : formula->operands)
        std::ranges::move(conjunctsOf(operand), std::back_inserter(all));
    return all;
}

FormulaPtr insideFreezes(FormulaPtr formula) {
    while (formula->op == Op::Freeze)
        formula = formula->operands[0];
    return formula;
}

FormulaPtr underFreezesOf(const FormulaPtr& outer, const FormulaPtr& part) {
    return outer->op == Op::Freeze
               ? frozen(outer->variables[0], underFreezesOf(outer->operands[0], part))
               : part;
}

std::vector<FormulaPtr> conjunctsInside(const FormulaPtr& formula) {
    std::vector<FormulaPtr> parts;
    for (const FormulaPtr& conjunct : conjunctsOf(insideFreezes(formula))) {
        if (conjunct->op != Op::Freeze)
            parts.push_back(conjunct);
        else
            for (const FormulaPtr& part : conjunctsInside(conjunct))
                parts.push_back(underFreezesOf(conjunct, part));
    }
    return parts;
}

bool isOfOneEvent(const Formula& formula) {
    return (formula.op < Op::Next || formula.op == Op::Freeze) &&
           std::ranges::all_of(formula.operands,
                               [](const FormulaPtr& operand) { return isOfOneEvent(*operand); });
}

std::vector<Obligation> obligationsOf(const FormulaPtr& formula) {
    std::vector<Obligation> found;
    return addObligations(formula, found) ? found : std::vector<Obligation>();
}

} // namespace dltl::core
