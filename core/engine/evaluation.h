// What either engine finds for one formula.
#pragma once

#include "base/diagnostic.h"
#include "expr/evaluation_warnings.h"
#include "log/event_log.h"

namespace dltl::core {

/// An exception in a data expression, at the first event where the engine met one.
struct DataFault {
    Span expression;
    EventIndex event = 0;
    std::string message;
};

struct Evaluation {
    BitVector truth;
    std::vector<DataFault> faults;
    EvaluationWarnings caveats; ///< Met at events that mattered.
    bool hasMetUnknown = false; ///< If not, the truth is the same whatever is unknown.
    std::size_t searchSteps = 0;
    // Of preparing the propositions.
    std::vector<Diagnostic> warnings;
    double preparingSeconds = 0;
};

} // namespace dltl::core
