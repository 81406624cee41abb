// How far a workspace's proposition files are loaded for one log, and whether they still stand so.
#pragma once

#include "expr/supplier.h"
#include "workspace/proposition_files.h"

namespace dltl::core {

class LoadedModules {
public:
    /// Runs Python if it may, and the files are loaded as they now stand.
    const SupplierPtr& supplier(bool mayRunPython) const {
        return isComplete_ && mayRunPython ? running_ : idle_;
    }
    /// Null if nothing has been loaded for this log.
    const SupplierPtr& running() const { return running_; }
    /// Runs SPARQL, and knows of Python only the names.
    const SupplierPtr& idle() const { return idle_; }
    const SuppliedModules& modules() const { return idle_->modules(); }
    /// Whether `running` has every file, as it now stands.
    bool isComplete() const { return isComplete_; }
    /// Whether a file that may be loaded has changed, or did not load.
    bool needsReload(bool mayRunPython) const;
    /// Whether `running` has a module that is not among these. A supplier cannot shed one.
    bool hasOthersThan(const std::vector<PropositionFile>& files) const;
    std::vector<std::string> filesRead() const;
    /// One whose Python is no longer what its file holds; null if there is none.
    const SuppliedModule* editedModule() const;

    void forget();
    /// With a supplier that has no modules yet.
    void start(SupplierPtr fresh) { running_ = std::move(fresh); }
    /// Makes these the files, and returns those that are yet to be loaded. It calls `onNewQueries`
    /// for each file of SPARQL that `running` lacks, which may be loaded there and then.
    std::vector<PropositionFile>
    follow(const std::vector<PropositionFile>& files,
           const std::function<void(const PropositionFile&)>& onNewQueries);
    /// Whether that worked. If not, the module has the fault.
    bool loadQueries(const PropositionFile& file, const EventLog& log,
                     const std::shared_ptr<const KnowledgeGraph>& graph);
    /// `loaded` was made of `running`, and has all the files.
    void finish(SupplierPtr loaded);
    /// Whether a module has read this file. If so, no Python runs until `forget`.
    bool noteChange(const std::string& path);

private:
    bool has(const PropositionFile& file) const;

    SupplierPtr running_;
    SupplierPtr idle_ = supplierWithoutPython({});
    bool isComplete_ = false;
    bool isOutdated_ = false;
};

} // namespace dltl::core
