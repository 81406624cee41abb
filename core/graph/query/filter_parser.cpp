#include "base/text.h"
#include "expr/letter_case.h"
#include "graph/query/filters.h"
#include "graph/query/parser.h"

#include <set>

namespace dltl::core {
namespace {

using TokenKind = RdfToken::Kind;

Filter callOf(std::string_view name, std::vector<Filter> operands) {
    return {.function = findFilterFunction(name), .operands = std::move(operands)};
}

void addTerms(const Filter& filter, std::set<Slot>& slots) {
    if (filter.function == nullptr)
        slots.insert(filter.slot);
    for (const Filter& operand : filter.operands)
        addTerms(operand, slots);
}

} // namespace

GroupFilter QueryParser::parseCondition() {
    if (!tokens_.peek().is("(") && !tokens_.sees(TokenKind::Word) &&
        !tokens_.sees(TokenKind::PrefixedName) && !tokens_.sees(TokenKind::Iri))
        tokens_.failExpecting("'(' or a function after FILTER");
    GroupFilter condition{.filter = parseUnary(), .number = conditionCount_++};
    std::set<Slot> slots;
    addTerms(condition.filter, slots);
    for (const Slot slot : slots)
        if (slot < firstFixedSlot + query_.parameters.size())
            condition.inputs.push_back(slot);
    return condition;
}

Filter QueryParser::parseJunction(std::string_view symbol) {
    std::vector<Filter> operands;
    do
        operands.push_back(symbol == "||" ? parseJunction("&&") : parseComparison());
    while (tokens_.accept(symbol));
    return operands.size() == 1 ? std::move(operands[0]) : callOf(symbol, std::move(operands));
}

Filter QueryParser::parseComparison() {
    Filter left = parseOperand();
    for (const std::string_view symbol : {"=", "!=", "<", "<=", ">", ">="})
        if (tokens_.accept(symbol))
            return callOf(symbol, {std::move(left), parseOperand()});
    const bool isNegated = tokens_.accept("NOT");
    if (!isNegated && !tokens_.peek().is("IN"))
        return left;
    tokens_.expect("IN");
    std::vector<Filter> operands = parseArguments();
    operands.insert(operands.begin(), std::move(left));
    Filter any = callOf("IN", std::move(operands));
    return isNegated ? callOf("!", {std::move(any)}) : std::move(any);
}

Filter QueryParser::parseOperand() {
    Filter operand = parseUnary();
    for (const std::string_view symbol : {"+", "-", "*", "/"})
        if (tokens_.peek().is(symbol))
            tokens_.refuse(concat("arithmetic with ", cited(symbol)), tokens_.peek());
    return operand;
}

Filter QueryParser::parseUnary() {
    countPart();
    const RdfToken token = tokens_.peek();
    if (tokens_.accept("!"))
        return callOf("!", {parseUnary()});
    if (tokens_.accept("(")) {
        Filter inner = parseJunction("||");
        tokens_.expect(")");
        return inner;
    }
    if (tokens_.sees(TokenKind::Variable)) {
        const Slot slot = slotOfVariable(tokens_.take());
        inFilters_.emplace(slot, token);
        return {.slot = slot};
    }
    if (std::optional<std::string> key = tokens_.takeConstant()) {
        if (tokens_.peek().is("("))
            tokens_.refuse(concat("the function ", token.text), token);
        return {.slot = slotOfConstant(std::move(*key))};
    }
    if (token.is("-") || token.is("+"))
        tokens_.refuse(concat("arithmetic with ", cited(token.text)), token);
    return parseCall();
}

Filter QueryParser::parseCall() {
    if (tokens_.peek().is("NOT") || tokens_.peek().is("EXISTS"))
        tokens_.refuse(tokens_.peek().is("NOT") ? "NOT EXISTS" : "EXISTS", tokens_.peek());
    const RdfToken name = tokens_.expect(TokenKind::Word, "a value");
    if (!tokens_.peek().is("("))
        tokens_.fail(concat(cited(name.text), " is no value; a variable starts with ?, and a text "
                                              "stands in quotes"),
                     name);
    Filter call{findFilterFunction(uppered(name.text))};
    if (call.function == nullptr || name.is("IN"))
        tokens_.refuse(concat("the function ", name.text), name);
    call.operands = parseArguments();
    const FilterFunction& function = *call.function;
    if (call.operands.size() < function.fewest || call.operands.size() > function.most)
        tokens_.fail(concat(name.text, " takes ",
                            function.fewest < function.most ? concat(function.fewest, " or ") : "",
                            counted(function.most, "argument")),
                     name);
    if (name.is("BOUND") && call.operands[0].function != nullptr)
        tokens_.fail("BOUND takes a variable", name);
    if (name.is("REGEX") || name.is("REPLACE")) {
        if (call.operands.size() < function.most)
            call.operands.push_back({.slot = slotOfConstant(keyOf({}))});
        noteRegex(call, name);
    }
    return call;
}

std::vector<Filter> QueryParser::parseArguments() {
    std::vector<Filter> arguments;
    tokens_.takeList([&] { arguments.push_back(parseJunction("||")); });
    return arguments;
}

/// A malformed pattern makes a filter false everywhere, so it is an error wherever it can be seen.
void QueryParser::noteRegex(const Filter& call, const RdfToken& name) {
    const FixedRegex regex{call.operands[1].slot, call.operands.back().slot};
    if (regex.pattern < firstFixedSlot || regex.flags < firstFixedSlot)
        return;
    query_.regexes.push_back(regex);
    if (const std::string fault = faultOfRegex(regex, query_.fixed); !fault.empty())
        tokens_.fail(fault, name);
}

} // namespace dltl::core
