// The console panel's session. Each statement runs on the window's analysis, and the editor then
// shows its result. With no log, it is on the workspace's model.
#pragma once

#include "console/statement_queue.h"
#include "state/browsing.h"
#include "state/modelling.h"

namespace dltl::ui {

class ConsoleSession : public QObject {
    Q_OBJECT

public:
    ConsoleSession(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
                   Browsing& browsing, Modelling& modelling, Lanes& lanes);

    /// After those that are still waiting. `@` lines run, so the user must have typed or allowed
    /// it.
    void run(core::Statement statement);

signals:
    void printed(const std::vector<dltl::core::ConsoleLine>& lines);
    /// By `_BYE`.
    void ended();

private:
    void startSession();
    void runNext();
    void follow(const core::Statement& statement, const core::StatementOutcome& outcome);
    void noteEditorFormula();

    Document& document_;
    const CurrentAnalysis& analysis_;
    LiveCheck& live_;
    Browsing& browsing_;
    Modelling& modelling_;
    std::shared_ptr<const core::EventLog> subject_; ///< The session's log.
    std::shared_ptr<core::Session> session_;
    core::StatementQueue queue_;
    Lane lane_;
};

} // namespace dltl::ui
