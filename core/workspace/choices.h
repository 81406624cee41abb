// What flags or Python's keywords ask for, on top of any workspace and rules file.
#pragma once

#include "workspace/workspace.h"

namespace dltl::core {

/// An empty one leaves what the files say.
struct WorkspaceChoices {
    std::string logFile;
    std::string propositionsFile;
    std::string workspaceFile;
    std::string rulesFile;
    std::string scope;
    std::string modelFile;
    std::string amountColumn;
    std::vector<std::string> appended;
    GraphFiles graph;
    ImportOptions import;
    Activities activities;
    CalendarSettings calendar;
    std::vector<std::string> shownColumns;
    bool forgetsOptions = false;
    bool mayConnect = false; ///< To a server, or with a query, that only the workspace names.
};

/// The rules of the file come last. Throws a Failure if there is neither a log nor a model.
Workspace workspaceOf(const WorkspaceChoices& choices, RulesFile rules);

/// If the rules file is a Declare model, which can be read only for a log.
void addDeclareModel(const WorkspaceChoices& choices, Workspace& workspace, Analysis& analysis);

/// Adds the appended exports to the workspace's file, and changes nothing else there.
void saveAppended(const WorkspaceChoices& choices);

/// Throws a Failure if the workspace's as-of time would silently cut a newer log short.
void refuseOutdatedAsOf(const WorkspaceChoices& choices, const RulesFile& rules,
                        const Workspace& workspace, const EventLog& log);

} // namespace dltl::core
