#include "flag_workspace.h"

#include "model/process_model.h"
#include "rules/expansion.h"
#include "workspace/workspace_file.h"

namespace dltl::console {

core::Workspace workspaceOf(const Arguments& arguments, core::RulesFile rules) {
    core::Workspace workspace;
    if (!arguments.workspaceFile.empty())
        workspace = core::readWorkspace(arguments.workspaceFile).content;
    if (!arguments.logFile.empty())
        core::replaceLog(workspace, arguments.logFile);
    for (const std::string& path : arguments.appended)
        workspace.log = workspace.log.withMore(path);
    if (!arguments.audit.amountColumn.empty())
        workspace.amountColumn = arguments.audit.amountColumn;
    if (!arguments.graph.graphs.empty())
        workspace.graph.graphs = arguments.graph.graphs;
    if (!arguments.activities.closing.empty())
        workspace.activities.closing = rules.settings.closing = arguments.activities.closing;
    workspace.calendar.overrideWith(arguments.calendar);
    rules.settings.calendar.overrideWith(arguments.calendar);
    workspace.activities.add(arguments.activities.known);
    if (!arguments.shownColumns.empty())
        workspace.shownColumns = arguments.shownColumns;
    for (const std::string& path : arguments.graph.ontologies)
        workspace.graph.ontologies.push_back(path);
    if (!arguments.scope.empty())
        workspace.scope = core::onOneLine(core::trimmed(arguments.scope));
    if (!arguments.modelFile.empty()) {
        workspace.log.path.clear();
        workspace.model = arguments.modelFile;
    }
    const bool readsLog = !workspace.log.path.empty() ||
                          core::modelFormatOf(workspace.model) == core::ModelFormat::MapOfLog;
    if (workspace.log.path.empty())
        workspace.log.options.moreFiles.clear();
    if (arguments.forgetsOptions || !readsLog)
        workspace.log.options = workspace.log.options.withoutChoices();
    if (workspace.log.path.empty() && workspace.model.empty())
        throw core::Failure("this workspace has no log; name one with --log-file",
                            core::Place{arguments.workspaceFile});
    for (const core::ImportOption& option : core::importOptionTable())
        if (const auto values = option.valuesIn(arguments.import); !values.empty())
            option.set(workspace.log.options, values);
    if (!arguments.import.timeZone.empty() || !readsLog)
        rules.settings.timeZone.clear();
    if (!arguments.import.asOf.empty() || !readsLog)
        rules.settings.asOf.clear();
    try {
        core::addRulesFile(workspace, std::move(rules));
    } catch (const core::Failure& failure) {
        throw core::Failure(failure.diagnostic(), core::Place{arguments.rulesFile});
    }
    if (const std::string module(core::defaultModuleName); !arguments.propositionsFile.empty()) {
        std::erase_if(workspace.propositions,
                      [&](const auto& file) { return file.module == module; });
        workspace.propositions.push_back({module, arguments.propositionsFile});
    }
    return workspace;
}

void saveAppended(const Arguments& arguments) {
    core::Workspace workspace = core::readWorkspace(arguments.workspaceFile).content;
    for (const std::string& path : arguments.appended)
        workspace.log = workspace.log.withMore(path);

    core::writeWorkspace(workspace, arguments.workspaceFile);
}

} // namespace dltl::console
