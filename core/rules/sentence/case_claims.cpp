// The formulas of demands on the whole case.
#include "base/limits.h"
#include "base/ranges.h"
#include "base/text.h"
#include "log/display.h"
#include "rules/executions.h"
#include "rules/sentence/claim_writer.h"
#include "rules/sentence/printer.h"

namespace dltl::core {

void ClaimWriter::writeForCase() {
    subject_.shown = &parts_.values;
    if (whole_.group != nullptr)
        return writeForGroups();
    const FormulaPtr demand = frozen('z', demandOfCase());
    parts_.whole = claim_.forbids ? negationOf(demand) : demand;
}

void ClaimWriter::writeForGroups() {
    if (claim_.demand != Demand::Meets || !hasClause(claim_.condition, [](const Clause& it) {
            return it.kind == Clause::Kind::Total;
        })) {
        const bool counts = claim_.demand == Demand::Has && claim_.timing.empty();
        names_.refuse("'for each' looks for partners and totals across cases, and this asks "
                      "for neither; leave it out, or compare a total",
                      claim_.span,
                      counts ? std::optional(concat("has number of (", printEvents(*claim_.other),
                                                    claim_.bound == Bound::AtMost    ? ") <= "
                                                    : claim_.bound == Bound::AtLeast ? ") >= "
                                                                                     : ") = ",
                                                    claim_.count))
                             : std::nullopt);
    }
    subject_.activities = names_.activitiesWith(*whole_.group);
    subject_.mustHaveAll = !claim_.forbids;
    const FormulaPtr demand = writer_.condition(claim_.condition, subject_, awaited());
    const FormulaPtr isIn = subject_.activities.isAny
                                ? constantFormula(true)
                                : anyOf(transformed(subject_.activities.names, atomFormula));
    parts_.trigger = isIn;
    parts_.body =
        frozen('x', applied(Op::Implies, {isIn, claim_.forbids ? under(Op::Not, demand) : demand}));
    parts_.whole = under(Op::Always, parts_.body);
}

FormulaPtr ClaimWriter::sought(const EventPattern& events) {
    const Subject subject = partnerFor(events, "x");
    parts_.activity = frozen('x', writer_.activities(events, subject));
    parts_.condition = writer_.conditionOf(events, subject);
    parts_.timing = timingBetween("z", "x");
    return frozen('x',
                  allOf({writer_.activities(events, subject), parts_.condition, parts_.timing}));
}

FormulaPtr ClaimWriter::atLeast(std::size_t count) {
    const FormulaPtr event = sought(*claim_.other);
    if (count > limits::templateCount + 1)
        return manyTimes(count);
    FormulaPtr formula = count == 0 ? constantFormula(true) : under(Op::Eventually, event);
    for (; count > 1; --count)
        formula = under(Op::Eventually, allOf({event, under(Op::Next, formula)}));
    return formula;
}

FormulaPtr ClaimWriter::manyTimes(std::size_t count) {
    if (!claim_.timing.empty())
        names_.refuse(concat("with a time limit, a count is at most ", limits::templateCount),
                      claim_.span);
    const Clause total{.kind = Clause::Kind::Total,
                       .span = claim_.span,
                       .total = TotalKind::NumberOf,
                       .events = claim_.other};
    Subject quiet = subject_;
    quiet.shown = nullptr;
    return frozen('x', writer_.condition(
                           {.kind = Clause::Kind::Compare,
                            .parts = {total, {.kind = Clause::Kind::Number, .text = concat(count)}},
                            .op = Operator::GreaterEqual,
                            .span = claim_.span},
                           quiet, awaited()));
}

FormulaPtr ClaimWriter::demandOfCase() {
    const auto some = [&](const EventPattern& events) {
        return under(Op::Eventually, sought(events));
    };
    switch (claim_.demand) {
    case Demand::Has:
        return allOf({claim_.bound == Bound::AtMost ? constantFormula(true) : atLeast(claim_.count),
                      claim_.bound == Bound::AtLeast ? constantFormula(true)
                                                     : under(Op::Not, atLeast(claim_.count + 1))});
    case Demand::HasBoth:
        parts_.second = sought(*claim_.second);
        parts_.values.clear(); // Only those of the first are shown.
        return allOf({some(*claim_.other), under(Op::Eventually, parts_.second)});
    case Demand::HasEither: {
        const std::vector<FormulaPtr> each =
            transformed(claim_.other->activities, [&](const ActivityName& name) {
                return some({{name}, claim_.other->condition});
            });
        sought(*claim_.other);
        return allOf({anyOf(each), under(Op::Not, allOf(each))});
    }
    case Demand::StartsWith:
        return nearest(sought(*claim_.other), true);
    case Demand::EndsWith:
        return under(
            Op::Eventually,
            allOf({sought(*claim_.other),
                   whole_.skipped ? under(Op::WeakNext, under(Op::Always, whole_.skipped))
                   : awaited() == Awaited::False ? under(Op::WeakNext, constantFormula(false))
                                                 : applied(Op::LastEvent)}));
    case Demand::Lasts:
        return frozen('x', lengthOfCase());
    default:
        parts_.condition = writer_.condition(claim_.condition, subject_);
        return writer_.someEventMeets(claim_.condition, subject_, awaited());
    }
}

FormulaPtr ClaimWriter::lengthUpTo(const std::string& end, bool isWithin) const {
    const auto from = [&](const std::string& begin) {
        return writer_.data(spanCall(begin, end, claim_.length, isWithin), claim_.span);
    };
    const Column* start = log_.column(Role::Start);
    const std::string firstTime = concat("lowest(", timeOf("x", "how long a case lasts"), ')');
    if (start == nullptr || start->isDerived || !start->hasMissing())
        return from(start == nullptr || start->isDerived ? firstTime
                                                         : concat("lowest(", startOf("x"), ')'));
    const std::string started = concat("of=", startOf("x"), " is not None)");
    const FormulaPtr hasStart = dataFormula("x", concat("count(x, ", started, " > 0"));
    const FormulaPtr fromStart = from(concat("lowest(", startOf("x"), ", ", started));
    return isWithin ? allOf({from(firstTime), anyOf({under(Op::Not, hasStart), fromStart})})
                    : anyOf({from(firstTime), allOf({hasStart, fromStart})});
}

FormulaPtr ClaimWriter::lengthOfCase() {
    const std::string last = concat("highest(", timeOf("x", "how long a case lasts"), ')');
    if (closing_.empty())
        return bounded(claim_.bound, [&](bool isWithin) { return lengthUpTo(last, isWithin); });
    const std::set<std::string> earlier = writer_.warnings();
    const FormulaPtr isOpen = dataFormula(
        "x", concat("count(x, of=",
                    writer_.expressionOf(Executions::in(log_).of(closing_, "x"), "x"), ") == 0"));
    writer_.warnings() = earlier; // The closing activities have checks of their own.
    const auto hasLasted = [&](bool isMore) {
        const auto upTo = [&](const std::string& end) {
            return isMore ? negationOf(lengthUpTo(end, true)) : lengthUpTo(end, false);
        };
        return anyOf({upTo(last), allOf({isOpen, upTo("as_of()")})});
    };
    const auto isLong = [&](bool isMore) {
        return claim_.forbids ? hasLasted(isMore) : anyOf({hasLasted(isMore), stillToCome()});
    };
    const auto isShort = [&](bool isLess) {
        return allOf({under(Op::Not, hasLasted(!isLess)),
                      claim_.forbids ? under(Op::Not, stillToCome())
                                     : anyOf({under(Op::Not, isOpen), stillToCome()})});
    };
    return claim_.bound == Bound::Exactly ? allOf({isLong(false), isShort(false)})
           : claim_.bound == Bound::AtMost || claim_.bound == Bound::LessThan
               ? isShort(claim_.bound == Bound::LessThan)
               : isLong(claim_.bound == Bound::MoreThan);
}

} // namespace dltl::core
