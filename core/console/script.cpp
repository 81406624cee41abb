#include "console/script.h"

#include "base/input_file.h"
#include "base/limits.h"
#include "base/text.h"
#include "console/commands.h"
#include "formula/parser.h"
#include "rules/constraint_text.h"
#include "rules/declare_file.h"
#include "rules/expansion.h"
#include "rules/macro_definitions.h"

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

class ScriptImporter {
public:
    ScriptImporter(const std::vector<MacroDefinition>& macros, const EventLog& log, const Job& job)
        : log_(log), job_(job), table_(macroTableOf(macros, log.atoms())) {}

    void add(const Statement& statement) {
        const std::string& text = statement.text();
        const auto [word, rest] = splitFirstWord(text);
        switch (kindOfStatement(text)) {
        case StatementKind::Nothing:
            title_ = titleIn(text);
            return;
        case StatementKind::Shell:
            found_.actions.push_back(text);
            if (word == "@echo")
                title_ = titleIn(rest);
            return;
        case StatementKind::Command:
            isScript_ = true;
            return addCommand(commandNamed(word), rest, statement);
        case StatementKind::Formula:
            isScript_ = isScript_ || parses(text);
            addRule({text, text});
        }
    }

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

    void addRule(Rule rule) {
        if (!found_.rules.empty() && found_.scope.value_or("") != scope_.value_or(""))
            throw Failure("this formula has another scope than those before it, but the rules of a "
                          "workspace share one; run the file with dltl-mc, or split it");
        found_.scope = scope_;
        if (!title_.empty())
            rule.name = std::exchange(title_, {});
        found_.rules.push_back(std::move(rule));
    }

    void addConstraint(std::string_view text, const Statement& statement) {
        const Constraint constraint = parseOpenConstraint(text, log_);
        if (constraint.isOpen())
            return; // Like `_WHO`, it asks a question and states no rule.
        const Translation translation = translate(constraint, log_);
        for (const std::string& message : translation.warnings)
            found_.warnings.push_back(statement.locate(warning(message), {}));
        addRule({std::string(text), std::string(text), RuleKind::Constraint});
    }

    void addCommand(const Command& command, std::string_view arguments,
                    const Statement& statement) {
        if (const std::optional<MacroDefinition> definition = macroDefinedBy(command, arguments))
            define(*definition);
        else if (command.id == CommandId::Scope)
            scope_ = arguments.empty() ? "" : expandScope(arguments, table_, job_);
        else if (command.id == CommandId::Rule)
            addConstraint(arguments, statement);
        else if (command.id == CommandId::Load || command.id == CommandId::Write ||
                 command.id == CommandId::WriteLengths || command.id == CommandId::Export)
            found_.actions.push_back(statement.text());
    }

    void define(const MacroDefinition& definition) {
        MacroTable later = table_;
        later.define(makeMacro(definition, log_.atoms()));
        std::vector<Rule> rules;
        for (Rule& rule : found_.rules) {
            const bool hasMacros =
                rule.kind == RuleKind::Formula && table_.firstToExpand(rule.text) != nullptr;
            const std::vector<Expansion> before =
                table_.expansions(hasMacros ? rule.text : "", job_);
            if (!hasMacros || before == later.expansions(rule.text, job_)) {
                rules.push_back(std::move(rule));
                continue;
            }
            for (const Expansion& each : before)
                rules.push_back({concat(rule.name, " (", table_.describe(each), ')'), each.text});
        }
        found_.rules = std::move(rules);
        table_ = std::move(later);
    }

    const EventLog& log_;
    const Job& job_;
    MacroTable table_;
    ScriptImport found_;
    std::string title_;
    std::optional<std::string> scope_;
    bool isScript_ = false;
};

} // namespace

std::string titleIn(std::string_view text) {
    text = unquoted(trimmed(text.substr(std::min(text.find_first_not_of(';'), text.size()))));
    return std::string(trimmed(text.substr(0, text.find_last_not_of(":.") + 1)));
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
    script.erase(std::find_if(script.begin(), script.end(),
                              [](const Statement& statement) {
                                  return commandIn(statement.text()) == CommandId::Bye;
                              }),
                 script.end());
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
    ScriptImport found{readDeclareFile(path, log), macros};
    for (const Rule& rule : found.rules)
        for (const std::string& message : translate(rule, log).warnings)
            found.warnings.push_back(warning(concat("in ", rule.name, ", ", message)));
    return found;
}

} // namespace dltl::core
