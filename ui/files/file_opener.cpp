#include "files/file_opener.h"

#include "base/input_file.h"
#include "base/ranges.h"
#include "editing/log_change.h"
#include "files/recent_files.h"
#include "files/saving.h"
#include "import/import_parts.h"
#include "log/import/load.h"
#include "report/messages.h"
#include "table/database/database_url.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"
#include "workspace/proposition_files.h"

#include <QFileInfo>
#include <QWidget>

namespace dltl::ui {
namespace {

std::vector<std::string> inUtf8(const QStringList& paths) {
    return core::transformed(paths, &QString::toStdString);
}

} // namespace

FileOpener::FileOpener(QWidget& window, Document& document, LogImport& import, Consent& consent,
                       Graphs& graphs, Propositions& propositions, Findings& findings,
                       FindingBrowsing& findingBrowsing, Navigation& navigation, Lanes& lanes,
                       Notices& notices, Requests& requests, const QString& examplesFolder,
                       ScriptLoader& scripts, Saving& saving, RecentFiles& recentFiles)
    : window_(window), document_(document), import_(import), consent_(consent), graphs_(graphs),
      propositions_(propositions), findings_(findings), findingBrowsing_(findingBrowsing),
      navigation_(navigation), notices_(notices), requests_(requests),
      examplesFolder_(examplesFolder), saving_(saving), recentFiles_(recentFiles),
      scripts_(scripts), lane_(lanes) {
    connect(&requests, &Requests::filesChosen, this, &FileOpener::open);
    connect(&import, &LogImport::finished, this, &FileOpener::adoptLog);
    connect(&import, &LogImport::failed, this, &FileOpener::reportLogFault);
    connect(&import, &LogImport::abandoned, this, [this] {
        pending_.reset();
        waiting_.clear();
        newerExport_.clear();
    });
}

bool FileOpener::isExample(const QString& path) const {
    return QFileInfo(path).canonicalFilePath().startsWith(
               QFileInfo(examplesFolder_).canonicalFilePath() + '/') &&
           QFileInfo::exists(examplesFolder_);
}

void FileOpener::askForFiles(const QString& filter) {
    const QString any = qt(core::concat("Logs, workspaces, rules, models and graphs (",
                                        core::logFilePatterns, ' ', core::otherFilePatterns, ')'));
    askToOpen(window_,
              {"Open", document_.folder(), {filter.isEmpty() ? any : filter, "All files (*)"}},
              [this](const QStringList& paths) { open(paths); });
}

void FileOpener::askForLog(const QString& title,
                           const std::function<void(const QStringList&)>& use) {
    const QString logs = "Event logs (" + qt(core::logFilePatterns) + ')';
    askToOpen(window_, {title, document_.folder(), {logs, "All files (*)"}}, use);
}

void FileOpener::open(const QStringList& paths) {
    emit notices_.withdrawn("refused");
    const auto route = [this](core::SortedFiles sorted) {
        constexpr std::size_t mostRefusals = 3;
        sorted.refusals.resize(std::min(sorted.refusals.size(), mostRefusals));
        if (!sorted.refusals.empty())
            emit notices_.posted({.topic = "refused",
                                  .severity = core::Severity::Error,
                                  .text = qt(core::asSentences(sorted.refusals)),
                                  .outlastsWorkspace = true});
        FilesByKind files;
        for (const auto& [kind, alike] : sorted.byKind)
            for (const std::string& each : alike)
                files[kind].append(qt(each));
        const std::vector<std::string> log = sorted.byKind[core::FileKind::Log];
        const QString path = files[core::FileKind::Workspace].value(0);
        const QStringList scripts = files[core::FileKind::Rules] + files[core::FileKind::Script] +
                                    files[core::FileKind::Declare];
        for (const QString& module : files[core::FileKind::Python])
            offerModule(module);
        if (!path.isEmpty())
            return saving_.beforeLeaving([=, this] {
                addToWaiting(files);
                openWorkspace(
                    [path, isCopy = isExample(path)] {
                        const core::WorkspaceFile workspace =
                            core::readWorkspace(path.toStdString());
                        return PendingWorkspace{
                            workspace, isCopy ? "" : path, workspace, {}, isCopy ? "" : path};
                    },
                    log);
                scripts_.load(scripts);
            });
        if (!log.empty())
            beginImport(log);
        addToWaiting(files);
        if (!import_.isActive())
            openWaitingFiles();
        scripts_.load(scripts);
    };
    lane_.computeNext([paths](core::Job& job) { return core::sortFiles(inUtf8(paths), job); },
                      route, notices_.onFailure("opening"));
}

void FileOpener::beginImport(const std::vector<std::string>& paths) {
    consent_.allowConnection({paths.front()});
    pending_.reset();
    const core::LogSource& own = document_.workspace().log;
    const core::LogSource source = core::sourceInPlaceOf(own, paths, paths.front() == newerExport_);
    if (core::isDatabaseUrl(own.path) && consent_.mayConnect(own))
        consent_.allowConnection(source); // The query is agreed, and the user named the server.
    import_.begin(source, LogImport::Asking::IfThereIsAChoice,
                  core::offerToAppend(document_.ownLog(), paths));
}

void FileOpener::askForNewerExport(bool isAppended) {
    const auto load = [=, this](const QStringList& paths) {
        if (!isAppended) {
            newerExport_ = QFileInfo(paths.first()).absoluteFilePath().toStdString();
            return open(paths);
        }
        try {
            const core::LogSource source =
                core::sourceWithMore(document_.workspace().log, inUtf8(paths));
            pending_.reset();
            import_.begin(source, LogImport::Asking::Always);
        } catch (const core::Failure& failure) {
            notices_.onFailure("opening")(failure.diagnostic());
        }
    };
    // What is new goes by the findings of this export.
    askForLog(isAppended ? "Append a Newer Export" : "Load a Newer Export",
              [=, this](const QStringList& paths) { findings_.whenSettled([=] { load(paths); }); });
}

void FileOpener::showFirstPage() {
    const OpenLogPtr& log = document_.ownLog();
    const core::Workspace& workspace = document_.workspace();
    navigation_.startAt(!workspace.graph.empty() ||
                                (log ? log->events->isClassic() : !workspace.model.empty())
                            ? Page::Logic
                            : Page::Overview);
}

void FileOpener::addToWaiting(FilesByKind files) {
    using enum core::FileKind;
    for (const core::FileKind kind : {Queries, Rdf, Model})
        waiting_[kind] += files[kind];
}

void FileOpener::openWaitingFiles() {
    using enum core::FileKind;
    constexpr const char* topic = "waiting files";
    emit notices_.withdrawn(topic);
    if (const QStringList models = std::exchange(waiting_[Model], {}); !models.isEmpty()) {
        document_.setModel(models.last().toStdString()); // It needs no log.
        emit requests_.panelRequested(document_.rules().empty() ? "formula" : "model");
    }
    const QStringList rest = waiting_[Queries] + waiting_[Rdf];
    if (rest.isEmpty())
        return;
    if (document_.ownLog())
        return addGraphFiles(std::exchange(waiting_[Queries], {}),
                             std::exchange(waiting_[Rdf], {}));
    notices_.note(topic,
                  "Open a log, and " + fileNameOf(rest.front().toStdString()) +
                      " will be loaded with it.",
                  {{"Forget It", [this] { waiting_.clear(); }}});
}

void FileOpener::restore(const QString& copy, const QString& origin, const QString& base,
                         const std::function<void()>& then) {
    saving_.beforeLeaving([=, this] {
        openWorkspace([=] {
            return PendingWorkspace{core::readWorkspace(copy.toStdString()),
                                    origin,
                                    {.digest = base.toStdString()},
                                    then,
                                    origin.isEmpty() ? "the restored work" : origin};
        });
    });
}

void FileOpener::openWorkspace(const std::function<PendingWorkspace()>& read,
                               const std::vector<std::string>& otherLog) {
    scripts_.setHeld(true);
    const auto loadItsLog = [this, otherLog](PendingWorkspace pending) {
        core::Workspace& content = pending.file.content;
        const core::LogSource source =
            otherLog.empty() ? content.log : core::giveOtherLog(content, otherLog);
        const FilesByKind waiting = waiting_;
        import_.abandon();
        waiting_ = waiting;

        pending_ = std::move(pending);
        if (source.path.empty())
            adoptWorkspace(nullptr);
        else
            import_.begin(source, otherLog.empty() ? LogImport::Asking::Never
                                                   : LogImport::Asking::IfThereIsAChoice);
        scripts_.setHeld(false);
    };
    lane_.computeNext([read](core::Job&) { return read(); }, loadItsLog,
                      [this](const core::Diagnostic& fault) {
                          notices_.onFailure("opening")(fault);
                          waiting_.clear();
                          scripts_.setHeld(false);
                      });
}

void FileOpener::adoptWorkspace(const OpenLogPtr& log) {
    if (!pending_)
        return;
    auto [file, path, saved, then, source] = std::move(*pending_);
    pending_.reset();
    if (log)
        file.content.log = log->source;
    if (!path.isEmpty())
        recentFiles_.add(path);
    emit notices_.cleared();
    consent_.expect(file, source);
    document_.replace(std::move(file.content), log, path, std::move(saved));
    showFirstPage();
    openWaitingFiles();
    if (then)
        then();
}

void FileOpener::startEmpty(const OpenLogPtr& log) {
    pending_ = PendingWorkspace{};
    adoptWorkspace(log);
}

void FileOpener::adoptLog(const OpenLogPtr& log) {
    if (pending_)
        return adoptWorkspace(log);
    const OpenLogPtr earlier = document_.ownLog();
    const core::GraphFiles earlierGraph = document_.workspace().graph;
    emit notices_.withdrawn("opening");
    const core::LogChange change =
        core::changeOfLog(earlier, *log, newerExport_ == log->source.path);
    if (change.isOtherExport)
        newerExport_.clear();
    const FindingsPtr run =
        change.isOtherExport && findings_.isCurrent() && !document_.rules().empty()
            ? findings_.snapshot()
            : nullptr;
    const auto compare = [this, run] {
        findings_.saveRun(run);
        findingBrowsing_.setQuery({core::FindingView::New});
    };
    document_.setLog(log);
    if (run && change.isNewer)
        compare();
    if (change.hasOtherFiles)
        showFirstPage();
    openWaitingFiles();
    recentFiles_.add(qt(log->source.path));
    const bool hasScope = !document_.scope().empty();
    if (!change.isUnrelated || (document_.rules().empty() && !hasScope))
        return;
    const auto startAfresh = [=, this] {
        // If the workspace is saved on leaving, that must be with the log that it was made for.
        const OpenLogPtr open = document_.ownLog();
        document_.setLog(earlier);
        document_.setGraphFiles(earlierGraph);
        saving_.beforeLeaving([this, open] { startEmpty(open); });
    };
    Notice notice{"opening",
                  core::Severity::Note,
                  QString(hasScope ? "The rules and the filters" : "The rules") +
                      " were kept, and now apply to " + fileNameOf(log->source.path) + '.',
                  {{"Start Without Them", startAfresh}}};
    if (run)
        notice.buttons.prepend({"Show What Is New", [=, this] {
                                    compare();
                                    navigation_.show(Page::Findings);
                                }});
    emit notices_.posted(notice);
}

Notice::Button FileOpener::optionsButton(const core::LogSource& source) {
    return {"Change How It Is Read…",
            [this, source] { import_.begin(source, LogImport::Asking::Always); }, true};
}

void FileOpener::reportLogFault(const core::LogSource& source, const core::Diagnostic& fault) {
    const bool isWorkspacesLog = pending_ || source.path == document_.workspace().log.path;
    if (!pending_)
        waiting_.clear(); // They were not meant for the log that stays open.
    adoptWorkspace(nullptr);
    if (core::isDatabaseUrl(source.path))
        return offerToConnect(source, fault);
    Notice notice{"opening", core::Severity::Error, withFieldNames(fault)};
    if (!QFileInfo::exists(qt(source.path))) {
        if (isWorkspacesLog)
            notice = {"opening",
                      core::Severity::Warning,
                      "The workspace's log is no longer at " + qt(source.path) + '.',
                      {{"Locate the Log…", [this] { locateLog(); }, true}}};
    } else if (core::splitLogFileName(source.path).format.value_or(core::LogFormat::Mod) !=
               core::LogFormat::Mod) {
        notice.buttons = {optionsButton(source)};
    }
    if (QFileInfo::exists(qt(source.path)) && source.options != source.options.withoutChoices()) {
        notice.text += " It was read with the import options chosen earlier.";
        notice.buttons.append({"Open It Without Them", [this, source] {
                                   import_.begin({source.path, source.options.withoutChoices()},
                                                 LogImport::Asking::IfThereIsAChoice);
                               }});
    }
    emit notices_.posted(notice);
}

void FileOpener::offerToConnect(const core::LogSource& source, const core::Diagnostic& fault) {
    const bool wasTried = consent_.mayConnect(source);
    const auto connect = [this, source] {
        askToConnect(window_, source.path, [this, source](const std::string& url) {
            import_.connectTo({url, source.options}, LogImport::Asking::Never);
        });
    };
    Notice notice{
        "opening",
        wasTried ? core::Severity::Error : core::Severity::Warning,
        wasTried ? withFieldNames(fault)
                 : "This workspace reads its log from " + inOneLine(qt(source.path)) +
                       ", and nothing has been sent there. Connect only if you trust that address" +
                       (source.options.query.empty() ? "." : ", and the query below."),
        {{"Connect…", connect, true}},
        wasTried ? "" : qt(source.options.query)};
    if (wasTried)
        notice.buttons.append(optionsButton(source));
    emit notices_.posted(notice);
}

void FileOpener::askForDatabase() {
    const std::string& own = document_.workspace().log.path;
    askToConnect(window_, core::isDatabaseUrl(own) ? own : "",
                 [this](const std::string& url) { open({qt(url)}); });
}

void FileOpener::readLogAgain() {
    // What is new goes by the findings so far.
    findings_.whenSettled([this] {
        pending_.reset();
        if (const OpenLogPtr& log = document_.ownLog()) {
            // Neither a server nor a folder shows that it has changed.
            if (!core::isFile(log->source.path))
                newerExport_ = log->source.path;
            import_.begin(log->source, LogImport::Asking::Never);
        }
    });
}

void FileOpener::locateLog() {
    askForLog(
        "Locate " + fileNameOf(document_.workspace().log.path), [this](const QStringList& paths) {
            const core::LogSource found =
                document_.workspace().log.movedTo(paths.front().toStdString());
            found.options == core::ImportOptions{} ? open(paths)
                                                   : import_.begin(found, LogImport::Asking::Never);
        });
}

void FileOpener::changeImportOptions() {
    pending_.reset();
    if (const OpenLogPtr& log = document_.ownLog())
        import_.begin(log->source, LogImport::Asking::Always);
}

void FileOpener::closeWorkspace() {
    saving_.beforeLeaving([this] {
        import_.abandon();
        startEmpty(nullptr);
    });
}

void FileOpener::offerModule(const QString& path) {
    const bool isPython = !core::isQueryFile(path.toStdString());
    Notice notice{"module " + path, isPython ? core::Severity::Warning : core::Severity::Note,
                  QFileInfo(path).fileName() +
                      (isPython ? " is Python, which can do anything that you can on this computer."
                                : " has SPARQL propositions, but another file is PROP already.") +
                      " Under which name should formulas call it?"};
    for (const std::string& name : core::moduleNamesFor(path.toStdString()))
        notice.buttons.append(
            {(isPython ? "Run It as " : "Load It as ") + qt(name), [this, name, path] {
                 document_.setPropositionFile({name, path.toStdString()});
                 propositions_.refresh();
                 emit requests_.panelRequested("propositions");
             }});
    notice.outlastsWorkspace = true; // It may have been dropped along with one.
    emit notices_.posted(notice);
}

void FileOpener::addGraphFiles(const QStringList& queries, const QStringList& rdf) {
    const std::string usualName(core::defaultModuleName);
    for (const QString& path : queries) {
        const std::vector<core::PropositionFile>& modules = document_.workspace().propositions;
        if (std::ranges::count(modules, usualName, &core::PropositionFile::module) == 0)
            document_.setPropositionFile({usualName, path.toStdString()});
        else if (std::ranges::count(modules, path.toStdString(), &core::PropositionFile::path) == 0)
            offerModule(path);
    }
    const core::GraphFiles files = core::graphFilesAmong(inUtf8(rdf));
    if (!files.empty())
        graphs_.add(files);
    emit requests_.panelRequested(files.empty() ? "propositions" : "graph");
}

} // namespace dltl::ui
