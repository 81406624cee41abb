#include "workspace/choices.h"

#include "base/text.h"
#include "model/process_model.h"
#include "rules/declare_file.h"
#include "rules/expansion.h"
#include "table/database/database_url.h"
#include "workspace/workspace_file.h"

namespace dltl::core {
namespace {

/// Even a query that only reads can end other people's sessions, or send data elsewhere.
void refuseConnectionOfWorkspace(const WorkspaceChoices& choices, const LogSource& log) {
    const std::string& query = log.options.query;
    if (choices.logFile.empty() || !query.empty())
        throw Failure(
            compose("this workspace would connect to ", withoutControls(log.path),
                    " with your credentials",
                    query.empty() ? "" : ", and run: " + withoutControls(onOneLine(query)),
                    choices.logFile.empty()
                        ? compose("; if you trust it, add ", optionFlag("connect"))
                        : compose("; if you trust that, give it as the ", optionFlag("query"))),
            Place{choices.workspaceFile});
}

} // namespace

Workspace workspaceOf(const WorkspaceChoices& choices, RulesFile rules) {
    Workspace workspace;
    if (!choices.workspaceFile.empty())
        workspace = readWorkspace(choices.workspaceFile).content;
    if (!choices.logFile.empty())
        replaceLog(workspace, choices.logFile);
    for (const std::string& path : choices.appended)
        workspace.log = workspace.log.withMore(path);
    if (!choices.amountColumn.empty())
        workspace.amountColumn = choices.amountColumn;
    if (!choices.graph.graphs.empty())
        workspace.graph.graphs = choices.graph.graphs;
    if (!choices.activities.closing.empty())
        workspace.activities.closing = rules.settings.closing = choices.activities.closing;
    workspace.calendar.overrideWith(choices.calendar);
    rules.settings.calendar.overrideWith(choices.calendar);
    workspace.activities.add(choices.activities.known);
    if (!choices.shownColumns.empty())
        workspace.shownColumns = choices.shownColumns;
    for (const std::string& path : choices.graph.ontologies)
        workspace.graph.ontologies.push_back(path);
    if (!choices.scope.empty())
        workspace.scope = onOneLine(trimmed(choices.scope));
    if (!choices.modelFile.empty()) {
        workspace.log.path.clear();
        workspace.model = choices.modelFile;
    }
    const bool readsLog =
        !workspace.log.path.empty() || modelFormatOf(workspace.model) == ModelFormat::MapOfLog;
    if (workspace.log.path.empty())
        workspace.log.options.moreFiles.clear();
    if (choices.forgetsOptions || !readsLog)
        workspace.log.options = workspace.log.options.withoutChoices();
    if (workspace.log.path.empty() && workspace.model.empty())
        throw Failure("this workspace has no log; name one with --log-file",
                      Place{choices.workspaceFile});
    if (!choices.import.table.empty() || !choices.import.query.empty()) // Either replaces both.
        workspace.log.options.table = workspace.log.options.query = "";
    if (isDatabaseUrl(workspace.log.path) && !choices.mayConnect)
        refuseConnectionOfWorkspace(choices, workspace.log);
    for (const ImportOption& option : importOptionTable())
        if (const auto values = option.valuesIn(choices.import); !values.empty())
            option.set(workspace.log.options, values);
    if (!choices.import.timeZone.empty() || !readsLog)
        rules.settings.timeZone.clear();
    if (!choices.import.asOf.empty() || !readsLog)
        rules.settings.asOf.clear();
    try {
        addRulesFile(workspace, std::move(rules));
    } catch (const Failure& failure) {
        throw Failure(failure.diagnostic(), Place{choices.rulesFile});
    }
    if (const std::string module(defaultModuleName); !choices.propositionsFile.empty()) {
        std::erase_if(workspace.propositions,
                      [&](const auto& file) { return file.module == module; });
        workspace.propositions.push_back({module, choices.propositionsFile});
    }
    return workspace;
}

void addDeclareModel(const WorkspaceChoices& choices, Workspace& workspace, Analysis& analysis) {
    if (choices.rulesFile.empty() || isRulesFile(choices.rulesFile))
        return;
    DeclareModel declared = readDeclareFile(choices.rulesFile, *analysis.log);
    std::ranges::move(declared.rules, std::back_inserter(workspace.rules));
    analysis.activities.add(declared.activities);
}

void saveAppended(const WorkspaceChoices& choices) {
    Workspace workspace = readWorkspace(choices.workspaceFile).content;
    for (const std::string& path : choices.appended)
        workspace.log = workspace.log.withMore(path);

    writeWorkspace(workspace, choices.workspaceFile);
}

void refuseOutdatedAsOf(const WorkspaceChoices& choices, const RulesFile& rules,
                        const Workspace& workspace, const EventLog& log) {
    if (log.origin().uncut && !(choices.logFile.empty() && choices.appended.empty()) &&
        choices.import.asOf.empty() && rules.settings.asOf.empty())
        throw Failure(compose("the workspace checks as of ", workspace.log.options.asOf,
                              ", but this log goes on after that; give ", optionFlag("as-of")),
                      Place{workspace.log.path});
}

} // namespace dltl::core
