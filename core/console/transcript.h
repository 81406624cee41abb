// A statement's replies as lines, for a console that is part of a window.
#pragma once

#include "console/session.h"
#include "report/trace_rows.h"

namespace dltl::core {

struct ConsoleLine {
    static constexpr int mostKept = 5000;

    enum class Kind { Input, Output, Note, Warning, Error };

    Kind kind = Kind::Output;
    std::string text;
};

std::vector<ConsoleLine> consoleLinesOf(ConsoleLine::Kind kind, std::string_view text);

/// What a statement did that the panels must follow.
struct StatementOutcome {
    AnalysisPtr before;
    AnalysisPtr after;
    ResultPtr last; ///< Of the last formula, with its breaches; null if it checked none.
    std::optional<VerdictFilter> listed;
    bool needsPython = false;
    bool hasEnded = false;
};

/// Runs the statement, and turns its replies into lines.
/// `print` is called on this thread, a few times a second and at the end.
StatementOutcome transcribe(Session& session, const Statement& statement, Job& job,
                            std::function<void(std::vector<ConsoleLine>)> print);

/// Whether it speaks of the formulas that were checked before it.
bool readsResults(const Statement& statement);

} // namespace dltl::core
