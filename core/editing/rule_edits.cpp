#include "editing/rule_edits.h"

#include "base/qt_text.h"
#include "base/text.h"
#include "report/report.h"
#include "rules/constraint_text.h"
#include "rules/expansion.h"
#include "rules/sentence/parser.h"
#include "rules/sentence/printer.h"
#include "rules/sentence/recognition.h"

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

std::string shortNameOf(const std::string& sentence, const EventLog* log) {
    const std::optional<Sentence> tree = attemptSentence(sentence, log).sentence;
    if (!tree)
        return "Unfinished rule";
    const Claim& claim = tree->claims[0];
    const QString words = qt(printSentence(*tree)).remove('"');
    std::string whole = (words.left(1).toUpper() + words.mid(1)).toStdString();
    // A short name must not leave out what tells two rules apart.
    if (tree->claims.size() > 1 || !tree->scope.empty() || !claim.seeksPartner() ||
        claim.demand == Claim::Demand::AccompaniedBy || claim.timing.least || claim.second ||
        claim.isOwn || !claim.trigger->condition.empty())
        return whole;
    const std::string trigger = activitiesInWords(*claim.trigger);
    const std::string partner = activitiesInWords(*claim.other);
    const bool looksAhead = claim.demand == Claim::Demand::FollowedBy;
    const std::vector<Clause>& condition = claim.other->condition;
    const bool isBan = claim.forbids && claim.timing.empty() && !claim.isDirect;
    if (isBan && trigger == partner && condition.empty())
        return tree->group ? concat("No duplicate ", tree->group->text, " in ", trigger)
                           : "No duplicate " + trigger;
    if (isBan && !tree->group && !condition.empty() && condition[0].kind == Clause::Kind::Same &&
        condition[0].parts[0].text == "resource")
        return concat("Four eyes on ", looksAhead ? trigger : partner, " and ",
                      looksAhead ? partner : trigger);
    if (tree->group || !condition.empty())
        return whole;
    return concat(claim.forbids ? "No " : "", partner, claim.isDirect ? " right" : "",
                  claim.timing.most ? concat(" within ", spanText(*claim.timing.most),
                                             looksAhead ? " of " : " before ")
                  : looksAhead      ? " after "
                                    : " before ",
                  trigger);
}

void nameShortly(std::vector<Rule>& rules) {
    for (Rule& rule : rules) {
        const std::optional<Sentence> tree = rule.kind == RuleKind::Sentence
                                                 ? attemptSentence(rule.text, nullptr).sentence
                                                 : std::nullopt;
        if (const std::string name =
                tree && rule.name == printSentence(*tree) ? shortNameOf(rule.text, nullptr) : "";
            !name.empty() && std::ranges::count(rules, name, &Rule::name) == 0)
            rule.name = name;
    }
}

Rule withSentence(Rule rule, std::string_view typed, const EventLog* log) {
    const bool needsName = rule.name.empty() || rule.name == rule.text ||
                           isNamedByItsMeaning(rule) || rule.name == shortNameOf(rule.text, log);
    const Rule named = ruleTyped(typed);
    rule.kind = RuleKind::Sentence;
    rule.text = named.name.empty() ? typed : named.text;
    rule.description.clear();
    rule.name = !named.name.empty() ? named.name
                : needsName         ? shortNameOf(rule.text, log)
                                    : rule.name;
    return rule;
}

Rule ruleOfDraft(const std::string& text, const Rule* origin) {
    if (looksLikeSentence(text)) {
        Rule sentence = ruleTyped(onOneLine(text));
        sentence.name = sentence.name.empty() ? sentence.text : sentence.name;
        return sentence;
    }
    const bool isConstraint =
        origin != nullptr && origin->kind == RuleKind::Constraint && looksLikeConstraint(text);
    return {onOneLine(text), text, isConstraint ? RuleKind::Constraint : RuleKind::Formula};
}

} // namespace dltl::core
