#include "state/propositions.h"

#include "expr/supplier.h"
#include "python/parquet.h"
#include "python/python.h"
#include "state/watching.h"
#include "widgets/text.h"
#include "workspace/proposition_files.h"

#include <QCoreApplication>
#include <QFile>

namespace dltl::ui {
namespace {

constexpr const char* changeTopic = "changed propositions";

bool has(const core::SuppliedModules& modules, const core::PropositionFile& file) {
    const auto found = modules.find(file.module);
    return found != modules.end() && found->second->path == file.path;
}

QString environmentIn(const QSettings& settings) {
    return settings.value("environment", qt(core::activeEnvironment())).toString();
}

} // namespace

/// Gathers what Python's thread prints, so that a flood makes few events for the window's.
struct Propositions::Printout {
    std::mutex mutex;
    std::string text;
    bool isAnnounced = false;

    /// Whether the window's thread must be told.
    bool add(const std::string& more) {
        constexpr std::size_t mostBytes = 1 << 16;
        const std::lock_guard lock(mutex);
        text += more;
        if (text.size() > 2 * mostBytes)
            text.erase(0, text.size() - mostBytes);
        return more.find('\n') != std::string::npos && !std::exchange(isAnnounced, true);
    }

    std::string takeLines() {
        const std::lock_guard lock(mutex);
        isAnnounced = false;
        std::string lines = text.substr(0, text.rfind('\n') + 1);
        text.erase(0, lines.size());
        return lines;
    }
};

Propositions::Propositions(const QString& settingsPath, Document& document, Graphs& graphs,
                           Consent& consent, Lanes& lanes, Notices& notices)
    : settings_(settingsPath, QSettings::IniFormat), document_(document), graphs_(graphs),
      consent_(consent), notices_(notices), idle_(core::supplierWithoutPython({})),
      lane_(lanes, "Loading the propositions") {
    core::readParquetWithPython([settingsPath] {
        return environmentIn(QSettings(settingsPath, QSettings::IniFormat)).toStdString();
    });
    const auto follow = [this] {
        loadMissing();
        emit changed();
    };
    connect(&document, &Document::logChanged, this, [this] {
        forget();
        loadMissing();
    });
    connect(&document, &Document::propositionsChanged, this, follow);
    connect(&graphs, &Graphs::replaced, this, &Propositions::reload);
    connect(&consent, &Consent::changed, this, follow);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &Propositions::noteChange);
    connect(&lane_, &Lane::cancelledByUser, this, &Propositions::modulesChanged);
}

core::SupplierPtr Propositions::supplier() const {
    return isLoaded_ && consent_.isGiven() ? running_ : idle_;
}

const core::SuppliedModules& Propositions::modules() const {
    return idle_->modules();
}

void Propositions::refresh() {
    const auto hasFault = [&](bool ofQueries) {
        return std::ranges::any_of(modules(), [&](const auto& entry) {
            return entry.second->fault && core::isQueryFile(entry.second->path) == ofQueries;
        });
    };
    if (!isLoading() && (hasFault(true) || (consent_.isGiven() && (!isLoaded_ || hasFault(false)))))
        reload();
}

void Propositions::reload() {
    forget();
    loadMissing();
    emit changed();
}

void Propositions::forget() {
    running_ = nullptr;
    isOutdated_ = false;
    emit notices_.withdrawn(changeTopic);
}

core::SupplierPtr Propositions::freshSupplier() {
    const auto print = [printout = std::make_shared<Printout>(),
                        self = QPointer(this)](const std::string& text) {
        const auto deliver = [=] {
            if (self)
                emit self->printed(qt(printout->takeLines()));
        };
        if (printout->add(text))
            QMetaObject::invokeMethod(QCoreApplication::instance(), deliver, Qt::QueuedConnection);
    };
    return core::pythonSupplier(document_.log()->events,
                                {environment().toStdString(), print, graph(), consent_.gate()});
}

void Propositions::loadMissing() {
    lane_.cancel();
    const std::vector<core::PropositionFile>& files = document_.workspace().propositions;
    const auto isListed = [&](const auto& entry) {
        return std::ranges::count(files, entry.first, &core::PropositionFile::module) > 0;
    };
    if (running_ && !std::ranges::all_of(running_->modules(), isListed))
        forget(); // A supplier cannot shed a module.
    // A run of a model has no data for them, and changes as the user types.
    if (!running_ && document_.isShowingOwnLog())
        running_ = freshSupplier();
    core::SuppliedModules known;
    std::vector<core::PropositionFile> missing;
    for (const core::PropositionFile& file : files) {
        if (running_ && core::isQueryFile(file.path) && !has(running_->modules(), file))
            loadQueries(file);
        const bool isKnown = running_ && has(running_->modules(), file);
        known[file.module] =
            isKnown ? running_->modules().at(file.module) : core::unloadedModule(file.path);
        if (!isKnown)
            missing.push_back(file);
    }
    idle_ = core::supplierWithoutPython(std::move(known));
    isLoaded_ = running_ && missing.empty() && !isOutdated_;
    watch();

    if (!document_.isShowingRun() &&
        !std::ranges::all_of(files, core::isQueryFile, &core::PropositionFile::path))
        consent_.request();
    if (running_ && !missing.empty() && consent_.isGiven()) {
        lane_.compute(
            [missing, start = running_, log = document_.log(), graph = graph()](core::Job& job) {
                core::SupplierPtr supplier = start;
                for (const core::PropositionFile& file : missing) {
                    job.throwIfCancelled();
                    supplier = core::withFile(*supplier, file, *log->events, graph, job);
                }
                return supplier;
            },
            [this](core::SupplierPtr loaded) { finishLoading(std::move(loaded)); },
            notices_.onFailure("propositions"));
    }
    emit modulesChanged();
}

/// At once, since that is quick and runs nothing.
void Propositions::loadQueries(const core::PropositionFile& file) {
    core::Job job;
    try {
        running_ = core::withFile(*running_, file, *document_.events(), graph(), job);
        graphs_.want();
    } catch (const core::Failure& failure) {
        running_ = running_->withNative(
            file.module, std::make_shared<const core::SuppliedModule>(core::SuppliedModule{
                             .path = file.path, .fault = failure.diagnostic()}));
    }
}

void Propositions::watch() {
    std::vector<std::string> paths;
    for (const auto& [name, module] : modules())
        paths.insert(paths.end(), module->filesRead.begin(), module->filesRead.end());
    watchOnly(watcher_, paths);
}

void Propositions::finishLoading(core::SupplierPtr supplier) {
    running_ = std::move(supplier);
    idle_ = core::supplierWithoutPython(running_->modules());
    isLoaded_ = !isOutdated_;
    watch();
    consent_.noteLoaded(modules());
    emit notices_.withdrawn("propositions");
    emit modulesChanged();
    const auto edited = std::ranges::find_if(modules(), [](const auto& entry) {
        return !core::isQueryFile(entry.second->path) &&
               entry.second->source != core::unloadedModule(entry.second->path)->source;
    }); // While it was loading, and so not yet watched.
    if (edited != modules().end())
        noteChange(qt(edited->second->path));
    else
        emit changed();
}

void Propositions::adopt(const core::SupplierPtr& base, const core::SupplierPtr& loaded) {
    const bool isCurrent = base == running_; // Else it would bring back code since replaced.
    if (isCurrent)
        finishLoading(loaded);
    for (const auto& [name, module] : loaded->modules())
        if (!base->modules().contains(name) || base->modules().at(name) != module)
            document_.setPropositionFile({name, module->path});
    if (!isCurrent)
        reload();
}

/// An editor may save a half-typed file, so Python runs again only when the user asks.
void Propositions::noteChange(const QString& path) {
    if (core::isQueryFile(path.toStdString())) {
        constexpr int savingMilliseconds = 100; // Some editors remove the file, and then write it.
        return QTimer::singleShot(savingMilliseconds, this, [this, path] {
            for (const core::PropositionFile& file : document_.workspace().propositions)
                if (running_ && qt(file.path) == path)
                    loadQueries(file);
            loadMissing();
            emit changed();
        });
    }
    const auto readsIt = [&](const auto& entry) {
        return std::ranges::count(entry.second->filesRead, path.toStdString()) > 0;
    };
    if (std::ranges::none_of(modules(), readsIt))
        return;
    isOutdated_ = true;
    isLoaded_ = false;
    notices_.note(changeTopic,
                  fileNameOf(path.toStdString()) +
                      " has changed, so the results that need Python were dropped.",
                  {{"Reload and Check", [this] { reload(); }}});
    emit changed();
}

QString Propositions::environment() const {
    return environmentIn(settings_);
}

void Propositions::setEnvironment(const QString& folder) {
    folder.isEmpty() ? settings_.remove("environment") : settings_.setValue("environment", folder);
    reload();
}

} // namespace dltl::ui
