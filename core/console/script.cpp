#include "console/script.h"

#include "base/input_file.h"
#include "base/limits.h"
#include "base/line_blocks.h"
#include "base/text.h"
#include "console/commands.h"
#include "formula/parser.h"
#include "rules/constraint_text.h"
#include "rules/declare_file.h"
#include "rules/expansion.h"
#include "rules/macro_definitions.h"
#include "rules/sentence/parser.h"
#include "rules/settings.h"

#include <sstream>
#include <utility>

namespace dltl::core {
namespace {

/// Whether a statement ends with `$`, and no comment or command before the last line lacks one.
bool isMultiLine(const std::vector<std::string>& lines) {
    StatementSplitter splitter(true);
    bool hasTerminator = false;
    for (const std::string& line : lines) {
        const bool standsAlone =
            !trimmed(line).empty() && kindOfStatement(trimmed(line)) != StatementKind::Formula;
        const bool continues = splitter.isPending();
        const bool ends = splitter.addLine(line, {}).has_value();
        // A comment may speak of dollars.
        hasTerminator = hasTerminator || (ends && !trimmed(line).starts_with(';'));
        const bool mayStayOpen = trimmed(line).starts_with("_SET") || &line == &lines.back();
        if (standsAlone && (continues || (!ends && !mayStayOpen)))
            return false;
    }
    return hasTerminator;
}

std::string titleIn(std::string_view text) {
    text = unquoted(trimmed(text.substr(std::min(text.find_first_not_of(';'), text.size()))));
    return std::string(trimmed(text.substr(0, text.find_last_not_of(":.") + 1)));
}

class ScriptImporter : public ScriptWalker {
public:
    ScriptImporter(const std::vector<MacroDefinition>& macros, const EventLog& log, const Job& job)
        : ScriptWalker(log), job_(job), table_(macroTableOf(macros, log.atoms())) {}

    bool isScript() const { return isScript_ || (found_.rules.empty() && !found_.actions.empty()); }

    ScriptImport finish() {
        found_.macros = table_.definitions();
        if (found_.rules.empty())
            found_.scope = scope_;
        return std::move(found_);
    }

private:
    bool parses(const std::string& text) const {
        try {
            const std::vector<Expansion> expansions = table_.expansions(text, job_);
            return expansions.empty() || parseFormula(expansions.front().text).formula != nullptr;
        } catch (const Failure&) {
            return text.find(" ?") != std::string::npos; // Its macros may come in another file.
        }
    }

    void addRule(Rule rule, const Statement& statement) override {
        const bool isSentence = rule.kind == RuleKind::Sentence;
        isScript_ =
            isScript_ || rule.kind == RuleKind::Constraint ||
            (isSentence ? mayUseMacros(rule.text) || attemptSentence(rule.text, &log_).sentence
                        : parses(rule.text));
        for (const std::string& message :
             (isSentence ? Translation() : translate(rule, log_)).warnings)
            found_.warnings.push_back(statement.locate(warning(message), {}));
        if (!found_.rules.empty() && found_.scope.value_or("") != scope_.value_or(""))
            throw Failure("this formula has another scope than those before it, but the rules of a "
                          "workspace share one; run the file with dltl-mc, or split it");
        found_.scope = scope_;
        if (rule.name.empty())
            rule.name = rule.text;
        found_.rules.push_back(std::move(rule));
    }

    void addOther(const Statement& statement) override {
        const auto [word, rest] = splitFirstWord(statement.text());
        const std::optional<CommandId> command = commandIn(word);
        isScript_ = isScript_ || command;
        if (word == "@echo")
            title_ = titleIn(rest);
        if (command == CommandId::Scope)
            scope_ = rest.empty() ? "" : expandScope(rest, table_, job_);
        if (!command || command == CommandId::Load || command == CommandId::Write ||
            command == CommandId::WriteLengths || command == CommandId::Export)
            found_.actions.push_back(statement.text());
    }

    void define(const MacroDefinition& definition) override {
        isScript_ = true;
        MacroTable later = table_;
        later.define(makeMacro(definition, log_.atoms()));
        std::vector<Rule> rules;
        for (Rule& rule : found_.rules) {
            const bool hasMacros =
                rule.kind != RuleKind::Constraint && table_.firstToExpand(rule.text) != nullptr;
            const std::vector<Expansion> before = table_.expansions(
                hasMacros ? rule.text : "", job_, rule.kind == RuleKind::Sentence);
            if (!hasMacros ||
                before == later.expansions(rule.text, job_, rule.kind == RuleKind::Sentence)) {
                rules.push_back(std::move(rule));
                continue;
            }
            for (const Expansion& each : before)
                rules.push_back(
                    {concat(rule.name, " (", table_.describe(each), ')'), each.text, rule.kind});
        }
        found_.rules = std::move(rules);
        table_ = std::move(later);
    }

    const Job& job_;
    MacroTable table_;
    ScriptImport found_;
    std::optional<std::string> scope_;
    bool isScript_ = false;
};

} // namespace

void ScriptWalker::addTyped(const Statement& statement) {
    if (isSetting(statement.text()))
        throw Failure("a setting belongs in a .rules file");
    Rule rule = ruleTyped(statement.text());
    if (const std::string title = std::exchange(title_, {}); rule.name.empty())
        rule.name = title;
    addRule(std::move(rule), statement);
}

void ScriptWalker::add(const Statement& statement) {
    const std::string& text = statement.text();
    const auto [word, rest] = splitFirstWord(text);
    const StatementKind kind = kindOfStatement(text);
    if (statement.isTooLong())
        throw Failure(lineTooLongMessage());
    if (kind == StatementKind::Nothing)
        title_ = titleIn(text);
    else if (kind == StatementKind::Formula)
        addTyped(statement);
    else if (const auto definition = kind == StatementKind::Command
                                         ? macroDefinedBy(commandNamed(word), rest)
                                         : std::nullopt)
        define(*definition);
    // An open constraint asks a question, as `_WHO` does, and states no rule.
    else if (commandIn(word) == CommandId::Rule && !parseOpenConstraint(rest, log_).isOpen())
        addRule({std::exchange(title_, {}), std::string(rest), RuleKind::Constraint}, statement);
    else
        addOther(statement);
}

std::vector<Statement> readScript(const std::string& path) {
    std::istringstream input(readSmallFile(path, limits::workspaceBytes));
    return readScript(input, path);
}

std::vector<Statement> readScript(std::istream& input, const std::string& path) {
    LineReader reader(input);
    std::vector<std::string> lines;
    while (std::optional<std::string> line = reader.next()) {
        if (!isText(*line))
            throw Failure(std::string(notTextMessage), Place{path, lines.size() + 1});
        lines.push_back(std::move(*line));
    }
    StatementSplitter splitter(isMultiLine(lines));
    std::vector<Statement> script;
    for (std::size_t i = 0; i < lines.size(); ++i)
        if (std::optional<Statement> statement = splitter.addLine(lines[i], {path, i + 1}))
            script.push_back(std::move(*statement));
    if (splitter.isPending())
        script.push_back(splitter.takePending());
    const auto commandOf = [](const Statement& it) { return commandIn(it.text()); };
    script.erase(std::ranges::find(script, std::optional(CommandId::Bye), commandOf), script.end());
    return script;
}

ScriptImport importScript(const std::vector<Statement>& script,
                          const std::vector<MacroDefinition>& macros, const EventLog& log,
                          const Job& job) {
    ScriptImporter importer(macros, log, job);
    for (const Statement& statement : script) {
        job.throwIfCancelled();
        try {
            importer.add(statement);
        } catch (const Failure& failure) {
            throw Failure(statement.locate(failure.diagnostic(), {}));
        }
    }
    if (!importer.isScript())
        throw Failure("this file holds no formulas or macros, and is not a log or a workspace");
    return importer.finish();
}

ScriptImport importDeclareFile(const std::string& path, const std::vector<MacroDefinition>& macros,
                               const EventLog& log) {
    DeclareModel model = readDeclareFile(path, log);
    ScriptImport found{.rules = std::move(model.rules),
                       .macros = macros,
                       .activities = std::move(model.activities)};
    for (const Rule& rule : found.rules)
        for (const std::string& message : translate(rule, log).warnings)
            found.warnings.push_back(warning(concat("in ", rule.name, ", ", message)));
    return found;
}

} // namespace dltl::core
