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
    own_.shown = &parts_.values;
    if (whole_.group != nullptr)
        return writeForGroups();
    const FormulaPtr demand = frozen('z', demandOfCase());
    parts_.whole = it_.forbids ? negationOf(demand) : demand;
}

void ClaimWriter::writeForGroups() {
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
    parts_.body =
        frozen('x', applied(Op::Implies, {isIn, it_.forbids ? under(Op::Not, demand) : demand}));
    parts_.whole = under(Op::Always, parts_.body);
}

FormulaPtr ClaimWriter::sought(const EventPattern& events) {
    const Speaker speaker = partnerFor(events, "x");
    parts_.activity = frozen('x', writer_.activities(events, speaker));
    parts_.condition = writer_.conditionOf(events, speaker);
    parts_.timing = timingBetween("z", "x");
    return frozen('x',
                  allOf({writer_.activities(events, speaker), parts_.condition, parts_.timing}));
}

FormulaPtr ClaimWriter::atLeast(std::size_t count) {
    const FormulaPtr event = sought(*it_.other);
    if (count > limits::templateCount + 1)
        return manyTimes(count);
    FormulaPtr formula = count == 0 ? constantFormula(true) : under(Op::Eventually, event);
    for (; count > 1; --count)
        formula = under(Op::Eventually, allOf({event, under(Op::Next, formula)}));
    return formula;
}

FormulaPtr ClaimWriter::manyTimes(std::size_t count) {
    if (!it_.timing.empty())
        names_.refuse(concat("with a time limit, a count is at most ", limits::templateCount),
                      it_.span);
    const Clause total{.kind = Clause::Kind::Total,
                       .span = it_.span,
                       .total = TotalKind::NumberOf,
                       .events = it_.other};
    Speaker quiet = own_;
    quiet.shown = nullptr;
    return frozen('x', writer_.condition(
                           {.kind = Clause::Kind::Compare,
                            .parts = {total, {.kind = Clause::Kind::Number, .text = concat(count)}},
                            .op = Operator::GreaterEqual,
                            .span = it_.span},
                           quiet, awaited()));
}

FormulaPtr ClaimWriter::demandOfCase() {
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

FormulaPtr ClaimWriter::lengthUpTo(const std::string& end, bool isWithin) const {
    const auto from = [&](const std::string& begin) {
        return writer_.data(spanCall(begin, end, it_.length, isWithin), it_.span);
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
        return bounded(it_.bound, [&](bool isWithin) { return lengthUpTo(last, isWithin); });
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

} // namespace dltl::core
