// The console panel's session. Each statement runs on the window's analysis, and the editor then
// shows its result. With no log, it is on the workspace's model.
#pragma once

#include "console/session.h"
#include "state/browsing.h"
#include "state/modelling.h"

#include <deque>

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

/// Runs the statement, and turns its replies into lines.
/// `print` is called on this thread, a few times a second and at the end.
StatementOutcome transcribe(core::Session& session, const core::Statement& statement,
                            core::Job& job, std::function<void(QList<ConsoleLine>)> print);

class ConsoleSession : public QObject {
    Q_OBJECT

public:
    ConsoleSession(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
                   Browsing& browsing, Modelling& modelling, Lanes& lanes);

    /// After those that are still waiting. `@` lines run, so the user must have typed or allowed
    /// it.
    void run(core::Statement statement);

signals:
    void printed(const QList<dltl::ui::ConsoleLine>& lines);
    /// By `_BYE`.
    void ended();

private:
    struct Request {
        core::Statement statement;
        /// Checked in the editor before the statement was given. Null stands for a failure.
        std::vector<core::ResultPtr> editorResults;
    };

    void startSession();
    void dropRequests();
    void runNext();
    void follow(const core::Statement& statement, const StatementOutcome& outcome);
    void noteEditorFormula();

    Document& document_;
    const CurrentAnalysis& analysis_;
    LiveCheck& live_;
    Browsing& browsing_;
    Modelling& modelling_;
    std::shared_ptr<const core::EventLog> subject_; ///< The session's log.
    std::shared_ptr<core::Session> session_;
    std::deque<Request> waiting_;
    bool isRunning_ = false;
    int formulasAhead_ = 0; ///< Among the statements that are running or waiting.
    std::vector<core::ResultPtr> editorResults_; ///< For the next request.
    std::string lastFormula_; ///< The session's, expanded; empty if that has no result.
    Lane lane_;
};

} // namespace dltl::ui
