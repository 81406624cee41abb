// The form in which the fast engine runs formulas: few operators, and equal sub-formulas shared.
//
// A node is closed if its truth depends on the event alone; its value is then one bit per event.
// It is open if it also depends on freeze variables.
#pragma once

#include "engine/kernels.h"
#include "expr/expression.h"

#include <deque>
#include <unordered_map>

namespace dltl::core {

struct PlanNode;

/// A node or its negation.
struct Term {
    const PlanNode* node = nullptr;
    bool isNegated = false;

    const PlanNode* operator->() const { return node; }
    Term operator!() const { return {node, !isNegated}; }
    bool operator==(const Term&) const = default;
};

/// Cheaper operands run first, and the rest only where they can still matter.
enum class Cost : std::uint8_t { Bits, Column, Search, Supplied };

struct PlanNode {
    enum class Kind : std::uint8_t {
        True,
        Atoms, ///< Any of `atoms`.
        Test,  ///< `test` raises nothing, and its truthiness is `expected`.
        And,
        Xor,
        Step,   ///< `Xk`, `Yk`
        Run,    ///< `Fk`, `Ok`
        Until,  ///< `U`, `S` and `W`; with True on the left, `F` and `O`.
        Freeze, ///< Binds each of `binds` to the present event.
        Per,    ///< Its operand, along the events with the same value of `key`; false without one.
    };

    Kind kind = Kind::True;
    std::vector<Term> operands;
    Direction direction = Direction::Future;
    std::uint32_t count = 0;
    bool isWeak = false;
    bool expected = true;
    VariableSet binds = 0;
    /// The variables of tests that must run before this one. They keep it open, and so in its turn.
    VariableSet guards = 0;
    std::vector<AtomId> atoms;
    const Column* key = nullptr; ///< Null for the case.
    ExpressionPtr test;
    Span span; ///< Of the test, in the formula that was planned last.

    // Derived by Plan.
    std::size_t id = 0;
    VariableSet freeVariables = 0;
    Cost cost = Cost::Bits;

    bool isClosed() const { return freeVariables == 0; }
    /// Of a closed one: whether it is the same along any sequences.
    bool isOfTheEvent() const {
        return kind == Kind::Atoms || kind == Kind::Test || kind == Kind::Per;
    }
};

/// Owns the nodes of all formulas planned so far. Its builders simplify as they go.
class Plan {
public:
    Term constant(bool value);
    Term atom(AtomId atom);
    Term test(ExpressionPtr expression, bool expected, VariableSet guards, Span span);
    Term allOf(const std::vector<Term>& terms);
    Term anyOf(std::vector<Term> terms);
    Term differ(Term a, Term b);
    Term step(Direction direction, std::uint32_t count, Term f);
    Term run(Direction direction, std::uint32_t count, Term f);
    Term until(Direction direction, Term f, Term g, bool isWeak = false);
    Term freeze(VariableSet variables, Term body);
    /// It means nothing at an event that lacks the key.
    Term per(const Column* key, Term body);

    std::size_t size() const { return nodes_.size(); }

private:
    Term intern(PlanNode node);
    void mergeAtoms(std::vector<Term>& conjuncts);
    Term conjunction(std::vector<Term> terms);

    std::deque<PlanNode> nodes_;
    std::unordered_map<std::string, PlanNode*> nodeOfKey_;
};

} // namespace dltl::core
