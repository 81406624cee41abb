#include "formula/printer.h"

#include "base/text.h"
#include "formula/glossary.h"
#include "formula/spelling.h"

namespace dltl::core {
namespace {

void print(const Formula& formula, std::string& out);

void printOperand(const Formula& operand, std::string& out) {
    const bool isBinary = operand.operands.size() > 1;
    out += isBinary ? "(" : "";
    print(operand, out);
    out += isBinary ? ")" : "";
}

void printData(const Formula& data, std::string& out) {
    std::vector<std::string> variables;
    for (const char letter : data.variables)
        variables.emplace_back(1, letter);
    out += concat("\"(", join(variables, ","), ")", data.text, "\"");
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
        out += "true";
        return;
    case Op::False:
        out += "false";
        return;
    case Op::LastEvent:
        out += "X false";
        return;
    case Op::FirstEvent:
        out += "Y false";
        return;
    case Op::Atom:
        out += atomText(formula.text);
        return;
    case Op::Data:
        return printData(formula, out);
    case Op::Freeze:
        out += formula.variables + ".(";
        print(formula.operand(), out);
        out += ')';
        return;
    default:
        break;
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
