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

bool isConnective(const Expression& expression) {
    using enum Expression::Kind;
    return expression.kind == Not || expression.kind == And || expression.kind == Or;
}

/// A check may never have come to this test, and only a check may run Python.
bool surelyIs(bool wanted, const Expression& test, Context& context) {
    if (test.isCostly)
        return false;
    try {
        const Value value = evaluateCondition({}, test, context);
        return !value.isError() && value.isTruthy() == wanted;
    } catch (const Failure&) {
        return false;
    }
}

} // namespace

Addends::Addends(const CheckedClaim& claim, const BitVector& unmet, Checker& checker, Job& job)
    : log_(checker.log()), formula_(claim.parts.whole) {
    forEachSubformula(*formula_, [&](const Formula& data) {
        const auto mayCall = [&](std::string_view name) {
            return data.text.find(name) != std::string::npos;
        };
        if (data.op == Op::Data && (mayCall("total") || mayCall("average")) && !hasTotal(data))
            addTotalsOf(*(expressions_[data.text] = checker.compiled(data, claim.group != nullptr)),
                        job);
    });
    if (totals_.size() > 1)
        blame(formula_, true, unmet, checker, job);
}

void Addends::addTotalsOf(const Expression& test, const Job& job) {
    if (isConnective(test)) {
        for (const ExpressionPtr& operand : test.operands)
            addTotalsOf(*operand, job);
        return;
    }
    forEachPart(test, [&](const Expression& part) {
        if (const Aggregate* total = part.aggregate.get();
            total != nullptr && total->adds() && total->same.empty() &&
            total->extent == Aggregate::Extent::Whole)
            totals_.push_back({&test, total->value->column, total->per,
                               membersOf(*total, log_, job), BitVector(log_.eventCount())});
    });
}

bool Addends::hasTotal(const Formula& formula) const {
    return formula.op == Op::Data
               ? expressions_.contains(formula.text)
               : std::ranges::any_of(formula.operands,
                                     [&](const FormulaPtr& it) { return hasTotal(*it); });
}

void Addends::blame(const FormulaPtr& part, bool wanted, BitVector events, Checker& checker,
                    Job& job) {
    if (!events.any() || !hasTotal(*part))
        return;
    events -= checker.truthOf(wanted ? part : applied(Op::Not, {part}), {}, events, job);
    if (part->op == Op::Data) {
        const Expression& whole = *expressions_.at(part->text);
        KnownAggregates known;
        for (const Total& total : totals_)
            if (isConnective(whole) && !total.test->isCostly)
                checker.addTotals(*total.test, events, job, known);
        Context context(log_, job, &known);
        events.forEachSet(0, events.size(), [&](std::size_t event) {
            job.throwIfCancelled();
            context.bindings.fill(static_cast<EventIndex>(event));
            blame(whole, wanted, context);
        });
    }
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

void Addends::blame(const Expression& test, bool wanted, Context& context) {
    for (Total& total : totals_)
        if (total.test == &test)
            total.failures.set(context.bindings[presentVariable]);
    if (!isConnective(test))
        return;
    wanted = wanted != (test.kind == Expression::Kind::Not);
    for (const ExpressionPtr& operand : test.operands)
        if (!surelyIs(wanted, *operand, context))
            blame(*operand, wanted, context);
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
