#include "files/file_opener.h"

#include "files/joining_files.h"
#include "files/recent_files.h"
#include "files/saving.h"
#include "import/import_report.h"
#include "log/import/load.h"
#include "session/file_kinds.h"
#include "state/workbench.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"

#include <QFileInfo>
#include <QWidget>

namespace dltl::ui {
namespace {

constexpr const char* logPatterns = "*.xes *.xes.gz *.csv *.csv.gz *.tsv *.tsv.gz *.mod *.mod.gz";

struct SortedFiles {
    std::map<core::FileKind, QStringList> byKind;
    QStringList refusals;
};

SortedFiles sortFiles(const QStringList& paths, core::Job& job) {
    SortedFiles files;
    for (const QString& name : paths) {
        const QString path = QFileInfo(name).absoluteFilePath();
        try {
            const core::FileKind kind = core::kindOfFile(path.toStdString(), job);
            if ((kind == core::FileKind::Log || kind == core::FileKind::Workspace ||
                 kind == core::FileKind::Model) &&
                files.byKind.contains(kind))
                throw core::Failure("it was not opened, because a window holds one log, one model "
                                    "and one workspace",
                                    core::Place{path.toStdString()});
            files.byKind[kind].append(path);
        } catch (const core::Failure& failure) {
            files.refusals.append(sentenceOf(failure.diagnostic()));
        }
    }
    return files;
}

/// A log that takes the place of a lost one of its format is read with that one's options.
core::LogSource sourceFor(const QString& path, const Document& document) {
    const core::LogSource& lost = document.workspace().log;
    const bool takesOver =
        !document.ownLog() && core::splitLogFileName(path.toStdString()).format ==
                                  core::splitLogFileName(lost.path).format;
    return {path.toStdString(), takesOver ? lost.options : core::ImportOptions{}};
}

} // namespace

FileOpener::FileOpener(QWidget& window, Workbench& workbench, Saving& saving,
                       RecentFiles& recentFiles)
    : window_(window), workbench_(workbench), saving_(saving), recentFiles_(recentFiles),
      scripts_(workbench), lane_(workbench.lanes) {
    connect(&workbench, &Workbench::filesChosen, this, &FileOpener::open);
    connect(&workbench.import, &LogImport::finished, this, &FileOpener::adoptLog);
    connect(&workbench.import, &LogImport::failed, this, &FileOpener::reportLogFault);
    connect(&workbench.import, &LogImport::abandoned, this, [this] {
        arriving_.reset();
        joining_.clear();
    });
}

bool FileOpener::isExample(const QString& path) const {
    return QFileInfo(path).canonicalFilePath().startsWith(
               QFileInfo(workbench_.examplesFolder).canonicalFilePath() + '/') &&
           QFileInfo::exists(workbench_.examplesFolder);
}

void FileOpener::askForFiles(const QString& filter) {
    askToOpen(window_,
              {"Open",
               QFileInfo(workbench_.document.proposedPath({})).path(),
               {!filter.isEmpty() ? filter
                                  : QString("Logs, workspaces, rules, models and graphs (%1 *.pnml "
                                            "*.json *.dltlw *.decl *.txt *.init *.py *.rq "
                                            "*.nq *.nq.gz *.trig *.ttl *.nt *.rdf *.owl)")
                                        .arg(logPatterns),
                "All files (*)"}},
              [this](const QStringList& paths) { open(paths); });
}

void FileOpener::open(const QStringList& paths) {
    emit workbench_.notices.withdrawn("refused");
    const auto route = [this](SortedFiles files) {
        if (!files.refusals.isEmpty())
            emit workbench_.notices.posted({"refused",
                                            core::Severity::Error,
                                            files.refusals.mid(0, 3).join('\n'),
                                            {},
                                            {},
                                            true});
        const QString log = files.byKind[core::FileKind::Log].value(0);
        const QString path = files.byKind[core::FileKind::Workspace].value(0);
        const QStringList scripts =
            files.byKind[core::FileKind::Script] + files.byKind[core::FileKind::Declare];
        for (const QString& module : files.byKind[core::FileKind::Python])
            offerModule(workbench_, module);
        const QStringList joining = files.byKind[core::FileKind::Queries] +
                                    files.byKind[core::FileKind::Rdf] +
                                    files.byKind[core::FileKind::Model];
        if (!path.isEmpty())
            return saving_.beforeLeaving([=, this] {
                joining_ += joining;
                openWorkspace(
                    [path, isCopy = isExample(path)] {
                        const core::Workspace workspace = core::readWorkspace(path.toStdString());
                        return Arriving{
                            workspace, isCopy ? "" : path, workspace, {}, isCopy ? "" : path};
                    },
                    log);
                scripts_.load(scripts);
            });
        if (!log.isEmpty()) {
            arriving_.reset();
            workbench_.import.begin(sourceFor(log, workbench_.document),
                                    LogImport::Asking::IfThereIsAChoice);
        }
        joining_ += joining;
        if (!workbench_.import.isActive())
            join();
        scripts_.load(scripts);
    };
    lane_.append(computing([paths](core::Job& job) { return sortFiles(paths, job); }, route),
                 workbench_.notices.onFailure("opening"));
}

void FileOpener::join() {
    constexpr const char* topic = "joining";
    emit workbench_.notices.withdrawn(topic);
    if (const qsizetype last = joining_.size() - 1;
        last >= 0 &&
        core::modelFormatOf(joining_[last].toStdString()) != core::ModelFormat::MapOfLog) {
        workbench_.document.setModel(joining_.takeLast().toStdString()); // It needs no log.
        if (!workbench_.document.rules().empty())
            emit workbench_.panelRequested("model");
    }
    if (joining_.isEmpty())
        return;
    if (workbench_.document.ownLog())
        return addGraphFiles(workbench_, std::exchange(joining_, {}));
    emit workbench_.notices.posted({topic,
                                    core::Severity::Note,
                                    "Open a log, and " +
                                        fileNameOf(joining_.front().toStdString()) +
                                        " will be loaded with it.",
                                    {{"Forget It", [this] { joining_.clear(); }}}});
}

void FileOpener::restore(const QString& copy, const QString& origin,
                         const std::function<void()>& then) {
    saving_.beforeLeaving([=, this] {
        openWorkspace([=] {
            return Arriving{core::readWorkspace(copy.toStdString()),
                            origin,
                            {},
                            then,
                            origin.isEmpty() ? "the restored work" : origin};
        });
    });
}

void FileOpener::openWorkspace(const std::function<Arriving()>& read, const QString& otherLog) {
    scripts_.setHeld(true);
    const auto loadItsLog = [this, otherLog](Arriving arriving) {
        const core::LogSource source =
            otherLog.isEmpty() ? arriving.workspace.log : core::LogSource{otherLog.toStdString()};
        const QStringList joining = joining_;
        workbench_.import.abandon();
        joining_ = joining;
        if (source.path != arriving.workspace.log.path)
            arriving.workspace.graph.graphs.clear();
        arriving_ = std::move(arriving);
        if (source.path.empty())
            arrive(nullptr);
        else
            workbench_.import.begin(source, otherLog.isEmpty()
                                                ? LogImport::Asking::Never
                                                : LogImport::Asking::IfThereIsAChoice);
        scripts_.setHeld(false);
    };
    lane_.append(computing([read](core::Job&) { return read(); }, loadItsLog),
                 [this](const core::Diagnostic& fault) {
                     workbench_.notices.onFailure("opening")(fault);
                     joining_.clear();
                     scripts_.setHeld(false);
                 });
}

void FileOpener::arrive(const OpenLogPtr& log) {
    if (!arriving_)
        return;
    auto [workspace, path, saved, then, source] = std::move(*arriving_);
    arriving_.reset();
    if (log)
        workspace.log = log->source;
    if (!path.isEmpty())
        recentFiles_.add(path);
    emit workbench_.notices.cleared();
    workbench_.consent.expect(workspace, source);
    workbench_.document.replace(std::move(workspace), log, path, std::move(saved));
    join();
    if (then)
        then();
}

void FileOpener::adoptLog(const OpenLogPtr& log) {
    if (arriving_)
        return arrive(log);
    Document& document = workbench_.document;
    const OpenLogPtr earlier = document.ownLog();
    const core::GraphFiles earlierGraph = document.workspace().graph;
    emit workbench_.notices.withdrawn("opening");
    document.setLog(log);
    join();
    recentFiles_.add(qt(log->source.path));
    const bool hasScope = !document.scope().empty();
    if (!earlier || earlier->source.path == log->source.path ||
        (document.rules().empty() && !hasScope))
        return;
    const auto startAfresh = [=, this, &document] {
        // If the workspace is saved on leaving, that must be with the log that it was made for.
        const OpenLogPtr open = document.ownLog();
        document.setLog(earlier);
        document.setGraphFiles(earlierGraph);
        saving_.beforeLeaving([this, open] {
            arriving_ = Arriving{};
            arrive(open);
        });
    };
    emit workbench_.notices.posted({"opening",
                                    core::Severity::Note,
                                    QString(hasScope ? "The rules and the scope" : "The rules") +
                                        " were kept, and now apply to " +
                                        fileNameOf(log->source.path) + '.',
                                    {{"Start Without Them", startAfresh}}});
}

void FileOpener::reportLogFault(const core::LogSource& source, const core::Diagnostic& fault) {
    const bool isWorkspacesLog =
        arriving_ || source.path == workbench_.document.workspace().log.path;
    if (!arriving_)
        joining_.clear(); // They were not meant for the log that stays open.
    arrive(nullptr);
    Notice notice{"opening", core::Severity::Error, withFieldNames(sentenceOf(fault))};
    if (!QFileInfo::exists(qt(source.path))) {
        if (isWorkspacesLog)
            notice = {"opening",
                      core::Severity::Warning,
                      "The workspace's log is no longer at " + qt(source.path) + '.',
                      {{"Locate the Log…", [this] { locateLog(); }, true}}};
    } else if (core::splitLogFileName(source.path).format.value_or(core::LogFormat::Mod) !=
               core::LogFormat::Mod) {
        notice.buttons = {
            {"Import Options…",
             [this, source] { workbench_.import.begin(source, LogImport::Asking::Always); }, true}};
    }
    emit workbench_.notices.posted(notice);
}

void FileOpener::locateLog() {
    askToOpen(window_,
              {"Locate " + fileNameOf(workbench_.document.workspace().log.path),
               QFileInfo(workbench_.document.proposedPath({})).path(),
               {QString("Event logs (%1)").arg(logPatterns), "All files (*)"}},
              [this](const QStringList& paths) {
                  const core::LogSource found = sourceFor(paths.front(), workbench_.document);
                  found.options == core::ImportOptions{}
                      ? open(paths)
                      : workbench_.import.begin(found, LogImport::Asking::Never);
              });
}

void FileOpener::changeImportOptions() {
    arriving_.reset();
    if (const OpenLogPtr& log = workbench_.document.ownLog())
        workbench_.import.begin(log->source, LogImport::Asking::Always);
}

void FileOpener::closeWorkspace() {
    saving_.beforeLeaving([this] {
        workbench_.import.abandon();
        arriving_ = Arriving{};
        arrive(nullptr);
    });
}

} // namespace dltl::ui
