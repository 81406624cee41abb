#include "console/statement_queue.h"

#include "console/commands.h"

namespace dltl::core {
namespace {

bool isFormulaStatement(const Statement& statement) {
    return kindOfStatement(statement.text()) == StatementKind::Formula;
}

} // namespace

void StatementQueue::noteEditorResult(const ResultPtr& result) {
    if (result && result->text == lastFormula_)
        return;
    editorResults_.push_back(result);
    lastFormula_ = result ? result->text : "";
}

void StatementQueue::add(Statement statement) {
    formulasAhead_ += isFormulaStatement(statement) ? 1 : 0;
    waiting_.push_back({std::move(statement), std::exchange(editorResults_, {})});
}

QueuedStatement StatementQueue::start() {
    isRunning_ = true;
    QueuedStatement next = std::move(waiting_.front());
    waiting_.pop_front();
    return next;
}

std::optional<ShownResult> StatementQueue::noteResult(const Statement& statement,
                                                      const ResultPtr& last,
                                                      const AnalysisPtr& now) {
    const bool isFormula = isFormulaStatement(statement);
    formulasAhead_ -= isFormula ? 1 : 0;
    // The formula that a `_RULE` made is shown like one that was typed. Of a sweep, it is the last,
    // which `_WHO` speaks of.
    if (!last || (!isFormula && last->fault))
        return std::nullopt;
    const bool isCurrent = now && *now == *last->analysis;
    lastFormula_ = isCurrent && last->outcomes ? last->text : "";
    return ShownResult{isFormula ? statement.text() : last->text, isCurrent};
}

void StatementQueue::dropStatements() {
    waiting_.clear();
    isRunning_ = false;
    formulasAhead_ = 0;
    lastFormula_.clear();
}

bool usesPropositions(const Statement& statement) {
    return isFormulaStatement(statement) || commandIn(statement.text()) == CommandId::Load;
}

} // namespace dltl::core
