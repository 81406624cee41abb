// The workspace's proposition files: loaded, Python once that is allowed, and watched for changes.
#pragma once

#include "state/consent.h"
#include "state/graphs.h"
#include "workspace/loaded_modules.h"

#include <QFileSystemWatcher>

namespace dltl::ui {

class Propositions : public QObject {
    Q_OBJECT

public:
    Propositions(const QString& settingsPath, Document& document, Graphs& graphs, Consent& consent,
                 Lanes& lanes, Notices& notices);

    /// Runs Python if that is allowed, and its files are loaded as they now stand.
    core::SupplierPtr supplier() const { return loaded_.supplier(consent_.isGiven()); }
    /// Runs SPARQL, and knows of Python only the names: for text that may be half typed.
    const core::SupplierPtr& idleSupplier() const { return loaded_.idle(); }
    const core::SuppliedModules& modules() const { return loaded_.modules(); }
    const core::KnowledgeGraphPtr& graph() const { return graphs_.graph(); }
    bool isLoading() const { return lane_.isBusy() && !loaded_.isComplete(); }

    /// After a check that was asked for has found that it needs Python.
    void askForConsent() { consent_.request(); }
    /// Runs the files afresh if one has changed or did not load.
    void refresh();
    void reload();
    /// After the console has made `loaded` of `base`, by loading a module.
    void adopt(const core::SupplierPtr& base, const core::SupplierPtr& loaded);

    /// The folder of the virtual environment; the active one unless the user has chosen another.
    QString environment() const;
    /// Empty for the active one.
    void setEnvironment(const QString& folder);

signals:
    /// Results may differ now. It is not emitted for another log, which changes them anyway.
    void changed();
    void modulesChanged();
    /// Whole lines that Python's code printed.
    void printed(const QString& lines);

private:
    void forget();
    void loadMissing();
    void finishLoading(core::SupplierPtr supplier);
    void loadQueries(const core::PropositionFile& file);
    void noteChange(const QString& path);
    core::SupplierPtr freshSupplier();

    QSettings settings_;
    Document& document_;
    Graphs& graphs_;
    Consent& consent_;
    Notices& notices_;
    core::LoadedModules loaded_;
    QFileSystemWatcher watcher_;
    Lane lane_;
};

} // namespace dltl::ui
