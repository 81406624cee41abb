// A file that brings rules or macros, of whichever kind, read without running any of it.
#pragma once

#include "console/script.h"
#include "rules/rules_file.h"

namespace dltl::core {

struct RuleSource {
    std::vector<Statement> statements;  ///< None for a Declare model.
    ScriptImport found;                 ///< Its macros are only those that are new or changed.
    std::optional<RulesFile> rulesFile; ///< In place of those.
};

/// `macros` are the workspace's. Throws a Failure.
RuleSource readRuleSource(const std::string& path, const std::vector<MacroDefinition>& macros,
                          const EventLog& log, Job& job);

/// "a.txt brought 2 new rules and 1 new or changed macro.", with what else the user must know.
std::string describeImport(const RuleSource& source, const std::string& name, std::size_t newRules);
std::string describeImport(const RulesFile& file, const std::string& name, std::size_t newRules);

} // namespace dltl::core
