// A formula whose atoms and data expressions have been looked up in one log. Both engines start
// from this.
#pragma once

#include "expr/expression.h"

#include <unordered_map>

namespace dltl::core {

struct BoundFormula {
    FormulaPtr formula;
    std::unordered_map<const Formula*, AtomId> atoms; ///< Without those that the log lacks.
    std::unordered_map<const Formula*, ExpressionPtr> expressions;
};

/// Throws a Failure if a data expression cannot be read or run.
BoundFormula bindFormula(FormulaPtr formula, const EventLog& log, PropositionSupplier* supplier,
                         std::vector<Diagnostic>& warnings);

/// An exception in a data expression, at the first event where the engine met one.
struct DataFault {
    Span expression;
    EventIndex event = 0;
    std::string message;
};

struct Evaluation {
    BitVector truth;
    std::vector<DataFault> faults;
    std::size_t eventsVisited = 0;
};

/// Evaluates the data expression written at `span`, where a Failure then points.
Value evaluateAt(Span span, const Expression& expression, Context& context);

} // namespace dltl::core
