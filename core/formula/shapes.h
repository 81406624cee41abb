// Builds formulas in code, and takes apart the shapes that rules have.
#pragma once

#include "formula/formula.h"

namespace dltl::core {

FormulaPtr constantFormula(bool value);
FormulaPtr applied(Op op, std::vector<FormulaPtr> operands = {});
FormulaPtr atomFormula(std::string name);
FormulaPtr dataFormula(std::string variables, std::string text);
FormulaPtr withOperands(const Formula& formula, std::vector<FormulaPtr> operands);
/// `variable.(body)`, or just the body if it does not use the variable.
FormulaPtr frozen(char variable, FormulaPtr body);
/// `PER[attribute] body`
FormulaPtr perValueOf(std::string attribute, FormulaPtr body);
/// An And or Or, without neutral constants and without others of its kind directly in it.
FormulaPtr junction(Op op, const std::vector<FormulaPtr>& operands);

/// The operands of an And, however nested; or else the formula alone.
std::vector<FormulaPtr> conjunctsOf(const FormulaPtr& formula);
FormulaPtr insideFreezes(FormulaPtr formula);
/// Wraps `part` in those of the leading freezes of `outer` whose variables it uses.
FormulaPtr underFreezesOf(const FormulaPtr& outer, const FormulaPtr& part);
/// The conjuncts of what is inside its freezes, where one that is frozen itself is taken apart too.
std::vector<FormulaPtr> conjunctsInside(const FormulaPtr& formula);
/// Whether it speaks of one event, and looks at no other unless through a variable.
bool isOfOneEvent(const Formula& formula);

/// One `G (trigger -> ...)`. Both are closed formulas.
struct Obligation {
    FormulaPtr trigger;
    FormulaPtr body; ///< What must hold at every event.
    FormulaPtr triggerAsWritten;
};

/// The obligations of a formula of that shape, or of a conjunction of them; freezes are allowed.
/// Empty for any other formula.
std::vector<Obligation> obligationsOf(const FormulaPtr& formula);

} // namespace dltl::core
