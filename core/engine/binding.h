// A formula whose atoms and data expressions have been looked up in one log. Both engines start
// from this.
#pragma once

#include "engine/pin.h"
#include "expr/compile.h"

#include <unordered_map>

namespace dltl::core {

struct BoundFormula {
    FormulaPtr formula;
    std::unordered_map<const Formula*, AtomId> atoms; ///< Without those that the log lacks.
    /// Of a `PER` that names an attribute: `recorded` of that, at the present event.
    std::unordered_map<const Formula*, ExpressionPtr> expressions;
    std::vector<FormulaPtr> kept; ///< Other nodes that those two may name.
};

/// What names are looked up in.
struct BindingContext {
    const EventLog& log;
    const PropositionSupplier* supplier = nullptr;
    /// The texts of the data expressions that have turned out to need Python for some value.
    const std::set<std::string>& needPython;
    /// Its expressions are not compiled again for its parts. May be null.
    const BoundFormula* whole = nullptr;
    std::string_view owner = "log";          ///< Of the atoms, in warnings.
    std::span<const std::string> knownAtoms; ///< No warning names these.
    std::shared_ptr<const WorkCalendar> calendar;
};

/// Throws a Failure for an atom that the log lacks, if it looks like a slip and is not among
/// `known`.
void refuseSlips(const Formula& formula, const EventLog& log, std::span<const std::string> known,
                 std::string_view owner = "log");

/// Throws a Failure if a data expression cannot be read or run.
BoundFormula bindFormula(FormulaPtr formula, const BindingContext& binding,
                         std::vector<Diagnostic>& warnings);

/// Makes a closed formula of a part of another: a free variable that is not pinned stands for the
/// event at which the part is evaluated.
BoundFormula bindPart(FormulaPtr part, std::span<const Pin> pins, const BindingContext& binding,
                      const Job& job);

} // namespace dltl::core
