#include "console/rule_sources.h"

#include "base/text.h"
#include "report/messages.h"
#include "workspace/file_kinds.h"

namespace dltl::core {

RuleSource readRuleSource(const std::string& path, const std::vector<MacroDefinition>& macros,
                          const EventLog& log, Job& job) {
    RuleSource source;
    if (const FileKind kind = kindOfFile(path, job); kind == FileKind::Rules) {
        source.rulesFile = readRulesFile(path, job);
    } else if (kind == FileKind::Declare) {
        source.found = importDeclareFile(path, macros, log);
    } else {
        source.statements = readScript(path);
        source.found = importScript(source.statements, macros, log, job);
    }
    // The user may edit the others meanwhile.
    std::erase_if(source.found.macros, [&](const MacroDefinition& macro) {
        return std::ranges::count(macros, macro) > 0;
    });
    return source;
}

std::string describeImport(const RuleSource& source, const std::string& name,
                           std::size_t newRules) {
    const ScriptImport& found = source.found;
    std::string text = concat(name, " brought ", counted(newRules, "new rule"));
    if (!found.macros.empty() || !source.statements.empty())
        appendAll(text, " and ", counted(found.macros.size(), "new or changed macro"));
    text += found.scope ? ". It set the scope." : ".";
    if (!found.warnings.empty())
        appendAll(text, ' ', asSentence(found.warnings.front()));
    if (found.warnings.size() > 1)
        appendAll(text, " (", counted(found.warnings.size() - 1, "more warning"), ')');
    if (!found.actions.empty())
        text += " Its lines below would run programs or Python, or write files, and were not run.";
    return text;
}

std::string describeImport(const RulesFile& file, const std::string& name, std::size_t newRules) {
    return concat(name, " brought ", counted(newRules, "new rule"),
                  file.settings == RuleSettings() ? "."
                                                  : ", and settings that the Data page shows.");
}

} // namespace dltl::core
