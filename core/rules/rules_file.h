// A .rules file: settings, macros and a rule on each line. docs/sentences.md has the format.
#pragma once

#include "base/diagnostic.h"
#include "rules/macros.h"
#include "rules/rule.h"
#include "rules/settings.h"

namespace dltl::core {

/// By its name. Notepad adds a .txt.
bool isRulesFile(std::string_view path);

/// A sentence, a constraint or a formula, with any name before it. Throws a Failure if it is none.
Rule ruleOnLine(std::string_view line);

struct RulesFile {
    RuleSettings settings;
    std::vector<MacroDefinition> macros;
    /// In the order of the file. One without a name of its own is named by its text.
    std::vector<Rule> rules;
    std::vector<std::size_t> lines; ///< Of each rule.
};

/// Throws a Failure, with its line, for a faulty setting or macro, and for a line that is no rule.
/// What is wrong with a rule shows when it is checked.
RulesFile readRulesFile(const std::string& path, Job& job);

/// The text of a file that reads back as these rules and settings. A name that would not is made
/// to. Throws a Failure for a rule that no line can hold.
std::string rulesFileText(const RulesFile& file);

} // namespace dltl::core
