// Constraints as rules that can be listed, saved and checked like any other.
#pragma once

#include "base/diagnostic.h"
#include "session/workspace.h"

namespace dltl::core {

class EventLog;

inline constexpr std::string_view declareSuffix = ".decl";

struct DeclaredRule {
    Rule rule; ///< Named by its line, and described by its sentence.
    std::vector<std::string> warnings;
};

/// All of a .decl file, in its order, or a Failure with the line at fault.
std::vector<DeclaredRule> readDeclaredRules(const std::string& path, const EventLog& log);

/// Whether its name is a template's sentence or a constraint, and so says what it checks.
bool isNamedByItsMeaning(const Rule& rule);

/// The rule after an edit. A name that says what it checks says so anew. `log` may be null.
Rule withFormula(const Rule& rule, const std::string& formula, const EventLog* log);

} // namespace dltl::core
