// Keeps a copy of unsaved work, and offers what an earlier run left behind.
#pragma once

#include "state/lane.h"

#include <QLockFile>

namespace dltl::ui {

class FileOpener;
class Workbench;

/// A copy is NAME.dltlw, with the workspace's own path in NAME.origin. Its window holds NAME.lock,
/// so that another window can tell a crash from work in progress.
class Recovery : public QObject {
public:
    Recovery(Workbench& workbench, FileOpener& opener);

    /// The window is closing in good order.
    void dropCopy();

private:
    /// `replacedStem` names a leftover, which goes once this copy holds its work.
    void keepCopy(const QString& replacedStem = {});
    void offerLeftovers();
    void remove(const QString& stem);

    Workbench& workbench_;
    FileOpener& opener_;
    QString folder_;
    QString stem_;
    QLockFile lock_;
    std::vector<std::unique_ptr<QLockFile>> leftoverLocks_;
    QTimer pause_;
    Lane lane_;
};

} // namespace dltl::ui
