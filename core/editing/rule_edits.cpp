#include "editing/rule_edits.h"

#include "report/report.h"

namespace dltl::core {

Rule withText(Rule rule, RuleKind kind, const std::string& text, const EventLog* log) {
    if (kind == rule.kind && text == rule.text)
        return rule;
    const bool needsName = isNamedByItsMeaning(rule);
    rule.kind = kind;
    rule.text = text;
    rule.description.clear();
    if (!needsName)
        return rule;
    try {
        rule.description = log != nullptr
                               ? meaningOf(translate(rule, *log, RareValues::Ignore), *log, nullptr)
                               : text;
    } catch (const Failure&) {
        rule.description = text; // It has macros, or is malformed.
    }
    rule.name = rule.description;
    return rule;
}

} // namespace dltl::core
