#include "rules/rule.h"

#include "base/input_file.h"
#include "base/text.h"
#include "rules/constraint_text.h"
#include "rules/sentence/mending.h"
#include "rules/sentence/parser.h"
#include "rules/sentence/recognition.h"
#include "rules/sentence/translation.h"
#include "rules/templates.h"

#include <QUuid>

#include <set>

namespace dltl::core {
namespace {

RuleId idMadeOf(std::string_view seed) {
    constexpr std::size_t digits = 16;
    return 'r' + digestOf(seed).substr(0, digits);
}

} // namespace

RuleId newRuleId() {
    return idMadeOf(QUuid::createUuid().toString().toStdString());
}

void completeIds(std::vector<Rule>& rules) {
    std::set<RuleId> taken;
    for (const Rule& rule : rules)
        if (!rule.id.empty() && !taken.insert(rule.id).second)
            throw Failure(concat("two rules have the id ", cited(rule.id),
                                 "; leave it out of one, which then gets its own"));
    std::map<std::string, std::size_t> namesakes;
    for (Rule& rule : rules) {
        for (bool isSettled = !rule.id.empty(); !isSettled;) {
            rule.id = idMadeOf(concat(namesakes[rule.name]++, ' ', rule.name));
            isSettled = taken.insert(rule.id).second;
        }
    }
}

bool isNamedByItsMeaning(const Rule& rule) {
    return (rule.kind == RuleKind::Constraint || !rule.description.empty()) &&
           (rule.name == rule.description || startsWithTemplate(rule.name));
}

Translation translate(const Rule& rule, const EventLog& log, RareValues rareValues,
                      const RuleContext& context) {
    if (rule.kind == RuleKind::Formula)
        return {rule.text};
    if (rule.kind == RuleKind::Sentence)
        return translate(parseSentence(rule.text, &log), rule.text, log, context);
    return translate(parseConstraint(rule.text, log), log, rareValues);
}

Rule ruleTyped(std::string_view text) {
    if (!looksLikeSentence(text))
        return {"", std::string(text)};
    const auto [name, sentence] = splitName(text);
    // In `for each Vendor: no ...`, a name would silently take the place of the scope.
    if (!name.empty() &&
        attemptSentence(concat(name, ", every event has time is present"), nullptr).sentence)
        return {"", concat(name, ", ", sentence), RuleKind::Sentence};
    return {std::string(name), std::string(sentence), RuleKind::Sentence};
}

} // namespace dltl::core
