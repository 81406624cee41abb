// Runs a statement for the console panel, and turns its replies into lines.
#pragma once

#include "console/session.h"
#include "state/browsing.h"

namespace dltl::ui {

struct ConsoleLine {
    static constexpr int mostKept = 5000;

    enum class Kind { Input, Output, Note, Warning, Error };

    Kind kind = Kind::Output;
    QString text;
};

QList<ConsoleLine> consoleLinesOf(ConsoleLine::Kind kind, std::string_view text);

/// What a statement did that the panels must follow.
struct StatementOutcome {
    core::AnalysisPtr before;
    core::AnalysisPtr after;
    core::ResultPtr last; ///< Of the last formula, with its breaches; null if it checked none.
    std::optional<core::VerdictFilter> listed;
    bool needsPython = false;
    bool hasEnded = false;
};

/// `print` is called on this thread, a few times a second and at the end.
StatementOutcome transcribe(core::Session& session, const core::Statement& statement,
                            core::Job& job, std::function<void(QList<ConsoleLine>)> print);

} // namespace dltl::ui
