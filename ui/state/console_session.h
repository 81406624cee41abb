// The console's session, kept in step with the window: they share their macros, and the last
// formula is whichever was checked last in either. It is on the workspace's log or, with none, on
// its model.
#pragma once

#include "session/statement.h"
#include "state/browsing.h"
#include "state/modelling.h"
#include "state/transcript.h"

#include <deque>

namespace dltl::ui {

class ConsoleSession : public QObject {
    Q_OBJECT

public:
    ConsoleSession(Document& document, Propositions& propositions, LiveCheck& live,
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
        std::vector<CheckedPtr> editorResults;
    };

    void startSession();
    void dropRequests();
    void runNext();
    void follow(const core::Statement& statement, const StatementOutcome& outcome);
    void noteEditorFormula();

    Document& document_;
    Propositions& propositions_;
    LiveCheck& live_;
    Browsing& browsing_;
    Modelling& modelling_;
    std::shared_ptr<const core::EventLog> subject_; ///< The session's log.
    std::shared_ptr<core::Session> session_;
    std::deque<Request> waiting_;
    bool isRunning_ = false;
    int formulasAhead_ = 0;                 ///< Among the statements that are running or waiting.
    std::vector<CheckedPtr> editorResults_; ///< For the next request.
    std::string lastFormula_; ///< The session's, expanded; empty if that has no result.
    bool isEchoing_ = false;  ///< While the editor checks what the console has just checked.
    Lane lane_;
};

} // namespace dltl::ui
