// From the text of a data expression to an Expression over one log.
#pragma once

#include "calendar/work_calendar.h"
#include "expr/expression.h"

namespace dltl::core {

enum class PythonUse {
    WhereNeeded, ///< Only for syntax that cannot run natively. A huge integer may still need it.
    ForAllComputation, ///< For each condition that computes; `and`, `or` and `not` stay native.
};

struct CompileOptions {
    PythonUse pythonUse = PythonUse::WhereNeeded;
    std::shared_ptr<const WorkCalendar> calendar; ///< Null for the usual one.
    bool isAcrossCases = false; ///< Its variables may stand for events of different cases.
};

/// Compiles a formula node of kind Data. What does not run natively goes to `supplier`, which may
/// be null; if nobody takes it, that is a Failure, as a syntax error is. The spans of failures and
/// of added warnings point into the formula.
ExpressionPtr compileExpression(const Formula& data, const EventLog& log,
                                const PropositionSupplier* supplier,
                                std::vector<Diagnostic>& warnings,
                                const CompileOptions& options = {});

} // namespace dltl::core
