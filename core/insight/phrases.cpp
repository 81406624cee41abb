#include "insight/phrases.h"

#include "base/text.h"
#include "formula/parser.h"
#include "formula/printer.h"
#include "formula/shapes.h"

namespace dltl::core {
namespace {

/// An atom, or a choice of atoms.
std::optional<std::string> namesIn(const Formula& formula) {
    if (formula.op == Op::Atom)
        return formula.text;
    std::vector<std::string> names;
    for (const FormulaPtr& operand : formula.operands)
        if (formula.op == Op::Or && operand->op == Op::Atom)
            names.push_back(operand->text);
    return !names.empty() && names.size() == formula.operands.size()
               ? std::optional(join(names, " or "))
               : std::nullopt;
}

std::vector<FormulaPtr> partsOf(const FormulaPtr& formula) {
    std::vector<FormulaPtr> parts;
    for (const FormulaPtr& conjunct : conjunctsOf(insideFreezes(formula)))
        std::ranges::move(conjunct->op == Op::Freeze ? partsOf(conjunct) : std::vector{conjunct},
                          std::back_inserter(parts));
    return parts;
}

/// For `e & X F (e & X F e)`: e, and 3.
std::pair<FormulaPtr, std::size_t> repetitionIn(const FormulaPtr& formula) {
    std::vector<FormulaPtr> parts = conjunctsOf(formula);
    const FormulaPtr last = parts.back();
    if (parts.size() < 2 || last->op != Op::Next || last->count > 1 ||
        last->operand().op != Op::Eventually)
        return {formula, 1};
    parts.pop_back();
    const auto [later, count] = repetitionIn(last->operand().operands[0]);
    if (printFormula(*later) != printFormula(*junction(Op::And, parts)))
        return {formula, 1};
    return {later, count + 1};
}

/// `X F g` is said as `F g` is, with "later".
bool isSearch(const Formula& formula, bool isBack) {
    return formula.op == (isBack ? Op::Once : Op::Eventually);
}

} // namespace

std::string Phrases::event(const FormulaPtr& formula) const {
    std::vector<std::string> names;
    std::vector<std::string> needs;
    std::vector<FormulaPtr> conditions;
    std::string place;
    for (const FormulaPtr& part : partsOf(formula)) {
        if (const std::optional<std::string> name = namesIn(*part))
            names.push_back(*name);
        else if (part->op == Op::LastEvent || part->op == Op::FirstEvent)
            place += part->op == Op::LastEvent ? " as the last event" : " as the first event";
        else if (part->op != Op::True)
            conditions.push_back(part);
    }
    for (const FormulaPtr& part : conditions)
        if (!isBrief_ || names.empty() || !isOfOneEvent(*part))
            needs.push_back(part->op == Op::Or && conditions.size() > 1
                                ? concat('(', need(part), ')')
                                : need(part));
    return concat(names.empty() ? "event" : join(names, " and "), needs.empty() ? "" : " with ",
                  join(needs, " and "), place);
}

std::string Phrases::anEvent(const FormulaPtr& formula) const {
    const std::string text = event(formula);
    return text.starts_with("event") ? "an " + text : text;
}

std::string Phrases::need(const FormulaPtr& whole) const {
    const FormulaPtr formula = insideFreezes(whole);
    const auto one = [&](std::size_t operand) { return anEvent(formula->operands[operand]); };
    switch (formula->op) {
    case Op::Atom:
        return formula->text;
    case Op::Data:
        return data_.condition(*formula);
    case Op::LastEvent:
        return "nothing after it";
    case Op::FirstEvent:
        return "nothing before it";
    case Op::Not:
        return needOfNot(insideFreezes(formula->operands[0]));
    case Op::And:
    case Op::Or: {
        std::vector<std::string> parts;
        for (const FormulaPtr& operand : formula->operands)
            parts.push_back(insideFreezes(operand)->operands.size() > 1
                                ? concat('(', need(operand), ')')
                                : need(operand) +
                                      (isBrief_ && isSearch(*operand, false) ? " after it" : ""));
        return join(parts, formula->op == Op::And ? " and " : " or ");
    }
    case Op::Per:
        return concat(need(formula->operands[0]), ", among the events with its ", formula->text);
    case Op::Implies:
        return concat(need(formula->operands[1]), ", given ", need(formula->operands[0]));
    case Op::Next:
    case Op::Previous:
    case Op::WeakNext:
    case Op::WeakPrevious:
        return needOfStep(*formula);
    case Op::Eventually:
        return one(0) + (isBrief_ ? "" : ", then or later");
    case Op::Once:
        return one(0) + " before it";
    case Op::Always:
        return needOfAlways(*formula, " from then on");
    case Op::Historically:
        return needOfAlways(*formula, " up to then");
    case Op::NextRun:
    case Op::PreviousRun:
        return concat(one(0), ' ', formula->count, " times in a row",
                      formula->op == Op::NextRun ? "" : " up to it");
    case Op::Until:
    case Op::WeakUntil:
    case Op::Since: {
        const FormulaPtr meanwhile = insideFreezes(formula->operands[0]);
        return concat(one(1), formula->op == Op::Since ? " before it" : "", ", with ",
                      meanwhile->op == Op::Not ? "no " + event(meanwhile->operands[0])
                                               : "only " + event(meanwhile),
                      " in between", formula->op == Op::WeakUntil ? " (or up to the end)" : "");
    }
    default:
        return concat("“", printFormula(*formula), "”");
    }
}

std::string Phrases::needOfStep(const Formula& step) const {
    const bool isBack = looksBack(step.op);
    const FormulaPtr next = insideFreezes(step.operands[0]);
    const std::string ifAny =
        step.op == Op::WeakNext || step.op == Op::WeakPrevious ? ", if there is such an event" : "";
    if (step.count == 1 && isSearch(*next, isBack))
        return concat(isBack ? "an earlier " : "a later ", event(next->operands[0]), ifAny);
    if (step.count == 1 && next->op == (isBack ? Op::Historically : Op::Always))
        return needOfAlways(*next, isBack ? " before it" : " after it");
    if (step.count == 1 && next->op == (isBack ? Op::Since : Op::Until))
        return need(next) + ifAny;
    if (step.count == 1 && next->op == (isBack ? Op::PreviousRun : Op::NextRun))
        return concat(need(next), isBack ? ", ending just before it" : ", starting just after it",
                      ifAny);
    return concat(anEvent(next),
                  step.count > 1 ? concat(' ', step.count, " events ", isBack ? "earlier" : "later")
                  : isBack       ? " directly before it"
                                 : " directly after it",
                  ifAny);
}

std::string Phrases::needOfAlways(const Formula& always, std::string_view which) const {
    const FormulaPtr body = insideFreezes(always.operands[0]);
    if (body->op == Op::Implies)
        return concat(need(body->operands[1]), " at each ", event(body->operands[0]), which);
    if (body->op == Op::Not)
        return concat("no ", event(body->operands[0]), which);
    return concat(need(body), " at each event", which);
}

std::string Phrases::needOfNot(const FormulaPtr& operand) const {
    if (operand->op == Op::Atom)
        return "an activity other than " + operand->text;
    if (operand->op == Op::Eventually || operand->op == Op::Once)
        return concat("no ", event(operand->operands[0]),
                      operand->op == Op::Once ? " before it" : " from then on");
    if (operand->op == Op::Or) {
        std::vector<std::string> parts;
        for (const FormulaPtr& each : operand->operands)
            parts.push_back(needOfNot(insideFreezes(each)));
        return join(parts, " and ");
    }
    if (operand->op == Op::Next || operand->op == Op::Previous) {
        std::string text = need(operand);
        for (const std::string_view article : {"a later ", "an earlier ", "an event"})
            if (text.starts_with(article))
                text.erase(0, text.find(' ') + 1);
        return "no " + text;
    }
    return concat(operand->op == Op::And ? "not all of (" : "not (", need(operand), ')');
}

std::string Phrases::rule(const FormulaPtr& whole) const {
    if (hasScope(*whole))
        return concat("In the cases that ", filter(whole->operands[0]), ": ",
                      rule(whole->operands[1]));
    std::vector<std::string> sentences;
    for (const FormulaPtr& part : partsOf(whole)) {
        const FormulaPtr body = part->operands.empty() ? part : insideFreezes(part->operands[0]);
        if (part->op == Op::Always && body->op == Op::Implies)
            sentences.push_back(concat("Each ", event(body->operands[0]), " requires ",
                                       need(body->operands[1]), '.'));
        else if (part->op == Op::Always && body->op != Op::Not)
            sentences.push_back(concat("Each event requires ", need(body), '.'));
        else
            sentences.push_back(concat("The case must ", filter(part), '.'));
    }
    return join(sentences, " ");
}

std::string Phrases::filter(const FormulaPtr& whole) const {
    const FormulaPtr formula = insideFreezes(whole);
    const FormulaPtr body =
        formula->operands.empty() ? formula : insideFreezes(formula->operands[0]);
    // "start with an event with time from ..." is too long for a chip.
    const auto at = [&](std::string_view verb, const FormulaPtr& part) {
        constexpr std::string_view timed = "an event with time ";
        const std::string text = anEvent(part);
        return concat(verb,
                      text.starts_with(timed) ? ' ' + text.substr(timed.size()) : " with " + text);
    };
    if (isOfOneEvent(*formula))
        return at("start", formula);
    if ((formula->op == Op::Not && body->op == Op::Eventually) ||
        (formula->op == Op::Always && body->op == Op::Not)) {
        const auto [each, count] = repetitionIn(body->operands[0]);
        return count > 1 ? concat("have ", anEvent(each), " fewer than ", count, " times")
                         : "have no " + event(each);
    }
    if (formula->op == Op::Eventually) {
        if (const auto [each, count] = repetitionIn(body); count > 1)
            return concat("have ", anEvent(each), " at least ", count, " times");
        std::vector<FormulaPtr> parts = partsOf(body);
        const bool isOfEnd =
            std::erase_if(parts, [](const FormulaPtr& it) { return it->op == Op::LastEvent; }) > 0;
        return isOfEnd ? at("end", junction(Op::And, parts))
                       : "have " + anEvent(junction(Op::And, parts));
    }
    if (formula->op == Op::Or || formula->op == Op::And) {
        std::vector<std::string> parts;
        for (const FormulaPtr& operand : formula->operands)
            parts.push_back(insideFreezes(operand)->operands.size() > 1
                                ? concat('(', filter(operand), ')')
                                : filter(operand));
        return join(parts, formula->op == Op::Or ? " or " : " and ");
    }
    if (formula->op == Op::Not && body->op == Op::And)
        return concat("not both ", filter(body));
    return concat("have, from the first event, ", need(formula));
}

std::string scopeInWords(std::string_view scope, const EventLog& log) {
    const DataWords data(log, nullptr);
    return Phrases(data, false).filter(parseFormula(scope).formula);
}

} // namespace dltl::core
