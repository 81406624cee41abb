#include "files/saving.h"

#include "files/recent_files.h"
#include "state/workbench.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"

#include <QMessageBox>

namespace dltl::ui {

Saving::Saving(QWidget& window, Workbench& workbench, RecentFiles& recentFiles)
    : window_(window), workbench_(workbench), recentFiles_(recentFiles), lane_(workbench.lanes) {
    connect(&workbench.document, &Document::replaced, this, [this] { ++workspaceNumber_; });
}

void Saving::save(const Then& then) {
    const QString& path = workbench_.document.path();
    path.isEmpty() ? saveAs(then) : saveTo(path, then);
}

void Saving::saveAs(const Then& then) {
    askToSave(window_,
              {"Save the Workspace",
               workbench_.document.proposedPath(qt(core::workspaceSuffix)),
               {"DLTL workspace (*.dltlw)"}},
              [this, then](const QString& path) {
                  // Under another suffix it would not open again, and might replace a log.
                  if (path.endsWith(qt(core::workspaceSuffix), Qt::CaseInsensitive))
                      return saveTo(path, then);
                  emit workbench_.notices.posted(
                      {"saving",
                       core::Severity::Error,
                       "Nothing was saved, because a workspace's name must end in .dltlw.",
                       {{"Choose Another Name…", [this, then] { saveAs(then); }}}});
              });
}

void Saving::saveTo(const QString& path, const Then& then) {
    if (workbench_.document.editedRule())
        workbench_.document.updateRule();
    const auto finish = [this, path, then, number = workspaceNumber_](core::Workspace saved) {
        if (number == workspaceNumber_) {
            workbench_.document.markSaved(path, std::move(saved));
            workbench_.consent.remember(workbench_.propositions.modules());
        }
        recentFiles_.add(path);
        emit workbench_.notices.withdrawn("saving");
        emit workbench_.notices.mentioned("Saved " + path);
        if (then)
            then();
    };
    lane_.append(computing(
                     [path, workspace = workbench_.document.workspace()](core::Job&) {
                         core::writeWorkspace(workspace, path.toStdString());
                         return workspace;
                     },
                     finish),
                 workbench_.notices.onFailure("saving"));
}

void Saving::beforeLeaving(const Then& then) {
    workbench_.history.keepDraft();
    if (!workbench_.document.isModified())
        return then();
    auto* question = new QMessageBox(
        QMessageBox::Warning, "Unsaved Changes", "Save the changes to the workspace?",
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setDefaultButton(QMessageBox::Save);
    connect(
        question, &QMessageBox::finished, this,
        [this, then](int answer) {
            if (answer == QMessageBox::Save)
                save(then);
            else if (answer == QMessageBox::Discard)
                then();
        },
        Qt::QueuedConnection);
    question->open();
}

} // namespace dltl::ui
