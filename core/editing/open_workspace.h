// A workspace that is being edited: its log, the editor's draft, and the edits that it can have.
#pragma once

#include "console/script.h"
#include "views/open_log.h"
#include "workspace/workspace_file.h"

#include <functional>
#include <map>
#include <set>

namespace dltl::core {

class OpenWorkspace {
public:
    virtual ~OpenWorkspace() = default;

    const Workspace& workspace() const { return workspace_; }
    const std::vector<Rule>& rules() const { return workspace_.rules; }
    const std::vector<MacroDefinition>& macros() const { return workspace_.macros; }
    /// None applies to a run of the model.
    std::string scope() const { return run_ ? "" : workspace_.scope; }
    /// What the window shows: a run of the model, or else the workspace's log. Null if neither is
    /// open, even if the workspace names one.
    const OpenLogPtr& log() const { return run_ ? run_ : log_; }
    const OpenLogPtr& ownLog() const { return log_; }
    /// Those of `log`; null if there is none.
    const EventLog* events() const { return log() ? log()->events.get() : nullptr; }
    bool isShowingRun() const { return run_ != nullptr; }
    bool isShowingOwnLog() const { return log_ && !run_; }

    /// What the file holds.
    const WorkspaceFile& saved() const { return saved_; }
    /// What it is to hold: the editor's text only if that is not just its rule's.
    Workspace contentToSave() const;
    /// It changes no result on this log, and no undo takes it back.
    void rememberActivities();

    /// The rule that the editor's text came from, if any.
    const RuleId& formulaRule() const { return workspace_.formulaRule; }
    /// What the editor shows of a rule. That of a constraint depends on the log.
    std::string formulaOf(const Rule& rule) const;
    /// The rule that the editor shows unedited, or else one made of its text. That is a constraint
    /// if it was edited from one, and is still written as one.
    Rule editorRule() const;
    /// The rule that a workspace which has just been read opens on; null if none.
    const Rule* firstEditorRule() const;
    /// Whether the editor holds a text that no rule has.
    bool hasDraft() const;
    bool hasUnsavedDraft() const {
        return hasDraft() && workspace_.formula != saved_.content.formula;
    }
    /// The rule that the draft came from.
    std::optional<std::size_t> editedRule() const;
    /// Whether updating that rule would turn a constraint into a formula.
    bool editChangesKind() const;

    std::set<RuleKey> ruleKeys() const;
    std::optional<std::size_t> findRule(const RuleId& id) const;

    // Each of these is one step of undo.
    void addRule(Rule rule);
    void changeRule(std::size_t index, Rule rule);
    /// Gives the editor's text to the rule that it came from.
    void updateRule();
    /// The same as `changeRule`, but keystrokes that follow one another share the step.
    void typeIntoRule(std::size_t index, Rule rule);
    void removeRule(std::size_t index);
    void moveRule(std::size_t from, std::size_t to);
    /// Replaces the macro called `oldName` or, if there is none, adds one.
    void setMacro(const std::string& oldName, MacroDefinition macro);
    void removeMacro(std::size_t index);
    /// Replaces the file of the same module, if there is one.
    void setPropositionFile(const PropositionFile& file);
    void removePropositionFile(const std::string& module);
    /// Empty for none.
    void setModel(std::string path);
    void setShownColumns(std::vector<std::string> names);
    /// Accepts a name that the log lacks.
    void declareActivity(const std::string& name);
    void setClosingActivities(std::vector<std::string> names);
    void setCalendar(CalendarSettings calendar);
    /// Empty for none.
    void setAmountColumn(std::string name);
    /// Empty brings back all suggestions.
    void setDismissed(std::vector<std::string> sentences);
    /// Adds the rules that are not there yet, and returns how many. Takes all else that it has too.
    std::size_t takeScript(const std::string& fileName, const ScriptImport& script);
    /// The same for a rules file. Returns how the log must be read for its zone and as-of time. It
    /// throws as `addRulesFile` does.
    LogSource takeRulesFile(const std::string& fileName, RulesFile file, bool mayDiffer);

protected:
    /// Makes `content` the workspace, as a step of undo. `typedInto` is the rule whose keystrokes
    /// may share a step, if any.
    virtual void commit(const std::string& description, Workspace content,
                        const RuleId& typedInto) = 0;
    void edit(const std::string& description, const std::function<void(Workspace&)>& change,
              const RuleId& typedInto = {});
    /// The members that undo restores.
    void swapUndoable(Workspace& other);
    void takeWorkspace(Workspace workspace, OpenLogPtr log, WorkspaceFile saved);
    void takeLog(OpenLogPtr log);
    bool differsFromSaved(bool isUntitled) const;

    Workspace workspace_;
    WorkspaceFile saved_;
    OpenLogPtr log_;
    OpenLogPtr run_;

private:
    bool editorShows(const Rule& rule) const;
    /// Those that the workspace lacks, each with a new id.
    std::vector<Rule> newAmong(std::vector<Rule> candidates) const;

    mutable std::map<std::string, std::string> translations_; ///< Of constraints, for the editor.
};

} // namespace dltl::core
