// Saves the workspace, and asks before unsaved work is given up.
#pragma once

#include "state/history.h"
#include "state/reviews.h"

class QWidget;

namespace dltl::ui {

class RecentFiles;

class Saving : public QObject {
public:
    using Then = std::function<void()>;

    Saving(QWidget& window, Document& document, Consent& consent, History& history,
           Reviews& reviews, Notices& notices, RecentFiles& recentFiles);

    /// Each runs `then` only once the file is complete.
    void save(const Then& then = {});
    void saveAs(const Then& then = {});

    /// Runs `then` as soon as nothing would be lost, or the user has said that it may be.
    void beforeLeaving(const Then& then);

private:
    enum class Changes { Keep, Overwrite };

    /// `changes` are those that someone else has made to the workspace's file.
    void saveTo(const QString& path, const Then& then, Changes changes = Changes::Keep);
    void takeTypedText();
    void askAboutChanges(const Then& then);

    QWidget& window_;
    Document& document_;
    Consent& consent_;
    History& history_;
    Reviews& reviews_;
    Notices& notices_;
    RecentFiles& recentFiles_;
    /// Counts replacements, so that a late save marks no other workspace.
    int workspaceNumber_ = 0;
    /// The digest of the last save, of which the document may not know yet. Only the lane of the
    /// reviews touches it.
    std::shared_ptr<std::string> written_ = std::make_shared<std::string>();
};

} // namespace dltl::ui
