#include "state/propositions.h"

#include "base/printout.h"
#include "python/parquet.h"
#include "python/python.h"
#include "state/watching.h"
#include "widgets/text.h"

#include <QCoreApplication>

namespace dltl::ui {
namespace {

constexpr const char* changeTopic = "changed propositions";

QString environmentIn(const QSettings& settings) {
    return settings.value("environment", qt(core::activeEnvironment())).toString();
}

} // namespace

Propositions::Propositions(const QString& settingsPath, Document& document, Graphs& graphs,
                           Consent& consent, Lanes& lanes, Notices& notices)
    : settings_(settingsPath, QSettings::IniFormat), document_(document), graphs_(graphs),
      consent_(consent), notices_(notices), lane_(lanes, "Loading the propositions") {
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

void Propositions::refresh() {
    if (!isLoading() && loaded_.needsReload(consent_.isGiven()))
        reload();
}

void Propositions::reload() {
    forget();
    loadMissing();
    emit changed();
}

void Propositions::forget() {
    loaded_.forget();
    emit notices_.withdrawn(changeTopic);
}

core::SupplierPtr Propositions::freshSupplier() {
    const auto print = [printout = std::make_shared<core::Printout>(),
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
    if (loaded_.hasOthersThan(files))
        forget();
    // A run of a model has no data for them, and changes as the user types.
    if (!loaded_.running() && document_.isShowingOwnLog())
        loaded_.start(freshSupplier());
    const std::vector<core::PropositionFile> missing =
        loaded_.follow(files, std::bind_front(&Propositions::loadQueries, this));
    watchOnly(watcher_, loaded_.filesRead());

    if (!document_.isShowingRun() &&
        !std::ranges::all_of(files, core::isQueryFile, &core::PropositionFile::path))
        consent_.request();
    if (loaded_.running() && !missing.empty() && consent_.isGiven()) {
        lane_.compute(
            [missing, start = loaded_.running(), log = document_.log(),
             graph = graph()](core::Job& job) {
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
    if (loaded_.loadQueries(file, *document_.events(), graph()))
        graphs_.want();
}

void Propositions::finishLoading(core::SupplierPtr supplier) {
    loaded_.finish(std::move(supplier));
    watchOnly(watcher_, loaded_.filesRead());
    consent_.noteLoaded(modules());
    emit notices_.withdrawn("propositions");
    emit modulesChanged();
    // While it was loading, and so not yet watched.
    if (const core::SuppliedModule* edited = loaded_.editedModule())
        noteChange(qt(edited->path));
    else
        emit changed();
}

void Propositions::adopt(const core::SupplierPtr& base, const core::SupplierPtr& loaded) {
    // Else it would bring back code since replaced.
    const bool isCurrent = base == loaded_.running();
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
                if (loaded_.running() && qt(file.path) == path)
                    loadQueries(file);
            loadMissing();
            emit changed();
        });
    }
    if (!loaded_.noteChange(path.toStdString()))
        return;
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
