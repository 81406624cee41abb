// The open workspace, with its undo history and the signals of its changes.
#pragma once

#include "editing/open_workspace.h"

#include <QFileInfo>
#include <QObject>
#include <QUndoStack>

namespace dltl::ui {

using core::OpenLog;
using core::OpenLogPtr;

class Document : public QObject, public core::OpenWorkspace {
    Q_OBJECT

public:
    /// Empty if the workspace has never been saved.
    const QString& path() const { return path_; }
    /// For a new file: beside the workspace or the log, and named after it with this ending.
    QString proposedPath(const QString& ending) const;
    QString folder() const { return QFileInfo(proposedPath({})).path(); }

    /// Whether closing would lose something. A draft that edits no rule is kept by the history.
    bool isModified() const { return hasUnsavedReviews_ || differsFromSaved(path_.isEmpty()); }
    QUndoStack& undoStack() { return undoStack_; }

    void replace(core::Workspace workspace, OpenLogPtr log, QString path,
                 core::WorkspaceFile saved);
    void markSaved(QString path, core::WorkspaceFile saved);
    void setLog(OpenLogPtr log);
    /// Reviews are stored at once, but those of an untitled workspace go when it does.
    void noteUnsavedReviews();
    /// In place of the log, which stays in the workspace. Null goes back to that.
    void showRun(OpenLogPtr run);
    /// For what makes sense only on the workspace's log, if that is open.
    void leaveRun();
    /// Each file counts once.
    void setGraphFiles(core::GraphFiles files);

    /// The editor's text, and the rule that it came from, if any.
    void setFormula(std::string formula, core::RuleId rule);
    /// A formula on one line, without macros; empty for all traces. One step of undo.
    void setScope(std::string_view scope);

signals:
    void replaced();
    void wasSaved();
    void logChanged();
    void macrosChanged();
    void rulesChanged();
    void modelChanged();
    // These are not emitted for another workspace, whose log changes too.
    void scopeChanged();
    /// The activities or the calendar.
    void settingsChanged();
    void propositionsChanged();
    void graphFilesChanged();
    /// After any of the others, and after a change of the formula or the path.
    void changed();

private:
    class Edit;

    void commit(const std::string& description, core::Workspace content,
                const core::RuleId& typedInto) override;
    void swapContent(core::Workspace& other);

    QString path_;
    bool hasUnsavedReviews_ = false;
    QUndoStack undoStack_;
};

} // namespace dltl::ui
