// Runs a statement for the console panel, and turns its replies into lines.
#pragma once

#include "session/statement.h"
#include "state/browsing.h"

namespace dltl::core {
class Session;
}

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
    std::vector<core::MacroDefinition> definedMacros;
    std::size_t formulaCount = 0; ///< With or without a result.
    std::string lastFormula;      ///< Empty if it has no result.
    std::optional<core::VerdictFilter> listed;
    std::optional<std::string> scope; ///< If it set one.
    core::SupplierPtr supplierBefore;
    core::SupplierPtr supplierAfter;
    bool needsPython = false;
    bool hasEnded = false;
};

/// What the window shares with the session, as it is when a statement starts.
struct StatementSetting {
    std::vector<core::MacroDefinition> macros;
    core::SupplierPtr supplier;
    std::string scope;
};

/// `print` is called on this thread, a few times a second and at the end.
StatementOutcome transcribe(core::Session& session, const core::Statement& statement,
                            const StatementSetting& setting, core::Job& job,
                            std::function<void(QList<ConsoleLine>)> print);

} // namespace dltl::ui
