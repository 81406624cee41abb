// Formulas that are similar to a given one, but simpler.
#pragma once

#include "formula/formula.h"

#include <functional>

namespace dltl::core {

/// Bits, which may be combined.
enum MutationKind : unsigned {
    AtomToConstant = 1,
    RemoveOperand = 2,
    RemoveAtom = 4,
    RemoveOperator = 8,
    RewriteOperator = 16,
    SimplifyBound = 32,
    SplitOperator = 64,
    AllMutations = 127,
};

struct Mutant {
    FormulaPtr formula;
    // The change that made it: one part in the place of another.
    FormulaPtr before;
    FormulaPtr after;
};

/// The formula with `replacement` for each of its nodes that `isMeant` accepts. Constants that this
/// brings in are folded, and freezes that it leaves unused are dropped.
FormulaPtr replaced(const FormulaPtr& formula, const std::function<bool(const Formula&)>& isMeant,
                    const FormulaPtr& replacement);

/// Calls `visit` on each closed formula that one mutation makes, until it returns false. The same
/// formula may come up more than once.
void forEachMutant(const FormulaPtr& formula, unsigned kinds,
                   const std::function<bool(const Mutant&)>& visit);

struct GrindOptions {
    unsigned kinds = AllMutations;
    std::size_t mutations = 1;
    bool sortsBySize = false;
    std::size_t mostLines = SIZE_MAX;
};

/// The distinct texts of the mutants that take exactly `options.mutations` steps. Throws a Failure
/// past a limit.
std::vector<std::string> grind(const FormulaPtr& formula, const GrindOptions& options);

} // namespace dltl::core
