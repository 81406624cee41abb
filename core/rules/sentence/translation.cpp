#include "rules/sentence/translation.h"

#include "base/limits.h"
#include "base/ranges.h"
#include "base/text.h"
#include "expr/rule_functions.h"
#include "formula/printer.h"
#include "formula/shapes.h"
#include "log/display.h"
#include "rules/executions.h"
#include "rules/sentence/printer.h"

namespace dltl::core {
namespace {

using Demanded = Claim::Demand;

FormulaPtr under(Op op, const FormulaPtr& operand) {
    return applied(op, {operand});
}
FormulaPtr allOf(const std::vector<FormulaPtr>& operands) {
    return junction(Op::And, operands);
}
FormulaPtr anyOf(const std::vector<FormulaPtr>& operands) {
    return junction(Op::Or, operands);
}
FormulaPtr negationOf(const FormulaPtr& formula) {
    return formula->op == Op::Not ? formula->operands[0] : under(Op::Not, formula);
}

/// From the next event on, or else back from the previous one: `goal`, after only `meanwhile`.
FormulaPtr searchFor(const FormulaPtr& goal, bool looksAhead,
                     const FormulaPtr& meanwhile = constantFormula(true)) {
    return under(looksAhead ? Op::Next : Op::Previous,
                 meanwhile->op == Op::True
                     ? under(looksAhead ? Op::Eventually : Op::Once, goal)
                     : applied(looksAhead ? Op::Until : Op::Since, {meanwhile, goal}));
}

/// A test of a length against its bound, from those of "at most" and "at least".
FormulaPtr bounded(Bound bound, const std::function<FormulaPtr(bool isWithin)>& test) {
    if (bound == Bound::Exactly)
        return allOf({test(false), test(true)});
    const FormulaPtr one = test(bound == Bound::AtMost || bound == Bound::MoreThan);
    return bound >= Bound::LessThan ? negationOf(one) : one;
}

class ClaimWriter {
public:
    ClaimWriter(const Claim& claim, const SentenceParts& whole, const RuleContext& context,
                LogNames& names, ClauseWriter& writer)
        : it_(claim), whole_(whole), closing_(context.closing), names_(names), writer_(writer),
          log_(names.log()), own_{.variable = "x", .group = whole.group} {}

    ClaimParts write() && {
        it_.trigger ? writeForTriggers() : writeForCase();
        return std::move(parts_);
    }

private:
    std::string timeOf(const std::string& variable,
                       std::string_view purpose = "a time limit") const {
        return writer_.cell(variable, names_.columnOf(Role::Time, purpose, it_.span));
    }
    Awaited awaited() const {
        return closing_.empty() ? Awaited::Nothing : it_.forbids ? Awaited::False : Awaited::True;
    }

    FormulaPtr inGroup(const FormulaPtr& formula) const {
        if (whole_.group == nullptr || (isOfOneEvent(*formula) && !whole_.group->hasMissing()))
            return formula;
        return perValueOf(whole_.group->name, frozen('x', formula));
    }

    Speaker partnerFor(const EventPattern& events, std::string variable = "y") {
        Speaker partner{.variable = std::move(variable),
                        .activities = names_.activitiesOf(events),
                        .trigger = it_.trigger ? &own_ : nullptr,
                        .group = whole_.group};
        partner.isInExpression = partner.variable == partnerName;
        partner.shown = partner.isInExpression ? nullptr : &parts_.values;
        if (whole_.group != nullptr)
            names_.requireBelonging(*whole_.group, partner.activities, false,
                                    whole_.sentence.group->span);
        return partner;
    }

    FormulaPtr eventsOf(const EventPattern& events, const Speaker& speaker) {
        return allOf({writer_.activities(events, speaker), writer_.conditionOf(events, speaker)});
    }

    FormulaPtr timingBetween(const std::string& earlier, const std::string& later) const {
        std::vector<FormulaPtr> tests;
        for (const bool isWithin : {false, true})
            if (const std::optional<TimeSpan>& span = isWithin ? it_.timing.most : it_.timing.least)
                tests.push_back(
                    writer_.data(writer_.spanTest(timeOf(earlier), timeOf(later), *span, isWithin,
                                                  !log_.origin().ordering.isByTime),
                                 it_.timing.span));
        return allOf(tests);
    }

    FormulaPtr timingTo(const std::string& partner, bool looksAhead) const {
        return looksAhead ? timingBetween("x", partner) : timingBetween(partner, "x");
    }

    void writeForTriggers() {
        own_.activities = names_.activitiesOf(*it_.trigger);
        own_.trigger = &own_;
        if (it_.demand == Demanded::Lasts || it_.demand == Demanded::Overlaps)
            keepToIntervals(own_);
        if (whole_.group != nullptr)
            names_.requireBelonging(*whole_.group, own_.activities, false,
                                    whole_.sentence.group->span);
        own_.shown = &parts_.triggerValues;
        trigger_ = eventsOf(*it_.trigger, own_);
        own_.shown = &parts_.values;
        const FormulaPtr demand = inGroup(demandOfTrigger());
        parts_.trigger = frozen('x', trigger_);
        parts_.body = frozen(
            'x', applied(Op::Implies, {trigger_, it_.forbids ? under(Op::Not, demand) : demand}));
        parts_.whole = under(Op::Always, parts_.body);
    }

    /// `event` means those that have a start.
    void keepToIntervals(Speaker& speaker) const {
        const Column& start = names_.columnOf(Role::Start, "how long an event lasts", it_.span);
        names_.requireBelonging(start, speaker.activities, !speaker.activities.isAny, it_.span);
        if (speaker.activities.isAny)
            speaker.activities = names_.activitiesWith(start);
    }

    FormulaPtr demandOfTrigger() {
        switch (it_.demand) {
        case Demanded::Meets: {
            Speaker speaker = own_;
            speaker.mustHaveAll = !it_.forbids;
            if (it_.condition.kind != Clause::Kind::And)
                return writer_.condition(it_.condition, speaker, awaited());
            for (const Clause& part : it_.condition.parts)
                parts_.conjuncts.push_back(writer_.condition(part, speaker, awaited()));
            return allOf(parts_.conjuncts);
        }
        case Demanded::OnWorkingDay:
        case Demanded::InWorkingHours:
            return writer_.data(concat(it_.demand == Demanded::OnWorkingDay ? "on_working_day("
                                                                            : "in_working_hours(",
                                       timeOf("x", "working time"), ')'),
                                it_.span);
        case Demanded::Lasts:
            return bounded(it_.bound, [&](bool isWithin) {
                return writer_.data(
                    writer_.spanTest(startOf("x"), timeOf("x"), it_.length, isWithin), it_.span);
            });
        case Demanded::Overlaps:
            return overlap();
        default:
            break;
        }
        const Speaker partner = partnerFor(*it_.other);
        parts_.activity = writer_.activities(*it_.other, partner);
        parts_.condition = writer_.conditionOf(*it_.other, partner);
        mayBeItself_ =
            partner.activities.overlaps(own_.activities) || it_.trigger->activities.empty();
        const Ordering& order = log_.origin().ordering;
        const bool isOneActivity =
            own_.activities.names.size() == 1 &&
            own_.activities.names == partner.activities.names &&
            log_.findAtom(own_.activities.names[0]) &&
            log_.sourcesOf(*log_.findAtom(own_.activities.names[0]))[0].column ==
                activityColumn(log_);
        if (order.leavesTiesOpen && (order.hasTies || whole_.group != nullptr) && !isOneActivity &&
            it_.demand != Demanded::AccompaniedBy)
            parts_.tie = dataFormula("xy", "tied(x, y)");
        if (it_.demand == Demanded::LikeEachEarlier)
            return likeEachEarlier(partner);
        if (it_.second) {
            Speaker blocker = partnerFor(*it_.second);
            blocker.shown = nullptr;
            parts_.second = frozen('y', eventsOf(*it_.second, blocker));
        }
        if (it_.demand == Demanded::AccompaniedBy)
            return anyOf({partnered(false), partnered(true)});
        const bool looksAhead = it_.demand == Demanded::FollowedBy;
        FormulaPtr found =
            it_.isOwn && !it_.isDirect ? ownPartner(looksAhead) : partnered(looksAhead);
        // An event at the trigger's very time is too near for any least span.
        const bool isTooNear = it_.timing.least && it_.timing.least->count > 0;
        if (!parts_.tie || (isTooNear && it_.timing.most))
            return found;
        const FormulaPtr tied = searchFor(
            frozen('y', allOf({parts_.activity, parts_.condition, parts_.tie})), !looksAhead);
        return isTooNear ? allOf({found, under(Op::Not, tied)}) : anyOf({found, tied});
    }

    std::string startOf(const std::string& variable) const {
        return writer_.cell(variable, *log_.column(Role::Start));
    }

    /// The nearest execution, from here on, is `wanted`.
    FormulaPtr nearest(const FormulaPtr& wanted, bool looksAhead) const {
        return whole_.skipped
                   ? applied(looksAhead ? Op::Until : Op::Since, {whole_.skipped, wanted})
                   : wanted;
    }

    FormulaPtr partnered(bool looksAhead) {
        const FormulaPtr timing = (looksAhead ? parts_.timing : parts_.timingBack) =
            timingTo("y", looksAhead);
        const FormulaPtr goal = frozen('y', allOf({parts_.activity, parts_.condition, timing}));
        if (it_.isDirect)
            return under(looksAhead ? Op::Next : Op::Previous, nearest(goal, looksAhead));
        const auto search = [&](const FormulaPtr& wanted, const FormulaPtr& meanwhile) {
            const FormulaPtr found = searchFor(wanted, looksAhead, meanwhile);
            return meanwhile->op == Op::True && !mayBeItself_ ? found->operands[0] : found;
        };
        const FormulaPtr unblocked =
            parts_.second ? under(Op::Not, parts_.second) : constantFormula(true);
        if (!it_.timing.judgesFirst())
            return search(goal, unblocked);
        const FormulaPtr partner = allOf({parts_.activity, parts_.condition});
        // Where it may be unknown which partner is the first, it is enough that none is too near.
        if (parts_.condition->op != Op::True && log_.origin().ordering.isByTime &&
            !log_.column(Role::Time)->hasMissing())
            return allOf(
                {search(goal, unblocked),
                 under(Op::Not,
                       search(frozen('y', allOf({partner, under(Op::Not, timing)})), unblocked))});
        return search(goal, allOf({under(Op::Not, frozen('y', partner)), unblocked}));
    }

    FormulaPtr ownPartner(bool looksAhead) {
        const std::string other(partnerName);
        Speaker member = own_;
        member.isInExpression = true;
        member.shown = nullptr;
        (looksAhead ? parts_.timing : parts_.timingBack) = timingTo("y", looksAhead);
        const FormulaPtr timing = timingTo(other, looksAhead);
        const bool judgesFirst = it_.timing.judgesFirst();
        if (it_.second && (parts_.second->freeVariables & variableBit('x')) != 0)
            names_.refuse("with 'its own', this event cannot be compared with the trigger",
                          it_.second->span);
        const std::string call = concat(
            "own(x, of=", writer_.expressionOf(eventsOf(*it_.trigger, member), "x"),
            looksAhead ? ", later=" : ", earlier=",
            writer_.expressionOf(allOf({eventsOf(*it_.other, partnerFor(*it_.other, other)),
                                        judgesFirst ? constantFormula(true) : timing}),
                                 other),
            it_.second
                ? ", before=" + writer_.expressionOf(
                                    eventsOf(*it_.second, partnerFor(*it_.second, other)), other)
                : "",
            whole_.group != nullptr ? ", per=" + writer_.cell("x", *whole_.group) : "");
        FormulaPtr served = dataFormula(
            "x",
            concat(call, judgesFirst ? ", then=" + writer_.expressionOf(timing, other) : "", ')'));
        if (!looksAhead || it_.forbids || (closing_.empty() && !it_.timing.most))
            return served;
        const FormulaPtr owed = frozen('y', allOf({stillToCome()->operands[0], parts_.timing}));
        const FormulaPtr waits = parts_.second
                                     ? searchFor(owed, true, under(Op::Not, parts_.second))
                                     : under(Op::Eventually, owed);
        return anyOf({served, judgesFirst
                                  ? allOf({under(Op::Not, dataFormula("x", call + ')')), waits})
                                  : waits});
    }

    FormulaPtr likeEachEarlier(const Speaker& partner) {
        const FormulaPtr earlier = allOf({parts_.activity, parts_.condition});
        const FormulaPtr isAlike = parts_.relation = writer_.condition(it_.condition, partner);
        const auto tiedLater = [&](const FormulaPtr& such) {
            return parts_.tie ? searchFor(frozen('y', allOf({earlier, such, parts_.tie})), true)
                              : constantFormula(false);
        };
        trigger_ = allOf({trigger_, inGroup(anyOf({searchFor(frozen('y', earlier), false),
                                                   tiedLater(constantFormula(true))}))});
        const FormulaPtr each =
            under(parts_.tie ? Op::WeakPrevious : Op::Previous,
                  under(Op::Historically, frozen('y', applied(Op::Implies, {earlier, isAlike}))));
        return parts_.tie ? allOf({each, under(Op::Not, tiedLater(under(Op::Not, isAlike)))})
                          : each;
    }

    FormulaPtr overlap() {
        const EventPattern& events = it_.other ? *it_.other : *it_.trigger;
        Speaker partner = partnerFor(events);
        keepToIntervals(partner);
        parts_.activity = writer_.activities(events, partner);
        parts_.condition = writer_.conditionOf(events, partner);
        parts_.timing = parts_.timingBack =
            allOf({writer_.data(concat(startOf("y"), " < ", timeOf("x")), it_.span),
                   writer_.data(concat(startOf("x"), " < ", timeOf("y")), it_.span)});
        const FormulaPtr other =
            frozen('y', allOf({parts_.activity, parts_.condition, parts_.timing}));
        return anyOf({searchFor(other, false), searchFor(other, true)});
    }

    void writeForCase() {
        own_.shown = &parts_.values;
        if (whole_.group != nullptr)
            return writeForGroups();
        const FormulaPtr demand = frozen('z', demandOfCase());
        parts_.whole = it_.forbids ? negationOf(demand) : demand;
    }

    /// The case answers for each group that it has an event in.
    void writeForGroups() {
        if (it_.demand != Demanded::Meets || !hasClause(it_.condition, [](const Clause& it) {
                return it.kind == Clause::Kind::Total;
            })) {
            const bool counts = it_.demand == Demanded::Has && it_.timing.empty();
            names_.refuse("'for each' looks for partners and totals across cases, and this asks "
                          "for neither; leave it out, or compare a total",
                          it_.span,
                          counts ? std::optional(concat("has number of (", printEvents(*it_.other),
                                                        it_.bound == Bound::AtMost    ? ") <= "
                                                        : it_.bound == Bound::AtLeast ? ") >= "
                                                                                      : ") = ",
                                                        it_.count))
                                 : std::nullopt);
        }
        own_.activities = names_.activitiesWith(*whole_.group);
        own_.mustHaveAll = !it_.forbids;
        const FormulaPtr demand = writer_.condition(it_.condition, own_, awaited());
        const FormulaPtr isIn = own_.activities.isAny
                                    ? constantFormula(true)
                                    : anyOf(transformed(own_.activities.names, atomFormula));
        parts_.trigger = isIn;
        parts_.body = frozen(
            'x', applied(Op::Implies, {isIn, it_.forbids ? under(Op::Not, demand) : demand}));
        parts_.whole = under(Op::Always, parts_.body);
    }

    /// Its time is measured from z, the first event.
    FormulaPtr sought(const EventPattern& events) {
        const Speaker speaker = partnerFor(events, "x");
        parts_.activity = frozen('x', writer_.activities(events, speaker));
        parts_.condition = writer_.conditionOf(events, speaker);
        parts_.timing = timingBetween("z", "x");
        return frozen(
            'x', allOf({writer_.activities(events, speaker), parts_.condition, parts_.timing}));
    }

    FormulaPtr atLeast(std::size_t count) {
        const FormulaPtr event = sought(*it_.other);
        if (count > limits::templateCount + 1)
            return manyTimes(count);
        FormulaPtr formula = count == 0 ? constantFormula(true) : under(Op::Eventually, event);
        for (; count > 1; --count)
            formula = under(Op::Eventually, allOf({event, under(Op::Next, formula)}));
        return formula;
    }

    FormulaPtr manyTimes(std::size_t count) {
        if (!it_.timing.empty())
            names_.refuse(concat("with a time limit, a count is at most ", limits::templateCount),
                          it_.span);
        const Clause total{.kind = Clause::Kind::Total,
                           .span = it_.span,
                           .total = TotalKind::NumberOf,
                           .events = it_.other};
        Speaker quiet = own_;
        quiet.shown = nullptr;
        return frozen('x',
                      writer_.condition(
                          {.kind = Clause::Kind::Compare,
                           .parts = {total, {.kind = Clause::Kind::Number, .text = concat(count)}},
                           .op = Operator::GreaterEqual,
                           .span = it_.span},
                          quiet, awaited()));
    }

    FormulaPtr demandOfCase() {
        const auto some = [&](const EventPattern& events) {
            return under(Op::Eventually, sought(events));
        };
        switch (it_.demand) {
        case Demanded::Has:
            return allOf({it_.bound == Bound::AtMost ? constantFormula(true) : atLeast(it_.count),
                          it_.bound == Bound::AtLeast ? constantFormula(true)
                                                      : under(Op::Not, atLeast(it_.count + 1))});
        case Demanded::HasBoth:
            parts_.second = sought(*it_.second);
            parts_.values.clear(); // Only those of the first are shown.
            return allOf({some(*it_.other), under(Op::Eventually, parts_.second)});
        case Demanded::HasEither: {
            const std::vector<FormulaPtr> each =
                transformed(it_.other->activities, [&](const ActivityName& name) {
                    return some({{name}, it_.other->condition});
                });
            sought(*it_.other);
            return allOf({anyOf(each), under(Op::Not, allOf(each))});
        }
        case Demanded::StartsWith:
            return nearest(sought(*it_.other), true);
        case Demanded::EndsWith:
            return under(
                Op::Eventually,
                allOf({sought(*it_.other),
                       whole_.skipped ? under(Op::WeakNext, under(Op::Always, whole_.skipped))
                       : awaited() == Awaited::False ? under(Op::WeakNext, constantFormula(false))
                                                     : applied(Op::LastEvent)}));
        case Demanded::Lasts:
            return frozen('x', lengthOfCase());
        default:
            parts_.condition = writer_.condition(it_.condition, own_);
            return writer_.someEventMeets(it_.condition, own_, awaited());
        }
    }

    /// From the case's earliest start or time, up to `end`.
    FormulaPtr lengthUpTo(const std::string& end, bool isWithin) const {
        const auto from = [&](const std::string& begin) {
            return writer_.data(concat(isWithin ? "within(" : "at_least(", begin, ", ", end, ", ",
                                       numberText(it_.length.count), ", '", nameOf(it_.length.unit),
                                       "')"),
                                it_.span);
        };
        const Column* start = log_.column(Role::Start);
        const std::string firstTime = concat("lowest(", timeOf("x", "how long a case lasts"), ')');
        if (start == nullptr || start->isDerived || !start->hasMissing())
            return from(start == nullptr || start->isDerived
                            ? firstTime
                            : concat("lowest(", startOf("x"), ')'));
        const std::string started = concat("of=", startOf("x"), " is not None)");
        const FormulaPtr hasStart = dataFormula("x", concat("count(x, ", started, " > 0"));
        const FormulaPtr fromStart = from(concat("lowest(", startOf("x"), ", ", started));
        return isWithin ? allOf({from(firstTime), anyOf({under(Op::Not, hasStart), fromStart})})
                        : anyOf({from(firstTime), allOf({hasStart, fromStart})});
    }

    /// An open case lasts until the as-of time, and may go on.
    FormulaPtr lengthOfCase() {
        const std::string last = concat("highest(", timeOf("x", "how long a case lasts"), ')');
        if (closing_.empty())
            return bounded(it_.bound, [&](bool isWithin) { return lengthUpTo(last, isWithin); });
        const std::set<std::string> earlier = writer_.warnings();
        const FormulaPtr isOpen = dataFormula(
            "x",
            concat("count(x, of=",
                   writer_.expressionOf(Executions::in(log_).of(closing_, "x"), "x"), ") == 0"));
        writer_.warnings() = earlier; // The closing activities have checks of their own.
        const auto hasLasted = [&](bool isMore) {
            const auto upTo = [&](const std::string& end) {
                return isMore ? negationOf(lengthUpTo(end, true)) : lengthUpTo(end, false);
            };
            return anyOf({upTo(last), allOf({isOpen, upTo("as_of()")})});
        };
        const auto isLong = [&](bool isMore) {
            return it_.forbids ? hasLasted(isMore) : anyOf({hasLasted(isMore), stillToCome()});
        };
        const auto isShort = [&](bool isLess) {
            return allOf({under(Op::Not, hasLasted(!isLess)),
                          it_.forbids ? under(Op::Not, stillToCome())
                                      : anyOf({under(Op::Not, isOpen), stillToCome()})});
        };
        return it_.bound == Bound::Exactly ? allOf({isLong(false), isShort(false)})
               : it_.bound == Bound::AtMost || it_.bound == Bound::LessThan
                   ? isShort(it_.bound == Bound::LessThan)
                   : isLong(it_.bound == Bound::MoreThan);
    }

    const Claim& it_;
    const SentenceParts& whole_;
    const std::vector<std::string>& closing_;
    LogNames& names_;
    ClauseWriter& writer_;
    const EventLog& log_;
    Speaker own_;
    FormulaPtr trigger_;
    bool mayBeItself_ = false; ///< The trigger could pass for its own partner.
    ClaimParts parts_;
};

FormulaPtr formulaOf(const CaseFilter& filter, LogNames& names, ClauseWriter& writer,
                     std::vector<ShownValue>& shown) {
    Speaker speaker{.variable = "x", .shown = &shown};
    if (!filter.events)
        return writer.someEventMeets(filter.condition, speaker, Awaited::Nothing);
    speaker.activities = names.activitiesOf(*filter.events);
    const FormulaPtr has =
        under(Op::Eventually, frozen('x', allOf({writer.activities(*filter.events, speaker),
                                                 writer.conditionOf(*filter.events, speaker)})));
    return filter.lacks ? under(Op::Not, has) : has;
}

} // namespace

Translation translate(Sentence sentence, std::string_view text, const EventLog& log,
                      const RuleContext& context) {
    LogNames names(text, log, context.accepted);
    ClauseWriter writer(names);
    const auto parts = std::make_shared<SentenceParts>(SentenceParts{std::move(sentence)});
    const std::vector<FormulaPtr> filters =
        transformed(parts->sentence.scope, [&](const CaseFilter& it) {
            return formulaOf(it, names, writer, parts->scopeValues);
        });
    if (const Column* group =
            parts->sentence.group ? names.columnOf(*parts->sentence.group) : nullptr;
        group != log.column(Role::Case))
        parts->group = group;
    if (parts->group != nullptr)
        names.warnOfSpellings(*parts->group);
    if (const FormulaPtr others = Executions::in(log).otherEvents("e"))
        parts->skipped = frozen('e', others);
    for (const Claim& claim : parts->sentence.claims)
        parts->claims.push_back(ClaimWriter(claim, *parts, context, names, writer).write());
    writer.warnings().merge(names.warnings);
    const std::vector<FormulaPtr> claims = transformed(parts->claims, &ClaimParts::whole);
    const FormulaPtr all = claims.size() == 1 ? claims[0] : applied(Op::And, claims);
    return {
        printFormula(
            *(filters.empty()
                  ? all
                  : makeFormula({Op::Implies, {allOf(filters), all}, {}, std::string(scopeWord)}))),
        printSentence(parts->sentence),
        {writer.warnings().begin(), writer.warnings().end()},
        {names.activitiesNamed.begin(), names.activitiesNamed.end()},
        parts};
}

} // namespace dltl::core
