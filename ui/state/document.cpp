#include "state/document.h"

#include "base/text.h"
#include "widgets/text.h"

#include <QDeadlineTimer>

namespace dltl::ui {

class Document::Edit : public QUndoCommand {
public:
    Edit(const QString& description, Document& document, core::Workspace other,
         core::RuleId typedInto)
        : QUndoCommand(description), document_(document), other_(std::move(other)),
          typedInto_(std::move(typedInto)) {}

    int id() const override { return typedInto_.empty() ? -1 : 1; }

    /// A pause starts another step.
    bool mergeWith(const QUndoCommand* later) override {
        return static_cast<const Edit*>(later)->typedInto_ == typedInto_ &&
               !std::exchange(pause_, QDeadlineTimer(pauseMilliseconds)).hasExpired();
    }

    void redo() override { document_.swapContent(other_); }
    void undo() override { document_.swapContent(other_); }

private:
    static constexpr int pauseMilliseconds = 3'000;

    Document& document_;
    core::Workspace other_;
    core::RuleId typedInto_;
    QDeadlineTimer pause_{pauseMilliseconds};
};

QString Document::proposedPath(const QString& ending) const {
    return qt(core::proposedStem(path_.toStdString(), workspace_.log.path)) + ending;
}

void Document::replace(core::Workspace workspace, OpenLogPtr log, QString path,
                       core::WorkspaceFile saved) {
    undoStack_.clear();
    hasUnsavedReviews_ = false;
    path_ = std::move(path);
    takeWorkspace(std::move(workspace), std::move(log), std::move(saved));
    emit replaced();
    emit logChanged();
    emit macrosChanged();
    emit rulesChanged();
    emit modelChanged();
    emit changed();
}

void Document::markSaved(QString path, core::WorkspaceFile saved) {
    path_ = std::move(path);
    saved_ = std::move(saved);
    hasUnsavedReviews_ = false;
    emit wasSaved();
    emit changed();
}

void Document::noteUnsavedReviews() {
    hasUnsavedReviews_ = path_.isEmpty();
    emit changed();
}

void Document::setLog(OpenLogPtr log) {
    takeLog(std::move(log));
    emit logChanged();
    emit changed();
}

void Document::showRun(OpenLogPtr run) {
    if (std::exchange(run_, std::move(run)) == run_)
        return;
    emit logChanged();
    emit changed();
}

void Document::leaveRun() {
    if (log_)
        showRun(nullptr);
}

void Document::setGraphFiles(core::GraphFiles files) {
    workspace_.graph = core::withoutRepeats(std::move(files));
    emit graphFilesChanged();
    emit changed();
}

void Document::setFormula(std::string formula, core::RuleId rule) {
    workspace_.formula = std::move(formula);
    workspace_.formulaRule = std::move(rule);
    emit changed();
}

void Document::setScope(std::string_view scope) {
    leaveRun();
    edit("Change the Scope",
         [&](core::Workspace& content) { content.scope = core::trimmed(scope); });
}

void Document::commit(const std::string& description, core::Workspace content,
                      const core::RuleId& typedInto) {
    undoStack_.push(new Edit(qt(description), *this, std::move(content), typedInto));
}

void Document::swapContent(core::Workspace& other) {
    swapUndoable(other);
    if (other.activities.known != workspace_.activities.known ||
        other.activities.closing != workspace_.activities.closing ||
        other.calendar != workspace_.calendar)
        emit settingsChanged();
    if (other.model != workspace_.model)
        emit modelChanged();
    if (other.scope != workspace_.scope)
        emit scopeChanged();
    if (other.propositions != workspace_.propositions)
        emit propositionsChanged();
    if (other.macros != macros())
        emit macrosChanged();
    if (other.rules != rules())
        emit rulesChanged();
    emit changed();
}

} // namespace dltl::ui
