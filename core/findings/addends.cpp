#include "findings/addends.h"

#include "expr/aggregate.h"
#include "expr/evaluate.h"
#include "formula/shapes.h"

namespace dltl::core {
namespace {

/// The events that the total adds, with those for which a missing value leaves that open.
BitVector membersOf(const Aggregate& total, const EventLog& log, const Job& job) {
    BitVector members(log.eventCount());
    Context context(log, job);
    for (EventIndex event = 0; event < log.eventCount(); ++event) {
        job.throwIfCancelled();
        context.bindings[presentVariable] = event;
        if (std::ranges::all_of(total.members, [&](const ExpressionPtr& condition) {
                const Value value = evaluateCondition({}, *condition, context);
                return value.isError() ? !log.isClassic() : value.isTruthy();
            }))
            members.set(event);
    }
    return members;
}

} // namespace

Addends::Addends(const CheckedClaim& claim, const BitVector& unmet, Checker& checker, Job& job)
    : log_(checker.log()), formula_(claim.parts.whole) {
    forEachSubformula(*formula_, [&](const Formula& test) {
        const auto mayCall = [&](std::string_view name) {
            return test.text.find(name) != std::string::npos;
        };
        if (test.op != Op::Data || !(mayCall("total") || mayCall("average")) || hasTotal(test))
            return;
        forEachPart(*checker.compiled(test, claim.group != nullptr), [&](const Expression& part) {
            if (const Aggregate* total = part.aggregate.get();
                total != nullptr && total->adds() && total->same.empty() &&
                total->extent == Aggregate::Extent::Whole)
                totals_.push_back({test.text, total->value->column, total->per,
                                   membersOf(*total, log_, job), BitVector(unmet.size())});
        });
    });
    if (totals_.size() > 1)
        blame(formula_, true, unmet, checker, job);
}

bool Addends::hasTotal(const Formula& formula) const {
    return formula.op == Op::Data
               ? std::ranges::count(totals_, formula.text, &Total::test) > 0
               : std::ranges::any_of(formula.operands,
                                     [&](const FormulaPtr& it) { return hasTotal(*it); });
}

void Addends::blame(const FormulaPtr& part, bool wanted, BitVector events, Checker& checker,
                    Job& job) {
    if (!events.any() || !hasTotal(*part))
        return;
    events -= checker.truthOf(wanted ? part : applied(Op::Not, {part}), {}, events, job);
    for (Total& total : totals_)
        if (part->op == Op::Data && total.test == part->text)
            total.failures |= events;
    // The others look at other events. Their totals count where no test is found.
    if (std::ranges::count(
            std::array{Op::Not, Op::And, Op::Or, Op::Implies, Op::Freeze, Op::Always}, part->op) ==
        0)
        return;
    for (const FormulaPtr& operand : part->operands) {
        const bool isNegated =
            part->op == Op::Not || (part->op == Op::Implies && &operand == part->operands.data());
        blame(operand, wanted != isNegated, events, checker, job);
    }
}

std::vector<EventIndex> Addends::of(const Column& column, EventIndex event) const {
    const EventRange events = log_.eventsOf(log_.traceOf(event));
    std::vector<EventIndex> found;
    for (const bool mustFail : {true, false}) {
        for (const Total& total : totals_) {
            const bool fails = total.group != nullptr
                                   ? total.failures[event]
                                   : total.failures.count(events.begin, events.end) > 0;
            if (total.column != &column || !found.empty() || (mustFail && !fails))
                continue;
            total.members.forEachSet(events.begin, events.end, [&](std::size_t member) {
                if (total.group == nullptr ||
                    total.group->keyAt(member) == total.group->keyAt(event))
                    found.push_back(static_cast<EventIndex>(member));
            });
        }
    }
    return found;
}

} // namespace dltl::core
