// The file of the workspace's reviews and runs. Until the workspace is saved, that is a draft in
// the user's folder.
#pragma once

#include "state/document.h"
#include "state/lane.h"

namespace dltl::ui {

/// Only the lane's jobs touch it, so they all agree on where the file is.
struct ReviewPlace {
    std::string path;
    bool isDraft = false;

    /// For a workspace that has just been written there.
    void moveBeside(const std::string& workspace);
};

class Reviews : public QObject {
public:
    Reviews(QString folder, Document& document, Lanes& lanes);

    /// For all that reads or writes the file. Its jobs are never cancelled.
    Lane& lane() { return lane_; }
    const std::shared_ptr<ReviewPlace>& place() const { return place_; }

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
    std::shared_ptr<ReviewPlace> place_;
    Lane lane_;
};

} // namespace dltl::ui
