// Opens whatever the user names or drops: logs, workspaces, models, Python, RDF, and formulas.
#pragma once

#include "files/script_loader.h"
#include "state/log_import.h"
#include "workspace/file_kinds.h"

class QWidget;

namespace dltl::ui {

class RecentFiles;
class Saving;

class FileOpener : public QObject {
public:
    /// A workspace among the examples opens as an untitled copy.
    FileOpener(QWidget& window, Document& document, LogImport& import, Consent& consent,
               Graphs& graphs, Propositions& propositions, Findings& findings,
               FindingBrowsing& findingBrowsing, Navigation& navigation, Lanes& lanes,
               Notices& notices, Requests& requests, const QString& examplesFolder,
               ScriptLoader& scripts, Saving& saving, RecentFiles& recentFiles);

    void open(const QStringList& paths);
    /// With no filter, for any kind of file that can be opened.
    void askForFiles(const QString& filter = {});
    /// To take the place of the log, or to join it.
    void askForNewerExport(bool isAppended);
    void askForDatabase();
    /// With the same options, as when a database has new rows.
    void readLogAgain();
    void changeImportOptions();
    void closeWorkspace();

    /// Opens `copy` as the workspace at `origin`, which is empty for an untitled one, with changes.
    /// `base` is the digest of the file that they were made to.
    void restore(const QString& copy, const QString& origin, const QString& base,
                 const std::function<void()>& then);

private:
    using FilesByKind = std::map<core::FileKind, QStringList>;
    /// A workspace that has been read, and takes over once its log has loaded or failed to.
    struct PendingWorkspace {
        core::WorkspaceFile file;
        QString path;
        core::WorkspaceFile saved;
        std::function<void()> then;
        QString source; ///< The file that it was read from, unless that is one of our examples.
    };

    void openWorkspace(const std::function<PendingWorkspace()>& read,
                       const std::vector<std::string>& otherLog = {});
    /// The files of one log.
    void beginImport(const std::vector<std::string>& paths);
    void askForLog(const QString& title, const std::function<void(const QStringList&)>& use);
    void showFirstPage();
    void adoptWorkspace(const OpenLogPtr& log);
    /// An untitled workspace takes over. `log` may be null.
    void startEmpty(const OpenLogPtr& log);
    void adoptLog(const OpenLogPtr& log);
    Notice::Button optionsButton(const core::LogSource& source);
    void reportLogFault(const core::LogSource& source, const core::Diagnostic& fault);
    void offerToConnect(const core::LogSource& source, const core::Diagnostic& fault);
    void addToWaiting(FilesByKind files);
    void openWaitingFiles();
    /// Asks under which name a file is to be loaded, and so whether Python may run.
    void offerModule(const QString& path);
    /// An .rq file becomes PROP, unless that is taken.
    void addGraphFiles(const QStringList& queries, const QStringList& rdf);
    void locateLog();
    bool isExample(const QString& path) const;

    QWidget& window_;
    Document& document_;
    LogImport& import_;
    Consent& consent_;
    Graphs& graphs_;
    Propositions& propositions_;
    Findings& findings_;
    FindingBrowsing& findingBrowsing_;
    Navigation& navigation_;
    Notices& notices_;
    Requests& requests_;
    QString examplesFolder_;
    Saving& saving_;
    RecentFiles& recentFiles_;
    /// Graphs, queries and a model that wait for the log that they came with.
    FilesByKind waiting_;
    std::optional<PendingWorkspace> pending_;
    ScriptLoader& scripts_;
    std::string newerExport_; ///< The log on its way, if the user has said that it is one.
    Lane lane_;
};

} // namespace dltl::ui
