// The console's session, kept in step with the window: they share their macros, and the last
// formula is whichever was checked last in either.
#pragma once

#include "session/statement.h"
#include "state/browsing.h"

#include <deque>

namespace dltl::core {
class Session;
}

namespace dltl::ui {

struct ConsoleLine {
    enum class Kind { Input, Output, Note, Warning, Error };

    Kind kind = Kind::Output;
    QString text;
};

class ConsoleSession : public QObject {
    Q_OBJECT

public:
    ConsoleSession(Document& document, LiveCheck& live, Browsing& browsing, Lanes& lanes);

    /// After those that are still waiting. `@` lines run, so the user must have typed or allowed
    /// it.
    void run(core::Statement statement);

signals:
    void printed(const QList<dltl::ui::ConsoleLine>& lines);
    /// By `_BYE`.
    void ended();

private:
    struct Outcome;
    class Turn;

    void startSession();
    void runNext();
    void follow(const core::Statement& statement, const Outcome& outcome);
    void noteEditorFormula();

    Document& document_;
    LiveCheck& live_;
    Browsing& browsing_;
    std::shared_ptr<core::Session> session_;
    std::deque<core::Statement> waiting_;
    bool isRunning_ = false;
    /// Checked in the editor, and not yet handed to the session. Null stands for a failure.
    std::vector<CheckedPtr> editorResults_;
    /// The editor's text and expansion when the session last had them as its last formula.
    std::pair<std::string, std::size_t> lastFormula_;
    Lane lane_;
};

} // namespace dltl::ui
