// The workspace being edited, with its log and its undo history.
#pragma once

#include "report/log_profile.h"
#include "session/workspace.h"

#include <QObject>
#include <QUndoStack>

#include <functional>

namespace dltl::core {
class Checker;
}

namespace dltl::ui {

struct OpenLog {
    core::LogSource source;
    std::shared_ptr<const core::EventLog> events;
    core::ImportReport report;
    core::LogProfile profile;
};

using OpenLogPtr = std::shared_ptr<const OpenLog>;

/// Stays with a rule when it is edited or moved.
using RuleId = int;

class Document : public QObject {
    Q_OBJECT

public:
    const core::Workspace& workspace() const { return workspace_; }
    const std::vector<core::Rule>& rules() const { return workspace_.rules; }
    const std::vector<core::MacroDefinition>& macros() const { return workspace_.macros; }
    /// None applies to a run of the model.
    std::string scope() const { return run_ ? "" : workspace_.scope; }
    /// What the window shows: a run of the model, or else the workspace's log. Null if neither is
    /// open, even if the workspace names one.
    const OpenLogPtr& log() const { return run_ ? run_ : log_; }
    const OpenLogPtr& ownLog() const { return log_; }
    bool isShowingRun() const { return run_ != nullptr; }
    /// Empty if the workspace has never been saved.
    const QString& path() const { return path_; }
    /// For a new file: beside the workspace or the log, and named after it with this ending.
    QString proposedPath(const QString& ending) const;

    /// Whether closing would lose something. A draft that edits no rule is kept by the history.
    bool isModified() const;
    /// What the file holds.
    const core::Workspace& saved() const { return saved_; }
    QUndoStack& undoStack() { return undoStack_; }

    /// For the open log, and for the use of one lane. Null if no log is open.
    std::shared_ptr<core::Checker> makeChecker() const;

    /// `saved` is what the file holds.
    void replace(core::Workspace workspace, OpenLogPtr log, QString path, core::Workspace saved);
    void markSaved(QString path, core::Workspace saved);
    /// The graphs of an earlier log go with it, since another's events may have the same names.
    void setLog(OpenLogPtr log);
    /// In place of the log, which stays in the workspace. Null goes back to that.
    void showRun(OpenLogPtr run);
    /// For what makes sense only on the workspace's log, if that is open.
    void leaveRun();
    /// Each file counts once.
    void setGraphFiles(core::GraphFiles files);

    /// The editor's text, and the rule that it came from.
    void setFormula(std::string formula, std::optional<RuleId> rule);
    std::optional<RuleId> formulaRule() const { return formulaRule_; }
    /// Whether the editor holds a text that no rule has.
    bool hasDraft() const;
    /// The rule that the draft came from.
    std::optional<std::size_t> editedRule() const;

    const std::vector<RuleId>& ruleIds() const { return ruleIds_; }
    std::optional<std::size_t> findRule(std::optional<RuleId> id) const;

    // Each of these is one step of undo.
    RuleId addRule(core::Rule rule);
    void changeRule(std::size_t index, core::Rule rule);
    /// Gives the editor's text to the rule that it came from.
    void updateRule();
    void removeRule(std::size_t index);
    void moveRule(std::size_t from, std::size_t to);
    /// Replaces the macro called `oldName` or, if there is none, adds one.
    void setMacro(const std::string& oldName, core::MacroDefinition macro);
    void removeMacro(std::size_t index);
    /// Replaces the file of the same module, if there is one.
    void setPropositionFile(core::PropositionFile file);
    void removePropositionFile(const std::string& module);
    /// A formula on one line, without macros; empty for all traces.
    void setScope(std::string_view scope);
    /// Empty for none.
    void setModel(std::string path);
    /// Adds the rules that are not there yet, and returns how many.
    std::size_t import(const QString& fileName, const std::vector<core::Rule>& rules,
                       std::vector<core::MacroDefinition> macros,
                       const std::optional<std::string>& scope = {});

signals:
    void replaced();
    void logChanged();
    void macrosChanged();
    void rulesChanged();
    void modelChanged();
    // These are not emitted for another workspace, whose log changes too.
    void scopeChanged();
    void propositionsChanged();
    void graphFilesChanged();
    /// After any of the others, and after a change of the formula or the path.
    void changed();

private:
    struct Content {
        std::vector<core::Rule> rules;
        std::vector<RuleId> ruleIds;
        std::vector<core::MacroDefinition> macros;
        std::vector<core::PropositionFile> propositions;
        std::string scope;
        std::string model;

        bool operator==(const Content&) const = default;
    };
    class Edit;

    void edit(const QString& description, const std::function<void(Content&)>& change);
    void swapContent(Content& other);

    core::Workspace workspace_;
    core::Workspace saved_;
    std::vector<RuleId> ruleIds_;
    RuleId nextRuleId_ = 0;
    std::optional<RuleId> formulaRule_;
    OpenLogPtr log_;
    OpenLogPtr run_;
    QString path_;
    QUndoStack undoStack_;
};

} // namespace dltl::ui
