// The statements that wait for a window's session. Formulas that were checked in its editor
// meanwhile join the session in their turn, so that `_WHO` speaks of the last one that the user
// saw.
#pragma once

#include "console/transcript.h"

#include <deque>

namespace dltl::core {

struct QueuedStatement {
    Statement statement;
    /// Checked in the editor before the statement was given. Null stands for a failure.
    std::vector<ResultPtr> editorResults;
};

/// A statement's last result, as the editor is to show it.
struct ShownResult {
    std::string text;
    bool isCurrent = false; ///< Otherwise it must be checked again.
};

class StatementQueue {
public:
    bool isIdle() const { return !isRunning_ && waiting_.empty(); }
    bool canStart() const { return !isRunning_ && !waiting_.empty(); }
    /// Whether the statement, if it were added now, would speak of the editor's formula.
    bool wouldReadEditor(const Statement& statement) const {
        return formulasAhead_ == 0 && readsResults(statement);
    }

    /// Null stands for a failure. The session's own last formula is not noted again.
    void noteEditorResult(const ResultPtr& result);
    /// Since it would now give another result.
    void forgetLastFormula() { lastFormula_.clear(); }

    void add(Statement statement);
    QueuedStatement start();
    /// The running statement has given this, on an analysis that may no longer be `now`. Either may
    /// be null.
    std::optional<ShownResult> noteResult(const Statement& statement, const ResultPtr& last,
                                          const AnalysisPtr& now);
    void finish() { isRunning_ = false; }
    /// The results of the editor that no statement has taken yet stay.
    void dropStatements();

private:
    std::deque<QueuedStatement> waiting_;
    bool isRunning_ = false;
    int formulasAhead_ = 0;                ///< Among the statements that are running or waiting.
    std::vector<ResultPtr> editorResults_; ///< For the next statement.
    std::string lastFormula_; ///< The session's, expanded; empty if that has no result.
};

/// Whether it is a formula, or loads a module.
bool usesPropositions(const Statement& statement);

} // namespace dltl::core
