// Notices that the workspace or its log has changed on disk, and offers to read it again.
#pragma once

#include "state/log_import.h"
#include "state/notices.h"
#include "state/requests.h"

#include <QFileSystemWatcher>

namespace dltl::ui {

class DiskChanges : public QObject {
public:
    DiskChanges(const Document& document, LogImport& import, Notices& notices, Requests& requests);

private:
    void look();

    const Document& document_;
    LogImport& import_;
    Notices& notices_;
    Requests& requests_;
    QFileSystemWatcher watcher_;
    QTimer pause_; ///< For the writer to finish.
};

} // namespace dltl::ui
