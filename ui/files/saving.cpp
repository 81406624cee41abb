#include "files/saving.h"

#include "files/recent_files.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"

#include <QFileInfo>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

namespace dltl::ui {

Saving::Saving(QWidget& window, Document& document, Consent& consent, History& history,
               Reviews& reviews, Notices& notices, RecentFiles& recentFiles)
    : window_(window), document_(document), consent_(consent), history_(history), reviews_(reviews),
      notices_(notices), recentFiles_(recentFiles) {
    connect(&document, &Document::replaced, this, [this] {
        ++workspaceNumber_;
        written_ = std::make_shared<std::string>();
    });
}

/// A field hands over its text when it is left, which a shortcut does not do.
void Saving::takeTypedText() {
    if (auto* field = qobject_cast<QLineEdit*>(window_.focusWidget());
        field != nullptr && field->isModified())
        emit field->editingFinished();
}

void Saving::save(const Then& then) {
    takeTypedText();
    const QString& path = document_.path();
    path.isEmpty() ? saveAs(then) : saveTo(path, then);
}

void Saving::saveAs(const Then& then) {
    askToSave(window_,
              {"Save the Workspace",
               document_.proposedPath(qt(core::workspaceSuffix)),
               {"DLTL workspace (*.dltlw)"}},
              [this, then](const QString& path) {
                  // Under another suffix it would not open again, and might replace a log.
                  if (path.endsWith(qt(core::workspaceSuffix), Qt::CaseInsensitive))
                      return saveTo(path, then);
                  notices_.fail("saving",
                                "Nothing was saved, because a workspace's name must end in .dltlw.",
                                {{"Choose Another Name…", [this, then] { saveAs(then); }}});
              });
}

void Saving::saveTo(const QString& path, const Then& then, Changes changes) {
    if (document_.editedRule() && !document_.editChangesKind())
        document_.updateRule();
    document_.rememberActivities();
    const auto finish = [this, path, then, number = workspaceNumber_](core::WorkspaceFile saved) {
        if (number == workspaceNumber_) {
            document_.markSaved(path, std::move(saved));
            consent_.remember();
        }
        recentFiles_.add(path);
        emit notices_.withdrawn("saving");
        emit notices_.mentioned("Saved " + path);
        if (then)
            then();
    };
    const auto write = [file = path.toStdString(), workspace = document_.contentToSave(),
                        reviews = reviews_.place(), read = document_.saved().digest,
                        written = written_,
                        mustBeSame = changes == Changes::Keep &&
                                     QFileInfo(path) == QFileInfo(document_.path())](core::Job&) {
        if (mustBeSame)
            core::requireUnchanged(file, written->empty() ? read : *written);
        core::WorkspaceFile saved = core::writeWorkspace(workspace, file);
        *written = saved.digest;
        reviews->moveBeside(file);
        return saved;
    };
    // In turn with the reviews, so that none goes to the file that is left behind.
    reviews_.lane().computeNext(write, finish, [this, then](const core::Diagnostic& fault) {
        fault.code == core::DiagnosticCode::ChangedOnDisk ? askAboutChanges(then)
                                                          : notices_.onFailure("saving")(fault);
    });
}

void Saving::askAboutChanges(const Then& then) {
    auto* question = new QMessageBox(QMessageBox::Warning, "Changed on Disk",
                                     QFileInfo(document_.path()).fileName() +
                                         " has changed on disk since this window read it. "
                                         "Overwriting it would destroy those changes.",
                                     QMessageBox::Cancel, &window_);
    question->setTextFormat(Qt::PlainText);
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* elsewhere = question->addButton("Save As…", QMessageBox::AcceptRole);
    question->setDefaultButton(elsewhere);
    connect(
        elsewhere, &QPushButton::clicked, this, [this, then] { saveAs(then); },
        Qt::QueuedConnection);
    connect(question->addButton("Overwrite", QMessageBox::DestructiveRole), &QPushButton::clicked,
            this, [this, then] { saveTo(document_.path(), then, Changes::Overwrite); });
    question->open();
}

void Saving::beforeLeaving(const Then& then) {
    takeTypedText();
    history_.keepDraft();
    if (!document_.isModified())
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
