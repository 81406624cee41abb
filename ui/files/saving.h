// Saves the workspace, and asks before unsaved work is given up.
#pragma once

#include "state/lane.h"

class QWidget;

namespace dltl::ui {

class RecentFiles;
class Workbench;

class Saving : public QObject {
public:
    using Then = std::function<void()>;

    Saving(QWidget& window, Workbench& workbench, RecentFiles& recentFiles);

    /// Each runs `then` only once the file is complete.
    void save(const Then& then = {});
    void saveAs(const Then& then = {});

    /// Runs `then` as soon as nothing would be lost, or the user has said that it may be.
    void beforeLeaving(const Then& then);

private:
    void saveTo(const QString& path, const Then& then);

    QWidget& window_;
    Workbench& workbench_;
    RecentFiles& recentFiles_;
    int workspaceNumber_ =
        0; ///< Counts replacements, so that a late save marks no other workspace.
    Lane lane_;
};

} // namespace dltl::ui
