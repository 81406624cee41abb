// Whether every complete, non-empty run of a model satisfies a formula.
#pragma once

#include "base/limits.h"
#include "model/process_model.h"
#include "model/search/search.h"

namespace dltl::core {

struct ModelVerdict {
    std::string text;
    RunSearch search;                    ///< The search for a counterexample.
    std::vector<std::string> activities; ///< The counterexample's activities.
    std::vector<Diagnostic> warnings;    ///< Their spans point into `text`.
    double seconds = 0;
    bool lacksRuns = false; ///< No complete run was found, and then even `false` would hold.

    bool isViolated() const { return !search.run.empty(); }
    bool holds() const { return !isViolated() && search.isConclusive && !lacksRuns; }
    /// "holds", "violated" or "undecided"
    std::string_view word() const {
        return isViolated() ? "violated" : holds() ? "holds" : "undecided";
    }
};

/// Throws Cancelled, or a Failure whose span points into `text`.
ModelVerdict checkModel(const ProcessModel& model, std::string_view text, std::size_t mostStates,
                        Job& job);

/// A shortest complete run with an event, of any kind.
RunSearch findAnyRun(const ProcessModel& model, std::size_t mostStates, Job& job);

} // namespace dltl::core
