#include "editing/rule_edits.h"

#include "formula/parser.h"
#include "insight/phrases.h"

namespace dltl::core {
namespace {

std::string meaningOf(const Rule& rule, const EventLog& log) {
    try {
        return rule.kind == RuleKind::Constraint
                   ? translate(rule, log, RareValues::Ignore).description
                   : Phrases(DataWords(log, nullptr), false).rule(parseFormula(rule.text).formula);
    } catch (const Failure&) {
        return rule.text; // It has macros, or is malformed.
    }
}

} // namespace

Rule withText(Rule rule, RuleKind kind, const std::string& text, const EventLog* log) {
    if (kind == rule.kind && text == rule.text)
        return rule;
    const bool needsName = isNamedByItsMeaning(rule);
    rule.kind = kind;
    rule.text = text;
    rule.description.clear();
    if (needsName)
        rule.name = rule.description = log != nullptr ? meaningOf(rule, *log) : text;
    return rule;
}

} // namespace dltl::core
