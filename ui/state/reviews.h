// The file of the workspace's reviews and runs. Until the workspace is saved, that is a draft in
// the user's folder.
#pragma once

#include "findings/store.h"
#include "state/document.h"
#include "state/lane.h"

namespace dltl::ui {

class Reviews : public QObject {
public:
    Reviews(QString folder, Document& document, Lanes& lanes);

    /// For all that reads or writes the file. Its jobs are never cancelled.
    Lane& lane() { return lane_; }
    /// Only the lane's jobs touch it, so they all agree on where the file is.
    const std::shared_ptr<core::ReviewPlace>& place() const { return place_; }

    /// In the folder; empty once the workspace has a file.
    QString draftName() const { return document_.path().isEmpty() ? draftName_ : ""; }
    /// That of a window which crashed.
    void adoptDraft(const QString& name);
    void dropDraft();

private:
    void begin();

    QString folder_;
    Document& document_;
    QString draftName_;
    std::shared_ptr<core::ReviewPlace> place_;
    Lane lane_;
};

} // namespace dltl::ui
