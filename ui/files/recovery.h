// Keeps a copy of unsaved work, and offers what an earlier run left behind.
#pragma once

#include "state/document.h"
#include "state/notices.h"
#include "state/reviews.h"

#include <QLockFile>

namespace dltl::ui {

class FileOpener;

/// A window holds STEM.lock beside its copy, so that another can tell a crash from work in
/// progress.
class Recovery : public QObject {
public:
    Recovery(const Document& document, Reviews& reviews, Lanes& lanes, Notices& notices,
             const QString& userFolder, FileOpener& opener);

    /// The window is closing in good order.
    void dropCopy();

private:
    /// `replacedStem` names a leftover, which goes once this copy holds its work.
    void keepCopy(const QString& replacedStem = {});
    void offerLeftovers();
    void remove(const QString& stem);

    const Document& document_;
    Reviews& reviews_;
    Notices& notices_;
    FileOpener& opener_;
    QString folder_;
    QString stem_;
    QLockFile lock_;
    std::vector<std::unique_ptr<QLockFile>> leftoverLocks_;
    QTimer pause_;
    Lane lane_;
};

} // namespace dltl::ui
