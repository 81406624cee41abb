// The formulas of a cross-check.
#pragma once

#include "base/job.h"
#include "console/statement.h"
#include "formula/formula.h"

namespace dltl::core {

class EventLog;

struct Case {
    std::string source; ///< Such as `rules.txt:3`.
    std::string name;   ///< The comment above it, or empty.
    std::string text;
    FormulaPtr formula;

    Case negated() const;
};

struct Cases {
    std::vector<Case> all;
    std::vector<Diagnostic> diagnostics; ///< An error for each formula that is left out.
};

/// Macros and templates are expanded, and no other command is run.
Cases casesOf(const std::vector<Statement>& statements, const std::shared_ptr<const EventLog>& log,
              Job& job);

} // namespace dltl::core
