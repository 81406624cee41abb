// The formulas checked so far, and the files in which they are saved.
#pragma once

#include "engine/verdicts.h"

#include <optional>

namespace dltl::core {

/// What is kept of a check: a verdict and a count of true events for each trace.
class RecordedResult {
public:
    RecordedResult(std::string formula, const Verdicts& verdicts);

    const std::string& formula() const { return formula_; }
    std::string scopeFormula() const { return scope_ ? scope_->formula : ""; }
    /// Whether it satisfies the formula; nothing if it was outside the scope.
    std::optional<bool> verdictOf(std::size_t trace) const;
    std::size_t trueEventCount(std::size_t trace) const;

private:
    std::string formula_;
    TraceScopePtr scope_;
    // A sweep keeps thousands of results, so each takes the smaller of two forms.
    std::optional<Verdicts> perEvent_;
    std::vector<std::uint32_t> perTrace_; ///< Twice the count, plus one if satisfied.
};

/// Saves STEM.res, STEM.norm and STEM.forms, all or none, and returns their paths. A trace has an
/// empty cell where it was outside the scope, and no row if it always was.
std::vector<std::string> writeResults(const std::string& stem, const EventLog& log,
                                      const std::vector<RecordedResult>& results);

/// Saves STEM_trace_lengths.csv.
std::vector<std::string> writeTraceLengths(const std::string& stem, const EventLog& log);

} // namespace dltl::core
