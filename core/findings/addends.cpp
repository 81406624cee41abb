#include "findings/addends.h"

#include "expr/aggregate.h"
#include "expr/evaluate.h"

#include <set>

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

Addends::Addends(const CheckedClaim& claim, const Checker& checker, const Job& job) {
    const auto addTotal = [&](const Expression& part) {
        if (const Aggregate* total = part.aggregate.get();
            total != nullptr && total->adds() && total->same.empty() &&
            total->extent == Aggregate::Extent::Whole)
            totals_.push_back({total->value->column, membersOf(*total, checker.log(), job)});
    };
    std::set<std::string_view> seen;
    forEachSubformula(*claim.parts.whole, [&](const Formula& part) {
        const auto mayCall = [&](std::string_view name) {
            return part.text.find(name) != std::string::npos;
        };
        if (part.op == Op::Data && (mayCall("total") || mayCall("average")) &&
            seen.insert(part.text).second)
            forEachPart(*checker.compiled(part, claim.group != nullptr), addTotal);
    });
}

std::vector<EventIndex> Addends::of(const Column& column, EventRange events) const {
    std::vector<EventIndex> found;
    for (const Total& total : totals_)
        if (total.column == &column && found.empty())
            total.members.forEachSet(events.begin, events.end, [&](std::size_t event) {
                found.push_back(static_cast<EventIndex>(event));
            });
    return found;
}

} // namespace dltl::core
