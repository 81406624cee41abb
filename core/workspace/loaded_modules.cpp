#include "workspace/loaded_modules.h"

namespace dltl::core {

bool LoadedModules::has(const PropositionFile& file) const {
    return running_ && running_->modules().contains(file.module) &&
           running_->modules().at(file.module)->path == file.path;
}

bool LoadedModules::needsReload(bool mayRunPython) const {
    return (mayRunPython && !isComplete_) || std::ranges::any_of(modules(), [&](const auto& entry) {
               return entry.second->fault && (mayRunPython || isQueryFile(entry.second->path));
           });
}

bool LoadedModules::hasOthersThan(const std::vector<PropositionFile>& files) const {
    return running_ && std::ranges::any_of(running_->modules(), [&](const auto& entry) {
               return std::ranges::count(files, entry.first, &PropositionFile::module) == 0;
           });
}

std::vector<std::string> LoadedModules::filesRead() const {
    std::vector<std::string> paths;
    for (const auto& [name, module] : modules())
        paths.insert(paths.end(), module->filesRead.begin(), module->filesRead.end());
    return paths;
}

const SuppliedModule* LoadedModules::editedModule() const {
    for (const auto& [name, module] : modules())
        if (!isQueryFile(module->path) && module->source != unloadedModule(module->path)->source)
            return module.get();
    return nullptr;
}

void LoadedModules::forget() {
    running_ = nullptr;
    isOutdated_ = false;
}

std::vector<PropositionFile>
LoadedModules::follow(const std::vector<PropositionFile>& files,
                      const std::function<void(const PropositionFile&)>& onNewQueries) {
    SuppliedModules known;
    std::vector<PropositionFile> missing;
    for (const PropositionFile& file : files) {
        if (running_ && isQueryFile(file.path) && !has(file))
            onNewQueries(file);
        known[file.module] =
            has(file) ? running_->modules().at(file.module) : unloadedModule(file.path);
        if (!has(file))
            missing.push_back(file);
    }
    idle_ = supplierWithoutPython(std::move(known));
    isComplete_ = running_ && missing.empty() && !isOutdated_;
    return missing;
}

bool LoadedModules::loadQueries(const PropositionFile& file, const EventLog& log,
                                const std::shared_ptr<const KnowledgeGraph>& graph) {
    Job job;
    try {
        running_ = withFile(*running_, file, log, graph, job);
        return true;
    } catch (const Failure& failure) {
        running_ = running_->withNative(
            file.module, std::make_shared<const SuppliedModule>(
                             SuppliedModule{.path = file.path, .fault = failure.diagnostic()}));
        return false;
    }
}

void LoadedModules::finish(SupplierPtr loaded) {
    running_ = std::move(loaded);
    idle_ = supplierWithoutPython(running_->modules());
    isComplete_ = !isOutdated_;
}

bool LoadedModules::noteChange(const std::string& path) {
    if (std::ranges::count(filesRead(), path) == 0)
        return false;
    isOutdated_ = true;
    isComplete_ = false;
    return true;
}

} // namespace dltl::core
