// Opens whatever the user names or drops: logs, workspaces, models, Python, RDF, and formulas.
#pragma once

#include "files/script_loader.h"
#include "state/log_import.h"

class QWidget;

namespace dltl::ui {

class RecentFiles;
class Saving;

class FileOpener : public QObject {
public:
    /// A workspace among the examples opens as an untitled copy.
    FileOpener(QWidget& window, Workbench& workbench, Saving& saving, RecentFiles& recentFiles);

    void open(const QStringList& paths);
    /// With no filter, for any kind of file that can be opened.
    void askForFiles(const QString& filter = {});
    void changeImportOptions();
    void closeWorkspace();

    /// Opens `copy` as the workspace at `origin`, which is empty for an untitled one, with changes.
    void restore(const QString& copy, const QString& origin, const std::function<void()>& then);

private:
    /// A workspace that has been read, and takes over once its log has loaded or failed to.
    struct Arriving {
        core::Workspace workspace;
        QString path;
        core::Workspace saved;
        std::function<void()> then;
        QString source; ///< The file that it was read from, unless that is one of our examples.
    };

    void openWorkspace(const std::function<Arriving()>& read, const QString& otherLog = {});
    void arrive(const OpenLogPtr& log);
    void adoptLog(const OpenLogPtr& log);
    void reportLogFault(const core::LogSource& source, const core::Diagnostic& fault);
    void join();
    void locateLog();
    bool isExample(const QString& path) const;

    QWidget& window_;
    Workbench& workbench_;
    Saving& saving_;
    RecentFiles& recentFiles_;
    QStringList
        joining_; ///< Graphs, queries and a model that wait for the log that they came with.
    std::optional<Arriving> arriving_;
    ScriptLoader scripts_;
    Lane lane_;
};

} // namespace dltl::ui
