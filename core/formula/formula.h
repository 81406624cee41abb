// The immutable tree of a formula, as the user wrote it.
#pragma once

#include "base/diagnostic.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace dltl::core {

enum class Op : std::uint8_t {
    True,
    False,
    Atom,
    Data,
    LastEvent,  ///< `X false`. A node of its own, because Next of a false formula is never true.
    FirstEvent, ///< `Y false`
    Not,
    And, ///< Two or more operands.
    Or,  ///< Two or more operands.
    Implies,
    Iff,
    Next,     ///< `X`, `Xk`
    Previous, ///< `Y`, `Yk`
    WeakNext,
    WeakPrevious,
    Eventually,
    Once,
    Always,
    Historically,
    NextRun,     ///< `Fk`
    PreviousRun, ///< `Ok`
    Until,
    Since,
    WeakUntil,
    Release,
    Freeze,
    Per, ///< `PER[attribute]`. Its operand is closed.
};

constexpr bool looksBack(Op op) {
    return op == Op::FirstEvent || op == Op::Previous || op == Op::WeakPrevious || op == Op::Once ||
           op == Op::Historically || op == Op::PreviousRun || op == Op::Since;
}

/// Freeze variables, as one bit for each of the letters a to z.
using VariableSet = std::uint32_t;

constexpr VariableSet variableBit(char letter) {
    return VariableSet{1} << (letter - 'a');
}

struct Formula;
using FormulaPtr = std::shared_ptr<const Formula>;

struct Formula {
    Op op = Op::True;
    std::vector<FormulaPtr> operands;
    Span span;
    std::string
        text; ///< An atom's name, the attribute of `PER`, or a data expression after its variables.
    std::string variables;   ///< The letter that a freeze binds, or those that an expression lists.
    std::uint32_t count = 1; ///< The k of `Xk`, `Yk`, `Fk` and `Ok`.

    // Derived by makeFormula.
    VariableSet freeVariables = 0;
    std::uint32_t height = 0;

    const Formula& operand(std::size_t index = 0) const { return *operands[index]; }
    /// Where the text of a data expression starts.
    std::size_t textOffset() const { return span.end - 1 - text.size(); }
};

FormulaPtr makeFormula(Formula node);

/// `WHERE (s) f` is the implication `s -> f` with this as its text. On a log, `s` is a scope.
inline constexpr std::string_view scopeWord = "WHERE";
inline constexpr std::string_view groupWord = "PER";
/// As the attribute of `PER`, it stands for the case itself.
inline constexpr std::string_view caseWord = "case";

inline bool hasScope(const Formula& formula) {
    return formula.op == Op::Implies && formula.text == scopeWord;
}

/// The first node, from left to right, that has this operator; or null.
const Formula* findSubformula(const Formula& formula, Op op);

/// The number of nodes in the tree.
std::size_t sizeOf(const Formula& formula);

/// Calls `visit` on the formula and on every sub-formula, from left to right.
template <typename Visit>
void forEachSubformula(const Formula& formula, const Visit& visit) {
    visit(formula);
    for (const FormulaPtr& operand : formula.operands)
        forEachSubformula(*operand, visit);
}

} // namespace dltl::core
