// The formulas of demands on each trigger.
#include "base/text.h"
#include "expr/rule_functions.h"
#include "log/display.h"
#include "rules/sentence/claim_writer.h"

namespace dltl::core {
namespace {

/// From the next event on, or else back from the previous one: `goal`, after only `meanwhile`.
FormulaPtr searchFor(const FormulaPtr& goal, bool looksAhead,
                     const FormulaPtr& meanwhile = constantFormula(true)) {
    return under(looksAhead ? Op::Next : Op::Previous,
                 meanwhile->op == Op::True
                     ? under(looksAhead ? Op::Eventually : Op::Once, goal)
                     : applied(looksAhead ? Op::Until : Op::Since, {meanwhile, goal}));
}

} // namespace

void ClaimWriter::writeForTriggers() {
    subject_.activities = names_.activitiesOf(*claim_.trigger);
    subject_.trigger = &subject_;
    if (claim_.demand == Demand::Lasts || claim_.demand == Demand::Overlaps)
        keepToIntervals(subject_);
    if (whole_.group != nullptr)
        names_.requireBelonging(*whole_.group, subject_.activities, false,
                                whole_.sentence.group->span);
    subject_.shown = &parts_.triggerValues;
    trigger_ = eventsOf(*claim_.trigger, subject_);
    subject_.shown = &parts_.values;
    const FormulaPtr demand = inGroup(demandOfTrigger());
    if (claim_.demand == Demand::Meets)
        noteDemands(claim_.condition);
    else if (claim_.seeksPartner() && !claim_.other->condition.empty())
        noteDemands(claim_.other->condition[0]);
    parts_.trigger = frozen('x', trigger_);
    parts_.body = frozen(
        'x', applied(Op::Implies, {trigger_, claim_.forbids ? under(Op::Not, demand) : demand}));
    parts_.whole = under(Op::Always, parts_.body);
}

void ClaimWriter::keepToIntervals(Subject& subject) const {
    const Column& start = names_.columnOf(Role::Start, "how long an event lasts", claim_.span);
    names_.requireBelonging(start, subject.activities, !subject.activities.isAny, claim_.span);
    if (subject.activities.isAny)
        subject.activities = names_.activitiesWith(start);
}

/// Fills in `same` and `deadline`, from a condition that has been written without a fault.
void ClaimWriter::noteDemands(const Clause& condition) {
    using enum Clause::Kind;
    const std::vector<Clause>& parts = condition.parts;
    if (condition.kind == And)
        for (const Clause& part : parts)
            noteDemands(part);
    if (const Column* column = condition.kind == Same ? names_.columnOf(parts[0]) : nullptr)
        parts_.same.push_back(column);
    if (condition.kind != Compare || condition.op != Operator::LessEqual ||
        parts[0].kind != Attribute || parts[0].isOfTrigger)
        return;
    const bool hasGrace = parts[1].kind == Arithmetic && parts[1].op == Operator::Add &&
                          parts[1].parts[1].kind == Duration;
    const Clause& limit = hasGrace ? parts[1].parts[0] : parts[1];
    const Column* dates = limit.kind == Attribute ? names_.columnOf(limit) : nullptr;
    if (dates != nullptr && dates->holdsDates() && log_.column(Role::Time) != nullptr &&
        names_.columnOf(parts[0]) == log_.column(Role::Time))
        parts_.deadline = {dates, limit.isOfTrigger,
                           hasGrace ? parts[1].parts[1].length : std::nullopt};
}

FormulaPtr ClaimWriter::demandOfTrigger() {
    switch (claim_.demand) {
    case Demand::Meets: {
        Subject subject = subject_;
        subject.mustHaveAll = !claim_.forbids;
        if (claim_.condition.kind != Clause::Kind::And)
            return writer_.condition(claim_.condition, subject, awaited());
        for (const Clause& part : claim_.condition.parts)
            parts_.conjuncts.push_back(writer_.condition(part, subject, awaited()));
        return allOf(parts_.conjuncts);
    }
    case Demand::OnWorkingDay:
    case Demand::InWorkingHours:
        if (claim_.hours)
            return writer_.data(concat("between_hours(", timeOf("x", "the time of day"), ", '",
                                       claim_.hours->first, "', '", claim_.hours->second, "')"),
                                claim_.span);
        return writer_.data(
            concat(claim_.demand == Demand::OnWorkingDay ? "on_working_day(" : "in_working_hours(",
                   timeOf("x", "working time"), ')'),
            claim_.span);
    case Demand::Lasts:
        return bounded(claim_.bound, [&](bool isWithin) {
            return writer_.data(
                writer_.spanTest(startOf("x"), timeOf("x"), claim_.length, isWithin), claim_.span);
        });
    case Demand::Overlaps:
        return overlap();
    default:
        break;
    }
    const Subject partner = partnerFor(*claim_.other);
    parts_.activity = writer_.activities(*claim_.other, partner);
    parts_.condition = writer_.conditionOf(*claim_.other, partner);
    mayBeItself_ =
        partner.activities.overlaps(subject_.activities) || claim_.trigger->activities.empty();
    const Ordering& order = log_.origin().ordering;
    const bool isOneActivity =
        subject_.activities.names.size() == 1 &&
        subject_.activities.names == partner.activities.names &&
        log_.findAtom(subject_.activities.names[0]) &&
        log_.sourcesOf(*log_.findAtom(subject_.activities.names[0]))[0].column ==
            activityColumn(log_);
    if (order.leavesTiesOpen && (order.hasTies || whole_.group != nullptr) && !isOneActivity &&
        claim_.demand != Demand::AccompaniedBy)
        parts_.tie = dataFormula("xy", "tied(x, y)");
    if (claim_.demand == Demand::LikeEachEarlier)
        return likeEachEarlier(partner);
    if (claim_.second) {
        Subject blocker = partnerFor(*claim_.second);
        blocker.shown = nullptr;
        parts_.second = frozen('y', eventsOf(*claim_.second, blocker));
    }
    if (claim_.demand == Demand::AccompaniedBy)
        return anyOf({partnered(false), partnered(true)});
    const bool looksAhead = claim_.demand == Demand::FollowedBy;
    FormulaPtr found =
        claim_.isOwn && !claim_.isDirect ? ownPartner(looksAhead) : partnered(looksAhead);
    // An event at the trigger's very time is too near for any least span.
    const bool isTooNear = claim_.timing.least && claim_.timing.least->count > 0;
    if (!parts_.tie || (isTooNear && claim_.timing.most))
        return found;
    const FormulaPtr tied =
        searchFor(frozen('y', allOf({parts_.activity, parts_.condition, parts_.tie})), !looksAhead);
    return isTooNear ? allOf({found, under(Op::Not, tied)}) : anyOf({found, tied});
}

FormulaPtr ClaimWriter::partnered(bool looksAhead) {
    const FormulaPtr timing = (looksAhead ? parts_.timing : parts_.timingBack) =
        timingTo("y", looksAhead);
    const FormulaPtr goal = frozen('y', allOf({parts_.activity, parts_.condition, timing}));
    if (claim_.isDirect)
        return under(looksAhead ? Op::Next : Op::Previous, nearest(goal, looksAhead));
    const auto search = [&](const FormulaPtr& wanted, const FormulaPtr& meanwhile) {
        const FormulaPtr found = searchFor(wanted, looksAhead, meanwhile);
        return meanwhile->op == Op::True && !mayBeItself_ ? found->operands[0] : found;
    };
    const FormulaPtr unblocked =
        parts_.second ? under(Op::Not, parts_.second) : constantFormula(true);
    if (!claim_.timing.judgesFirst())
        return search(goal, unblocked);
    const FormulaPtr partner = allOf({parts_.activity, parts_.condition});
    // Where it may be unknown which partner is the first, it is enough that none is too near.
    if (parts_.condition->op != Op::True && log_.origin().ordering.isByTime &&
        !log_.column(Role::Time)->hasMissing())
        return allOf({search(goal, unblocked),
                      under(Op::Not, search(frozen('y', allOf({partner, under(Op::Not, timing)})),
                                            unblocked))});
    return search(goal, allOf({under(Op::Not, frozen('y', partner)), unblocked}));
}

FormulaPtr ClaimWriter::ownPartner(bool looksAhead) {
    const std::string other(partnerName);
    Subject member = subject_;
    member.isInExpression = true;
    member.shown = nullptr;
    (looksAhead ? parts_.timing : parts_.timingBack) = timingTo("y", looksAhead);
    const FormulaPtr timing = timingTo(other, looksAhead);
    const bool judgesFirst = claim_.timing.judgesFirst();
    if (claim_.second && (parts_.second->freeVariables & variableBit('x')) != 0)
        names_.refuse("with 'its own', this event cannot be compared with the trigger",
                      claim_.second->span);
    const std::string call = concat(
        "own(x, of=", writer_.expressionOf(eventsOf(*claim_.trigger, member), "x"),
        looksAhead ? ", later=" : ", earlier=",
        writer_.expressionOf(allOf({eventsOf(*claim_.other, partnerFor(*claim_.other, other)),
                                    judgesFirst ? constantFormula(true) : timing}),
                             other),
        claim_.second
            ? ", before=" + writer_.expressionOf(
                                eventsOf(*claim_.second, partnerFor(*claim_.second, other)), other)
            : "",
        whole_.group != nullptr ? ", per=" + writer_.cell("x", *whole_.group) : "");
    FormulaPtr served = dataFormula(
        "x", concat(call, judgesFirst ? ", then=" + writer_.expressionOf(timing, other) : "", ')'));
    if (!looksAhead || claim_.forbids || (closing_.empty() && !claim_.timing.most))
        return served;
    const FormulaPtr owed = frozen('y', allOf({stillToCome()->operands[0], parts_.timing}));
    const FormulaPtr waits = parts_.second ? searchFor(owed, true, under(Op::Not, parts_.second))
                                           : under(Op::Eventually, owed);
    return anyOf({served, judgesFirst ? allOf({under(Op::Not, dataFormula("x", call + ')')), waits})
                                      : waits});
}

FormulaPtr ClaimWriter::likeEachEarlier(const Subject& partner) {
    const FormulaPtr earlier = allOf({parts_.activity, parts_.condition});
    const FormulaPtr isAlike = parts_.relation = writer_.condition(claim_.condition, partner);
    const auto tiedLater = [&](const FormulaPtr& such) {
        return parts_.tie ? searchFor(frozen('y', allOf({earlier, such, parts_.tie})), true)
                          : constantFormula(false);
    };
    trigger_ = allOf({trigger_, inGroup(anyOf({searchFor(frozen('y', earlier), false),
                                               tiedLater(constantFormula(true))}))});
    const FormulaPtr each =
        under(parts_.tie ? Op::WeakPrevious : Op::Previous,
              under(Op::Historically, frozen('y', applied(Op::Implies, {earlier, isAlike}))));
    return parts_.tie ? allOf({each, under(Op::Not, tiedLater(under(Op::Not, isAlike)))}) : each;
}

FormulaPtr ClaimWriter::overlap() {
    const EventPattern& events = claim_.other ? *claim_.other : *claim_.trigger;
    Subject partner = partnerFor(events);
    keepToIntervals(partner);
    parts_.activity = writer_.activities(events, partner);
    parts_.condition = writer_.conditionOf(events, partner);
    parts_.timing = parts_.timingBack =
        allOf({writer_.data(concat(startOf("y"), " < ", timeOf("x")), claim_.span),
               writer_.data(concat(startOf("x"), " < ", timeOf("y")), claim_.span)});
    const FormulaPtr other = frozen('y', allOf({parts_.activity, parts_.condition, parts_.timing}));
    return anyOf({searchFor(other, false), searchFor(other, true)});
}

} // namespace dltl::core
