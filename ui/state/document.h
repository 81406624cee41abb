// The workspace being edited, with its log and its undo history.
#pragma once

#include "report/log_profile.h"
#include "workspace/workspace_file.h"

#include <QFileInfo>
#include <QObject>
#include <QUndoStack>

#include <functional>
#include <set>

namespace dltl::ui {

struct OpenLog {
    core::LogSource source;
    std::shared_ptr<const core::EventLog> events;
    core::ImportReport report;
    core::LogProfile profile;
};

using OpenLogPtr = std::shared_ptr<const OpenLog>;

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
    /// Those of `log`; null if there is none.
    const core::EventLog* events() const { return log() ? log()->events.get() : nullptr; }
    bool isShowingRun() const { return run_ != nullptr; }
    bool isShowingOwnLog() const { return log_ && !run_; }
    /// Empty if the workspace has never been saved.
    const QString& path() const { return path_; }
    /// For a new file: beside the workspace or the log, and named after it with this ending.
    QString proposedPath(const QString& ending) const;
    QString folder() const { return QFileInfo(proposedPath({})).path(); }

    /// Whether closing would lose something. A draft that edits no rule is kept by the history.
    bool isModified() const;
    /// What the file holds.
    const core::WorkspaceFile& saved() const { return saved_; }
    /// What it is to hold: the editor's text only if that is not just its rule's.
    core::Workspace contentToSave() const;
    QUndoStack& undoStack() { return undoStack_; }

    void replace(core::Workspace workspace, OpenLogPtr log, QString path,
                 core::WorkspaceFile saved);
    void markSaved(QString path, core::WorkspaceFile saved);
    void setLog(OpenLogPtr log);
    /// Reviews are stored at once, but those of an untitled workspace go when it does.
    void noteUnsavedReviews();
    /// It changes no result on this log, and no undo takes it back.
    void rememberActivities();
    /// In place of the log, which stays in the workspace. Null goes back to that.
    void showRun(OpenLogPtr run);
    /// For what makes sense only on the workspace's log, if that is open.
    void leaveRun();
    /// Each file counts once.
    void setGraphFiles(core::GraphFiles files);

    /// The editor's text, and the rule that it came from, if any.
    void setFormula(std::string formula, core::RuleId rule);
    const core::RuleId& formulaRule() const { return workspace_.formulaRule; }
    /// What the editor shows of a rule. That of a constraint depends on the log.
    std::string formulaOf(const core::Rule& rule) const;
    /// The rule that the editor shows unedited, or else one made of its text. That is a constraint
    /// if it was edited from one, and is still written as one.
    core::Rule editorRule() const;
    /// Whether the editor holds a text that no rule has.
    bool hasDraft() const;
    /// The rule that the draft came from.
    std::optional<std::size_t> editedRule() const;
    /// Whether updating that rule would turn a constraint into a formula.
    bool editChangesKind() const;

    std::set<core::RuleKey> ruleKeys() const;
    std::optional<std::size_t> findRule(const core::RuleId& id) const;

    // Each of these is one step of undo.
    void addRule(core::Rule rule);
    void changeRule(std::size_t index, core::Rule rule);
    /// Gives the editor's text to the rule that it came from.
    void updateRule();
    /// The same as `changeRule`, but keystrokes that follow one another share the step.
    void typeIntoRule(std::size_t index, core::Rule rule);
    void removeRule(std::size_t index);
    void moveRule(std::size_t from, std::size_t to);
    /// Replaces the macro called `oldName` or, if there is none, adds one.
    void setMacro(const std::string& oldName, core::MacroDefinition macro);
    void removeMacro(std::size_t index);
    /// Replaces the file of the same module, if there is one.
    void setPropositionFile(const core::PropositionFile& file);
    void removePropositionFile(const std::string& module);
    /// A formula on one line, without macros; empty for all traces.
    void setScope(std::string_view scope);
    /// Empty for none.
    void setModel(std::string path);
    void setShownColumns(std::vector<std::string> names);
    /// Accepts a name that the log lacks.
    void declareActivity(const std::string& name);
    void setClosingActivities(std::vector<std::string> names);
    void setCalendar(core::CalendarSettings calendar);
    /// Empty for none.
    void setAmountColumn(std::string name);
    /// Empty brings back all suggestions.
    void setDismissed(std::vector<std::string> sentences);
    /// Adds its rules as `import` does, and takes its calendar and closing activities. Returns how
    /// the log must be read for its zone and as-of time. It throws as `core::addRulesFile` does.
    core::LogSource importRules(const QString& fileName, core::RulesFile file, bool mayDiffer);
    /// Adds the rules that are not there yet, and returns how many. Sets the macros too.
    std::size_t import(const QString& fileName, const std::vector<core::Rule>& rules,
                       const std::vector<core::MacroDefinition>& macros,
                       const std::optional<std::string>& scope = {},
                       const std::vector<std::string>& activities = {});

signals:
    void replaced();
    void wasSaved();
    void logChanged();
    void macrosChanged();
    void rulesChanged();
    void modelChanged();
    // These are not emitted for another workspace, whose log changes too.
    void scopeChanged();
    /// The activities or the calendar.
    void settingsChanged();
    void propositionsChanged();
    void graphFilesChanged();
    /// After any of the others, and after a change of the formula or the path.
    void changed();

private:
    class Edit;

    void edit(const QString& description, const std::function<void(core::Workspace&)>& change,
              const core::RuleId& typedInto = {});
    bool editorShows(const core::Rule& rule) const;
    void swapContent(core::Workspace& other);

    core::Workspace workspace_;
    core::WorkspaceFile saved_;
    mutable std::map<std::string, std::string> translations_; ///< Of constraints, for the editor.
    OpenLogPtr log_;
    OpenLogPtr run_;
    QString path_;
    bool hasUnsavedReviews_ = false;
    QUndoStack undoStack_;
};

} // namespace dltl::ui
