// A formula or init file, read as rules and macros without running any of it.
#pragma once

#include "console/statement.h"
#include "rules/macros.h"
#include "rules/rule.h"

namespace dltl::core {

/// Up to any `_BYE`. The file is taken as multi-line if its statements end with `$`.
std::vector<Statement> readScript(const std::string& path);
std::vector<Statement> readScript(std::istream& input, const std::string& path);

/// Tells what each statement of a script states, and runs none of them.
class ScriptWalker {
public:
    explicit ScriptWalker(const EventLog& log) : log_(log) {}
    virtual ~ScriptWalker() = default;

    /// Throws a Failure if the statement is malformed.
    void add(const Statement& statement);

protected:
    /// A sentence, a formula or a constraint. Its name is `title_`, which may be empty.
    virtual void addRule(Rule rule, const Statement& statement) = 0;
    virtual void define(const MacroDefinition& definition) = 0;
    /// An `@` line, or any other command.
    virtual void addOther(const Statement& statement) = 0;

    const EventLog& log_;
    std::string title_; ///< From the last comment, for the next rule.

private:
    void addTyped(const Statement& statement);
};

struct ScriptImport {
    /// Named by the comment or `@echo` before them, or else by their text.
    std::vector<Rule> rules;
    std::vector<MacroDefinition> macros; ///< The earlier ones, with those of the script.
    std::optional<std::string> scope;    ///< That of all its formulas, if it sets one.
    std::vector<std::string> activities; ///< Those that it declares.
    std::vector<Diagnostic> warnings;
    /// The statements that would run programs, load Python or write files.
    std::vector<std::string> actions;
};

/// A formula whose macro the script defines again later becomes one rule for each of its
/// expansions, so that it keeps its meaning. Throws a Failure for a malformed macro or
/// constraint, for formulas in different scopes, and for a file in which nothing is a formula or a
/// command.
ScriptImport importScript(const std::vector<Statement>& script,
                          const std::vector<MacroDefinition>& macros, const EventLog& log,
                          const Job& job);

/// The same for a .decl file, which has only rules.
ScriptImport importDeclareFile(const std::string& path, const std::vector<MacroDefinition>& macros,
                               const EventLog& log);

} // namespace dltl::core
