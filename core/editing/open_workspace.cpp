#include "editing/open_workspace.h"

#include "base/ranges.h"
#include "base/text.h"
#include "editing/rule_edits.h"

namespace dltl::core {
namespace {

template <typename Item>
auto iteratorAt(std::vector<Item>& items, std::size_t index) {
    return items.begin() + static_cast<std::ptrdiff_t>(index);
}

} // namespace

bool OpenWorkspace::differsFromSaved(bool isUntitled) const {
    Workspace kept = saved_.content;
    kept.formula = workspace_.formula;
    kept.formulaRule = formulaRule();
    if (isUntitled) // To open a file is no work that could be lost.
        std::tie(kept.log, kept.graph, kept.model) =
            std::tie(workspace_.log, workspace_.graph, workspace_.model);
    return workspace_ != kept || (editedRule() && workspace_.formula != saved_.content.formula);
}

Workspace OpenWorkspace::contentToSave() const {
    Workspace content = workspace_;
    if (const std::optional<std::size_t> index = findRule(formulaRule()); !index)
        content.formulaRule.clear();
    else if (editorShows(rules()[*index]))
        content.formula.clear();
    return content;
}

void OpenWorkspace::swapUndoable(Workspace& other) {
    const auto undoable = [](Workspace& it) {
        return std::tie(it.rules, it.macros, it.propositions, it.scope, it.model, it.shownColumns,
                        it.activities.known, it.activities.closing, it.calendar, it.amountColumn,
                        it.dismissed);
    };
    auto members = undoable(other);
    undoable(workspace_).swap(members);
}

void OpenWorkspace::takeWorkspace(Workspace workspace, OpenLogPtr log, WorkspaceFile saved) {
    workspace_ = std::move(workspace);
    saved_ = std::move(saved);
    log_ = std::move(log);
    run_ = nullptr;
    translations_.clear();
}

void OpenWorkspace::takeLog(OpenLogPtr log) {
    rememberActivities();
    if (log_)
        replaceLog(workspace_, log->source.path);
    translations_.clear();
    log_ = std::move(log);
    run_ = nullptr;
    workspace_.log = log_->source;
}

void OpenWorkspace::rememberActivities() {
    if (log_)
        core::rememberActivities(workspace_, *log_->events);
}

std::string OpenWorkspace::formulaOf(const Rule& rule) const {
    if (rule.kind != RuleKind::Constraint || !log())
        return rule.text;
    const auto [known, isNew] = translations_.try_emplace(rule.text, rule.text);
    try {
        if (isNew)
            known->second =
                translate(rule, *(log_ ? log_ : run_)->events, RareValues::Ignore).formula;
    } catch (const Failure&) {
        // The editor shows the constraint itself, and its result says what is wrong.
    }
    return known->second;
}

bool OpenWorkspace::editorShows(const Rule& rule) const {
    return rule.text == workspace_.formula || formulaOf(rule) == workspace_.formula;
}

Rule OpenWorkspace::editorRule() const {
    const std::optional<std::size_t> index = findRule(formulaRule());
    const Rule* origin = index ? &rules()[*index] : nullptr;
    return origin != nullptr && editorShows(*origin) ? *origin
                                                     : ruleOfDraft(workspace_.formula, origin);
}

const Rule* OpenWorkspace::firstEditorRule() const {
    if (const Rule* named = findBy(rules(), &Rule::id, formulaRule()))
        return named;
    // Version 1 of the file does not name the editor's rule.
    const auto shown = std::ranges::find_if(rules(), [&](const Rule& rule) {
        return workspace_.formula.empty() || formulaOf(rule) == workspace_.formula;
    });
    return shown == rules().end() ? nullptr : &*shown;
}

bool OpenWorkspace::hasDraft() const {
    return !trimmed(workspace_.formula).empty() &&
           std::ranges::none_of(rules(), std::bind_front(&OpenWorkspace::editorShows, this));
}

bool OpenWorkspace::editChangesKind() const {
    const std::optional<std::size_t> index = findRule(formulaRule());
    return index && editorRule().kind != rules()[*index].kind;
}

std::optional<std::size_t> OpenWorkspace::editedRule() const {
    return hasDraft() ? findRule(formulaRule()) : std::nullopt;
}

std::set<RuleKey> OpenWorkspace::ruleKeys() const {
    std::set<RuleKey> keys;
    for (const Rule& rule : rules())
        keys.insert(keyOf(rule));
    return keys;
}

std::optional<std::size_t> OpenWorkspace::findRule(const RuleId& id) const {
    const auto found = std::ranges::find(rules(), id, &Rule::id);
    return found == rules().end() ? std::nullopt
                                  : std::optional<std::size_t>(found - rules().begin());
}

void OpenWorkspace::addRule(Rule rule) {
    rule.id = newRuleId();
    edit("Add Rule", [&](Workspace& content) { content.rules.push_back(std::move(rule)); });
}

void OpenWorkspace::changeRule(std::size_t index, Rule rule) {
    edit(rule.text == rules()[index].text && rule.name != rules()[index].name ? "Rename Rule"
                                                                              : "Update Rule",
         [&](Workspace& content) { content.rules[index] = std::move(rule); });
}

void OpenWorkspace::updateRule() {
    if (const std::optional<std::size_t> index = findRule(formulaRule())) {
        const Rule edited = editorRule();
        changeRule(*index, edited.kind == RuleKind::Sentence
                               ? withSentence(rules()[*index], edited.text, events())
                               : withText(rules()[*index], edited.kind, edited.text, events()));
    }
}

void OpenWorkspace::typeIntoRule(std::size_t index, Rule rule) {
    edit(
        "Edit Rule", [&](Workspace& content) { content.rules[index] = std::move(rule); },
        rules()[index].id);
}

void OpenWorkspace::removeRule(std::size_t index) {
    edit("Delete Rule",
         [&](Workspace& content) { content.rules.erase(iteratorAt(content.rules, index)); });
}

void OpenWorkspace::moveRule(std::size_t from, std::size_t to) {
    edit("Move Rule", [&](Workspace& content) {
        content.rules.erase(iteratorAt(content.rules, from));
        content.rules.insert(iteratorAt(content.rules, to), rules()[from]);
    });
}

void OpenWorkspace::setMacro(const std::string& oldName, MacroDefinition macro) {
    edit("Define Macro", [&](Workspace& content) {
        findOrAppend(content.macros, &MacroDefinition::name, oldName) = std::move(macro);
    });
}

void OpenWorkspace::removeMacro(std::size_t index) {
    edit("Delete Macro",
         [&](Workspace& content) { content.macros.erase(iteratorAt(content.macros, index)); });
}

void OpenWorkspace::setPropositionFile(const PropositionFile& file) {
    edit("Load Propositions", [&](Workspace& content) {
        findOrAppend(content.propositions, &PropositionFile::module, file.module) = file;
    });
}

void OpenWorkspace::removePropositionFile(const std::string& module) {
    edit("Remove Propositions", [&](Workspace& content) {
        std::erase_if(content.propositions,
                      [&](const auto& file) { return file.module == module; });
    });
}

void OpenWorkspace::setModel(std::string path) {
    edit(path.empty() ? "Remove the Model" : "Open the Model",
         [&](Workspace& content) { content.model = std::move(path); });
}

void OpenWorkspace::setShownColumns(std::vector<std::string> names) {
    edit("Choose the Report's Columns",
         [&](Workspace& content) { content.shownColumns = std::move(names); });
}

void OpenWorkspace::declareActivity(const std::string& name) {
    edit("Accept the Activity", [&](Workspace& content) { content.activities.add({name}); });
}

void OpenWorkspace::setClosingActivities(std::vector<std::string> names) {
    edit("Choose the Closing Activities",
         [&](Workspace& content) { content.activities.closing = std::move(names); });
}

void OpenWorkspace::setCalendar(CalendarSettings calendar) {
    edit("Change the Calendar",
         [&](Workspace& content) { content.calendar = std::move(calendar); });
}

void OpenWorkspace::setAmountColumn(std::string name) {
    edit("Choose the Amounts", [&](Workspace& content) { content.amountColumn = std::move(name); });
}

void OpenWorkspace::setDismissed(std::vector<std::string> sentences) {
    edit(sentences.empty() ? "Restore the Suggestions" : "Dismiss a Suggestion",
         [&](Workspace& content) { content.dismissed = std::move(sentences); });
}

std::vector<Rule> OpenWorkspace::newAmong(std::vector<Rule> candidates) const {
    std::erase_if(candidates,
                  [known = ruleKeys()](const Rule& rule) { return known.contains(keyOf(rule)); });
    for (Rule& rule : candidates)
        rule.id = newRuleId();
    return candidates;
}

std::size_t OpenWorkspace::takeScript(const std::string& fileName, const ScriptImport& script) {
    const std::vector<Rule> added = newAmong(script.rules);
    edit("Load " + fileName, [&](Workspace& content) {
        content.rules.insert(content.rules.end(), added.begin(), added.end());
        for (const MacroDefinition& macro : script.macros)
            findOrAppend(content.macros, &MacroDefinition::name, macro.name) = macro;
        content.scope = script.scope.value_or(content.scope);
        content.activities.add(script.activities);
    });
    return added.size();
}

LogSource OpenWorkspace::takeRulesFile(const std::string& fileName, RulesFile file,
                                       bool mayDiffer) {
    file.rules = newAmong(std::move(file.rules));
    nameShortly(file.rules);
    LogSource source;
    edit("Load " + fileName, [&](Workspace& content) {
        addRulesFile(content, std::move(file), mayDiffer);
        source = std::exchange(content.log, workspace_.log);
    });
    return source;
}

void OpenWorkspace::edit(const std::string& description,
                         const std::function<void(Workspace&)>& change, const RuleId& typedInto) {
    Workspace content = workspace_;
    change(content);
    if (content != workspace_)
        commit(description, std::move(content), typedInto);
}

} // namespace dltl::core
