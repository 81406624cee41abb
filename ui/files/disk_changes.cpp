// Notices that the workspace or its log has changed on disk, and offers to read it again.
#include "panels.h"

#include "state/log_import.h"
#include "state/notices.h"
#include "state/requests.h"
#include "state/watching.h"
#include "widgets/text.h"

#include <QFileSystemWatcher>
#include <QGuiApplication>

namespace dltl::ui {
namespace {

class DiskChanges : public QObject {
public:
    DiskChanges(const Document& document, LogImport& import, Notices& notices, Requests& requests)
        : document_(document), import_(import), notices_(notices), requests_(requests) {
        constexpr int writingMilliseconds = 300;
        pause_.setSingleShot(true);
        pause_.setInterval(writingMilliseconds);
        connect(&pause_, &QTimer::timeout, this, &DiskChanges::look);
        const auto lookSoon = [this] { pause_.start(); };
        connect(&document, &Document::logChanged, this, lookSoon);
        connect(&document, &Document::wasSaved, this, &DiskChanges::look);
        connect(&watcher_, &QFileSystemWatcher::fileChanged, this, lookSoon);
        // No watcher hears of what another computer writes to a shared drive.
        connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, lookSoon);
    }

private:
    void look() {
        const std::string path = document_.path().toStdString();
        const OpenLogPtr log = document_.ownLog();
        std::vector<std::string> files = log ? log->events->files() : std::vector<std::string>();
        files.push_back(path);
        watchOnly(watcher_, files);
        files.pop_back();
        try {
            core::requireUnchanged(path, document_.saved().digest);
            emit notices_.withdrawn("changed workspace");
        } catch (const core::Failure&) {
            notices_.warn("changed workspace",
                          fileNameOf(path) +
                              " has changed on disk. This window does not have those changes.",
                          {{"Reload the Workspace",
                            [this, path] { emit requests_.filesChosen({qt(path)}); }, true}});
        }
        const auto changed = std::ranges::find_if(
            files, [&](const std::string& file) { return log->events->hasChanged(file); });
        if (changed == files.end())
            return emit notices_.withdrawn("changed log");
        notices_.warn(
            "changed log",
            fileNameOf(*changed) +
                " has changed on disk. The results are still those of its earlier content.",
            {{"Reload the Log",
              [this, source = log->source] { import_.begin(source, LogImport::Asking::Never); }}});
    }

    const Document& document_;
    LogImport& import_;
    Notices& notices_;
    Requests& requests_;
    QFileSystemWatcher watcher_;
    QTimer pause_; ///< For the writer to finish.
};

} // namespace

std::unique_ptr<QObject> watchDisk(const Document& document, LogImport& import, Notices& notices,
                                   Requests& requests) {
    return std::make_unique<DiskChanges>(document, import, notices, requests);
}

} // namespace dltl::ui
