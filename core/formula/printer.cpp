#include "formula/printer.h"

#include "base/text.h"
#include "formula/glossary.h"
#include "formula/spelling.h"

namespace dltl::core {
namespace {

void print(const Formula& formula, std::string& out);

void printOperand(const Formula& operand, std::string& out) {
    if (hasScope(operand)) // Inside another formula, it is no more than an implication.
        return printOperand(*makeFormula({Op::Implies, operand.operands}), out);
    const bool isBinary = operand.operands.size() > 1;
    out += isBinary ? "(" : "";
    print(operand, out);
    out += isBinary ? ")" : "";
}

void printPrefixed(const Formula& formula, std::string& out) {
    out += headOf(formula);
    if (formula.op != Op::Not)
        out += ' ';
    const bool isStep = formula.op == Op::Next || formula.op == Op::Previous;
    if (isStep && formula.operand().op == Op::False)
        out += "!true"; // `X false` would mean the last event.
    else
        printOperand(formula.operand(), out);
}

void print(const Formula& formula, std::string& out) {
    switch (formula.op) {
    case Op::True:
    case Op::False:
    case Op::LastEvent:
    case Op::FirstEvent:
        out += glossaryEntry(formula.op)->usage;
        return;
    case Op::Atom:
        out += atomText(formula.text);
        return;
    case Op::Data:
        out += concat("\"(", joinLetters(formula.variables, ","), ')', formula.text, '"');
        return;
    case Op::Freeze:
        out += formula.variables + ".(";
        print(formula.operand(), out);
        out += ')';
        return;
    default:
        break;
    }
    if (hasScope(formula)) {
        out += concat(scopeWord, " (", printFormula(formula.operand(0)), ") ");
        return print(formula.operand(1), out);
    }
    if (formula.operands.size() == 1)
        return printPrefixed(formula, out);
    for (std::size_t i = 0; i < formula.operands.size(); ++i) {
        if (i > 0)
            out += concat(' ', spellingOf(formula.op)->text, ' ');
        printOperand(formula.operand(i), out);
    }
}

} // namespace

std::string printFormula(const Formula& formula) {
    std::string out;
    print(formula, out);
    return out;
}

} // namespace dltl::core
