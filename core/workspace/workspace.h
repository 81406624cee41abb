// What the user keeps: a log, with the rules and settings that go with it.
#pragma once

#include "analysis/analysis.h"
#include "graph/files.h"
#include "log/import/import.h"
#include "rules/rules_file.h"

namespace dltl::core {

struct LogSource {
    std::string path; ///< Empty if there is no log.
    ImportOptions options;

    /// Another log, read with the same options. It replaces all files of events; the case table
    /// stays, since rules read its columns.
    LogSource withPath(const std::string& other) const;
    /// With a further export of the same process. Rows that the log has already count once. Throws
    /// a Failure if it has this very file.
    LogSource withMore(const std::string& other) const;
    /// The same log, found elsewhere. Its other files are taken to have moved along, if they are
    /// gone.
    LogSource movedTo(const std::string& other) const;

    bool operator==(const LogSource&) const = default;
};

struct PropositionFile {
    std::string module; ///< What formulas call it, such as PROP.
    std::string path;

    bool operator==(const PropositionFile&) const = default;
};

/// Its paths are absolute. In the file they are relative, so that a folder can be moved whole.
struct Workspace {
    LogSource log;
    std::vector<Rule> rules;
    std::vector<MacroDefinition> macros;
    std::vector<PropositionFile> propositions;
    std::string formula; ///< What was in the editor.
    GraphFiles graph;
    std::string scope; ///< A formula; empty for all traces.
    std::string model; ///< The path of a process model, if there is one.
    /// Columns whose values a report may show, though no rule reads them.
    std::vector<std::string> shownColumns;
    Activities activities;
    CalendarSettings calendar;
    /// The rule that `formula` came from, if any. In a file, an empty `formula` then stands for
    /// that rule unedited, since a constraint's formula differs from log to log.
    RuleId formulaRule;
    std::string amountColumn;           ///< The money at stake in a finding; empty for none.
    std::vector<std::string> dismissed; ///< Suggested sentences that the user does not want.

    bool operator==(const Workspace&) const = default;
};

/// For another file of the same process, such as next month's. It is read with the same options,
/// but the graphs go, since its events may have the same names as those of the earlier log.
void replaceLog(Workspace& workspace, const std::string& path);

/// Adds the file's rules, macros and activities, and takes its settings. Throws a Failure if it
/// sets one otherwise than the workspace does, unless it `mayDiffer`: that would change the
/// workspace's own rules.
void addRulesFile(Workspace& workspace, RulesFile file, bool mayDiffer = false);

/// All of it that a rules file can hold.
RulesFile rulesFileOf(const Workspace& workspace);

/// Notes the activities of this log that the workspace names, so that a month in which one of them
/// does not occur needs nothing.
void rememberActivities(Workspace& workspace, const EventLog& log);

/// The workspace's macros and scope, on a log that has been loaded.
Analysis analysisOf(const Workspace& workspace, std::shared_ptr<const EventLog> log);
/// Its macros on a model, to which no scope applies.
Analysis analysisOf(const Workspace& workspace, std::shared_ptr<const ProcessModel> model);

} // namespace dltl::core
