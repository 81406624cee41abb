#include "state/document.h"

#include "base/text.h"
#include "engine/checker.h"
#include "log/import/load.h"
#include "session/declared_rules.h"
#include "widgets/text.h"

#include <QDir>

#include <set>

namespace dltl::ui {
namespace {

template <typename Item>
auto iteratorAt(std::vector<Item>& items, std::size_t index) {
    return items.begin() + static_cast<std::ptrdiff_t>(index);
}

template <typename Item>
void moveItem(std::vector<Item>& items, std::size_t from, std::size_t to) {
    Item item = std::move(items[from]);
    items.erase(iteratorAt(items, from));
    items.insert(iteratorAt(items, to), std::move(item));
}

} // namespace

class Document::Edit : public QUndoCommand {
public:
    Edit(const QString& description, Document& document, Content other)
        : QUndoCommand(description), document_(document), other_(std::move(other)) {}

    void redo() override { document_.swapContent(other_); }
    void undo() override { document_.swapContent(other_); }

private:
    Document& document_;
    Content other_;
};

QString Document::proposedPath(const QString& ending) const {
    const QFileInfo file(path_.isEmpty() ? qt(core::splitLogFileName(workspace_.log.path).stem)
                                         : path_.chopped(qt(core::workspaceSuffix).size()));
    const bool isUsable = !file.fileName().isEmpty() && QFileInfo(file.path()).isWritable();
    return (isUsable ? file.path() : QDir::homePath()) + '/' +
           (file.fileName().isEmpty() ? "rules" : file.fileName()) + ending;
}

bool Document::isModified() const {
    return workspace_.rules != saved_.rules || workspace_.macros != saved_.macros ||
           workspace_.propositions != saved_.propositions || workspace_.scope != saved_.scope ||
           editedRule() ||
           (!path_.isEmpty() && (workspace_.log != saved_.log || workspace_.graph != saved_.graph ||
                                 workspace_.model != saved_.model));
}

std::shared_ptr<core::Checker> Document::makeChecker() const {
    // Several lanes have a cache each.
    constexpr core::EngineOptions options{.cacheBytes = std::size_t{64} << 20};
    return log() ? std::make_shared<core::Checker>(log()->events, options) : nullptr;
}

void Document::replace(core::Workspace workspace, OpenLogPtr log, QString path,
                       core::Workspace saved) {
    undoStack_.clear();
    workspace_ = std::move(workspace);
    saved_ = std::move(saved);
    log_ = std::move(log);
    run_ = nullptr;
    path_ = std::move(path);
    ruleIds_.resize(rules().size());
    for (RuleId& id : ruleIds_)
        id = nextRuleId_++;
    emit replaced();
    emit logChanged();
    emit macrosChanged();
    emit rulesChanged();
    emit modelChanged();
    emit changed();
}

void Document::markSaved(QString path, core::Workspace saved) {
    path_ = std::move(path);
    saved_ = std::move(saved);
    emit changed();
}

void Document::setLog(OpenLogPtr log) {
    if (log_ && log_->source.path != log->source.path)
        workspace_.graph.graphs.clear();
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

void Document::setFormula(std::string formula, std::optional<RuleId> rule) {
    workspace_.formula = std::move(formula);
    formulaRule_ = rule;
    emit changed();
}

bool Document::hasDraft() const {
    return !core::trimmed(workspace_.formula).empty() &&
           std::none_of(rules().begin(), rules().end(),
                        [&](const core::Rule& rule) { return rule.formula == workspace_.formula; });
}

std::optional<std::size_t> Document::editedRule() const {
    return hasDraft() ? findRule(formulaRule_) : std::nullopt;
}

std::optional<std::size_t> Document::findRule(std::optional<RuleId> id) const {
    const auto found = std::find(ruleIds_.begin(), ruleIds_.end(), id);
    return found == ruleIds_.end() ? std::nullopt
                                   : std::optional<std::size_t>(found - ruleIds_.begin());
}

RuleId Document::addRule(core::Rule rule) {
    const RuleId id = nextRuleId_++;
    edit("Add Rule", [&](Content& content) {
        content.rules.push_back(std::move(rule));
        content.ruleIds.push_back(id);
    });
    return id;
}

void Document::changeRule(std::size_t index, core::Rule rule) {
    edit(rule.formula != rules()[index].formula ? "Update Rule" : "Rename Rule",
         [&](Content& content) { content.rules[index] = std::move(rule); });
}

void Document::updateRule() {
    if (const std::optional<std::size_t> index = findRule(formulaRule_))
        changeRule(*index, core::withFormula(rules()[*index], workspace_.formula,
                                             log() ? log()->events.get() : nullptr));
}

void Document::removeRule(std::size_t index) {
    edit("Delete Rule", [&](Content& content) {
        content.rules.erase(iteratorAt(content.rules, index));
        content.ruleIds.erase(iteratorAt(content.ruleIds, index));
    });
}

void Document::moveRule(std::size_t from, std::size_t to) {
    edit("Move Rule", [&](Content& content) {
        moveItem(content.rules, from, to);
        moveItem(content.ruleIds, from, to);
    });
}

void Document::setMacro(const std::string& oldName, core::MacroDefinition macro) {
    edit("Define Macro", [&](Content& content) {
        const auto old = std::find_if(content.macros.begin(), content.macros.end(),
                                      [&](const auto& known) { return known.name == oldName; });
        (old == content.macros.end() ? content.macros.emplace_back() : *old) = std::move(macro);
    });
}

void Document::removeMacro(std::size_t index) {
    edit("Delete Macro",
         [&](Content& content) { content.macros.erase(iteratorAt(content.macros, index)); });
}

void Document::setPropositionFile(core::PropositionFile file) {
    edit("Load Propositions", [&](Content& content) {
        const auto old =
            std::find_if(content.propositions.begin(), content.propositions.end(),
                         [&](const auto& known) { return known.module == file.module; });
        (old == content.propositions.end() ? content.propositions.emplace_back() : *old) =
            std::move(file);
    });
}

void Document::removePropositionFile(const std::string& module) {
    edit("Remove Propositions", [&](Content& content) {
        std::erase_if(content.propositions,
                      [&](const auto& file) { return file.module == module; });
    });
}

void Document::setScope(std::string_view scope) {
    leaveRun();
    edit("Change the Scope", [&](Content& content) { content.scope = core::trimmed(scope); });
}

void Document::setModel(std::string path) {
    edit(path.empty() ? "Remove the Model" : "Open the Model",
         [&](Content& content) { content.model = std::move(path); });
}

std::size_t Document::import(const QString& fileName, const std::vector<core::Rule>& rules,
                             std::vector<core::MacroDefinition> macros,
                             const std::optional<std::string>& scope) {
    const std::size_t countBefore = ruleIds_.size();
    edit("Load " + fileName, [&](Content& content) {
        std::set<std::string> known;
        for (const core::Rule& rule : content.rules)
            known.insert(rule.formula);
        for (const core::Rule& rule : rules) {
            if (!known.contains(rule.formula)) {
                content.rules.push_back(rule);
                content.ruleIds.push_back(nextRuleId_++);
            }
        }
        content.macros = std::move(macros);
        content.scope = scope.value_or(content.scope);
    });
    return ruleIds_.size() - countBefore;
}

void Document::edit(const QString& description, const std::function<void(Content&)>& change) {
    const Content before{rules(),          ruleIds_,        macros(), workspace_.propositions,
                         workspace_.scope, workspace_.model};
    Content content = before;
    change(content);
    if (content != before)
        undoStack_.push(new Edit(description, *this, std::move(content)));
}

void Document::swapContent(Content& other) {
    std::swap(workspace_.rules, other.rules);
    std::swap(ruleIds_, other.ruleIds);
    std::swap(workspace_.macros, other.macros);
    std::swap(workspace_.propositions, other.propositions);
    std::swap(workspace_.scope, other.scope);
    std::swap(workspace_.model, other.model);
    if (other.model != workspace_.model)
        emit modelChanged();
    if (other.scope != workspace_.scope)
        emit scopeChanged();
    if (other.propositions != workspace_.propositions)
        emit propositionsChanged();
    if (other.macros != macros())
        emit macrosChanged();
    if (other.rules != rules() || other.ruleIds != ruleIds_)
        emit rulesChanged();
    emit changed();
}

} // namespace dltl::ui
