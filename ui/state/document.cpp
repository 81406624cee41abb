#include "state/document.h"

#include "base/text.h"
#include "editing/rule_edits.h"
#include "log/import/load.h"
#include "widgets/text.h"

#include <QDeadlineTimer>
#include <QDir>

namespace dltl::ui {
namespace {

template <typename Item>
auto iteratorAt(std::vector<Item>& items, std::size_t index) {
    return items.begin() + static_cast<std::ptrdiff_t>(index);
}

template <typename Item>
Item& findOrAppend(std::vector<Item>& items, const std::string& name, std::string Item::*key) {
    const auto found = std::ranges::find(items, name, key);
    return found == items.end() ? items.emplace_back() : *found;
}

/// The members that undo restores.
auto undoable(auto& workspace) {
    return std::tie(workspace.rules, workspace.macros, workspace.propositions, workspace.scope,
                    workspace.model, workspace.shownColumns, workspace.activities.known,
                    workspace.activities.closing, workspace.calendar, workspace.amountColumn,
                    workspace.dismissed);
}

} // namespace

class Document::Edit : public QUndoCommand {
public:
    Edit(const QString& description, Document& document, core::Workspace other,
         core::RuleId typedInto)
        : QUndoCommand(description), document_(document), other_(std::move(other)),
          typedInto_(std::move(typedInto)) {}

    int id() const override { return typedInto_.empty() ? -1 : 1; }

    /// A pause starts another step.
    bool mergeWith(const QUndoCommand* later) override {

        return static_cast<const Edit*>(later)->typedInto_ == typedInto_ &&
               !std::exchange(pause_, QDeadlineTimer(pauseMilliseconds)).hasExpired();
    }

    void redo() override { document_.swapContent(other_); }
    void undo() override { document_.swapContent(other_); }

private:
    static constexpr int pauseMilliseconds = 3'000;

    Document& document_;
    core::Workspace other_;
    core::RuleId typedInto_;
    QDeadlineTimer pause_{pauseMilliseconds};
};

QString Document::proposedPath(const QString& ending) const {
    const QFileInfo file(path_.isEmpty() ? qt(core::splitLogFileName(workspace_.log.path).stem)
                                         : path_.chopped(qt(core::workspaceSuffix).size()));
    const bool isUsable = !file.fileName().isEmpty() && QFileInfo(file.path()).isWritable();
    return (isUsable ? file.path() : QDir::homePath()) + '/' +
           (file.fileName().isEmpty() ? "rules" : file.fileName()) + ending;
}

bool Document::isModified() const {
    core::Workspace kept = saved_.content;
    kept.formula = workspace_.formula;
    kept.formulaRule = formulaRule();
    if (path_.isEmpty()) // To open a file is no work that could be lost.
        std::tie(kept.log, kept.graph, kept.model) =
            std::tie(workspace_.log, workspace_.graph, workspace_.model);
    return workspace_ != kept || hasUnsavedReviews_ ||
           (editedRule() && workspace_.formula != saved_.content.formula);
}

core::Workspace Document::contentToSave() const {
    core::Workspace content = workspace_;
    if (const std::optional<std::size_t> index = findRule(formulaRule()); !index)
        content.formulaRule.clear();
    else if (editorShows(rules()[*index]))
        content.formula.clear();
    return content;
}

void Document::replace(core::Workspace workspace, OpenLogPtr log, QString path,
                       core::WorkspaceFile saved) {
    undoStack_.clear();
    hasUnsavedReviews_ = false;

    workspace_ = std::move(workspace);
    saved_ = std::move(saved);
    log_ = std::move(log);
    run_ = nullptr;
    path_ = std::move(path);
    translations_.clear();
    emit replaced();
    emit logChanged();
    emit macrosChanged();
    emit rulesChanged();
    emit modelChanged();
    emit changed();
}

void Document::markSaved(QString path, core::WorkspaceFile saved) {
    path_ = std::move(path);
    saved_ = std::move(saved);
    hasUnsavedReviews_ = false;
    emit wasSaved();
    emit changed();
}

void Document::noteUnsavedReviews() {
    hasUnsavedReviews_ = path_.isEmpty();
    emit changed();
}

void Document::rememberActivities() {
    if (log_)
        core::rememberActivities(workspace_, *log_->events);
}

void Document::setLog(OpenLogPtr log) {
    rememberActivities();
    if (log_)
        core::replaceLog(workspace_, log->source.path);
    translations_.clear();
    log_ = std::move(log);
    run_ = nullptr;
    workspace_.log = log_->source;
    emit logChanged();
    emit changed();
}

void Document::showRun(OpenLogPtr run) {
    if (std::exchange(run_, std::move(run)) == run_)
        return;
    emit logChanged();
    emit changed();
}

void Document::leaveRun() {
    if (log_)
        showRun(nullptr);
}

void Document::setGraphFiles(core::GraphFiles files) {
    for (std::vector<std::string>* paths : {&files.graphs, &files.ontologies}) {
        std::set<std::string> seen;
        std::erase_if(*paths, [&](const std::string& path) { return !seen.insert(path).second; });
    }
    workspace_.graph = std::move(files);
    emit graphFilesChanged();
    emit changed();
}

void Document::setFormula(std::string formula, core::RuleId rule) {
    workspace_.formula = std::move(formula);
    workspace_.formulaRule = std::move(rule);
    emit changed();
}

std::string Document::formulaOf(const core::Rule& rule) const {
    if (rule.kind != core::RuleKind::Constraint || !log())
        return rule.text;
    const auto [known, isNew] = translations_.try_emplace(rule.text, rule.text);
    try {
        if (isNew)
            known->second =
                translate(rule, *(log_ ? log_ : run_)->events, core::RareValues::Ignore).formula;
    } catch (const core::Failure&) {
        // The editor shows the constraint itself, and its result says what is wrong.
    }
    return known->second;
}

bool Document::editorShows(const core::Rule& rule) const {
    return rule.text == workspace_.formula || formulaOf(rule) == workspace_.formula;
}

core::Rule Document::editorRule() const {
    const std::optional<std::size_t> index = findRule(formulaRule());
    const core::Rule* origin = index ? &rules()[*index] : nullptr;
    return origin != nullptr && editorShows(*origin)
               ? *origin
               : core::ruleOfDraft(workspace_.formula, origin);
}

bool Document::hasDraft() const {
    return !core::trimmed(workspace_.formula).empty() &&
           std::ranges::none_of(rules(), std::bind_front(&Document::editorShows, this));
}

bool Document::editChangesKind() const {
    const std::optional<std::size_t> index = findRule(formulaRule());
    return index && editorRule().kind != rules()[*index].kind;
}

std::optional<std::size_t> Document::editedRule() const {
    return hasDraft() ? findRule(formulaRule()) : std::nullopt;
}

std::set<core::RuleKey> Document::ruleKeys() const {
    std::set<core::RuleKey> keys;
    for (const core::Rule& rule : rules())
        keys.insert(keyOf(rule));
    return keys;
}

std::optional<std::size_t> Document::findRule(const core::RuleId& id) const {
    const auto found = std::ranges::find(rules(), id, &core::Rule::id);
    return found == rules().end() ? std::nullopt
                                  : std::optional<std::size_t>(found - rules().begin());
}

void Document::addRule(core::Rule rule) {
    rule.id = core::newRuleId();
    edit("Add Rule", [&](core::Workspace& content) { content.rules.push_back(std::move(rule)); });
}

void Document::changeRule(std::size_t index, core::Rule rule) {
    edit(rule.text == rules()[index].text && rule.name != rules()[index].name ? "Rename Rule"
                                                                              : "Update Rule",
         [&](core::Workspace& content) { content.rules[index] = std::move(rule); });
}

void Document::updateRule() {
    if (const std::optional<std::size_t> index = findRule(formulaRule())) {
        const core::Rule edited = editorRule();
        changeRule(*index,
                   edited.kind == core::RuleKind::Sentence
                       ? core::withSentence(rules()[*index], edited.text, events())
                       : core::withText(rules()[*index], edited.kind, edited.text, events()));
    }
}

void Document::typeIntoRule(std::size_t index, core::Rule rule) {
    edit(
        "Edit Rule", [&](core::Workspace& content) { content.rules[index] = std::move(rule); },
        rules()[index].id);
}

void Document::removeRule(std::size_t index) {
    edit("Delete Rule",
         [&](core::Workspace& content) { content.rules.erase(iteratorAt(content.rules, index)); });
}

void Document::moveRule(std::size_t from, std::size_t to) {
    edit("Move Rule", [&](core::Workspace& content) {
        content.rules.erase(iteratorAt(content.rules, from));
        content.rules.insert(iteratorAt(content.rules, to), rules()[from]);
    });
}

void Document::setMacro(const std::string& oldName, core::MacroDefinition macro) {
    edit("Define Macro", [&](core::Workspace& content) {
        findOrAppend(content.macros, oldName, &core::MacroDefinition::name) = std::move(macro);
    });
}

void Document::removeMacro(std::size_t index) {
    edit("Delete Macro", [&](core::Workspace& content) {
        content.macros.erase(iteratorAt(content.macros, index));
    });
}

void Document::setPropositionFile(const core::PropositionFile& file) {
    edit("Load Propositions", [&](core::Workspace& content) {
        findOrAppend(content.propositions, file.module, &core::PropositionFile::module) = file;
    });
}

void Document::removePropositionFile(const std::string& module) {
    edit("Remove Propositions", [&](core::Workspace& content) {
        std::erase_if(content.propositions,
                      [&](const auto& file) { return file.module == module; });
    });
}

void Document::setScope(std::string_view scope) {
    leaveRun();
    edit("Change the Scope",
         [&](core::Workspace& content) { content.scope = core::trimmed(scope); });
}

void Document::setModel(std::string path) {
    edit(path.empty() ? "Remove the Model" : "Open the Model",
         [&](core::Workspace& content) { content.model = std::move(path); });
}

void Document::setShownColumns(std::vector<std::string> names) {
    edit("Choose the Report's Columns",
         [&](core::Workspace& content) { content.shownColumns = std::move(names); });
}

void Document::declareActivity(const std::string& name) {
    edit("Accept the Activity", [&](core::Workspace& content) { content.activities.add({name}); });
}

void Document::setClosingActivities(std::vector<std::string> names) {
    edit("Choose the Closing Activities",
         [&](core::Workspace& content) { content.activities.closing = std::move(names); });
}

void Document::setCalendar(core::CalendarSettings calendar) {
    edit("Change the Calendar",
         [&](core::Workspace& content) { content.calendar = std::move(calendar); });
}

void Document::setAmountColumn(std::string name) {
    edit("Choose the Amounts",
         [&](core::Workspace& content) { content.amountColumn = std::move(name); });
}

void Document::setDismissed(std::vector<std::string> sentences) {
    edit(sentences.empty() ? "Restore the Suggestions" : "Dismiss a Suggestion",
         [&](core::Workspace& content) { content.dismissed = std::move(sentences); });
}

core::LogSource Document::importRules(const QString& fileName, core::RulesFile file,
                                      bool mayDiffer) {
    std::erase_if(file.rules, [known = ruleKeys()](const core::Rule& rule) {
        return known.contains(keyOf(rule));
    });
    for (core::Rule& rule : file.rules)
        rule.id = core::newRuleId();
    core::nameShortly(file.rules);
    core::LogSource source;
    edit("Load " + fileName, [&](core::Workspace& content) {
        core::addRulesFile(content, std::move(file), mayDiffer);
        source = std::exchange(content.log, workspace_.log);
    });
    return source;
}

std::size_t Document::import(const QString& fileName, const std::vector<core::Rule>& rules,
                             const std::vector<core::MacroDefinition>& macros,
                             const std::optional<std::string>& scope,
                             const std::vector<std::string>& activities) {
    const std::size_t countBefore = workspace_.rules.size();
    edit("Load " + fileName, [&](core::Workspace& content) {
        const std::set<core::RuleKey> known = ruleKeys();
        for (const core::Rule& rule : rules)
            if (!known.contains(keyOf(rule)))
                content.rules.emplace_back(rule).id = core::newRuleId();
        for (const core::MacroDefinition& macro : macros)
            findOrAppend(content.macros, macro.name, &core::MacroDefinition::name) = macro;
        content.scope = scope.value_or(content.scope);
        content.activities.add(activities);
    });
    return workspace_.rules.size() - countBefore;
}

void Document::edit(const QString& description, const std::function<void(core::Workspace&)>& change,
                    const core::RuleId& typedInto) {
    core::Workspace content = workspace_;
    change(content);
    if (content != workspace_)
        undoStack_.push(new Edit(description, *this, std::move(content), typedInto));
}

void Document::swapContent(core::Workspace& other) {
    auto members = undoable(other);
    undoable(workspace_).swap(members);

    if (other.activities.known != workspace_.activities.known ||
        other.activities.closing != workspace_.activities.closing ||
        other.calendar != workspace_.calendar)
        emit settingsChanged();
    if (other.model != workspace_.model)
        emit modelChanged();
    if (other.scope != workspace_.scope)
        emit scopeChanged();
    if (other.propositions != workspace_.propositions)
        emit propositionsChanged();
    if (other.macros != macros())
        emit macrosChanged();
    if (other.rules != rules())
        emit rulesChanged();
    emit changed();
}

} // namespace dltl::ui
