#include "analysis/triggers.h"

#include "formula/shapes.h"

namespace dltl::core {

std::shared_ptr<const Triggers> findTriggers(const FormulaPtr& formula, const Outcomes& outcomes,
                                             Checker& checker, Job& job) {
    const std::vector<Obligation> obligations = obligationsOf(formula);
    if (obligations.empty())
        return nullptr;
    const BitVector events = outcomes.eventsInScope();
    Triggers found{BitVector(events.size()), BitVector(events.size())};
    for (const Obligation& obligation : obligations) {
        const BitVector active =
            checker.truthOf(obligation.trigger, {}, events, job, {.unknownHolds = true}) & events;
        if (outcomes.tally().violated() > 0)
            found.violating |= active - checker.truthOf(obligation.body, {}, events, job);
        found.all |= active;
    }
    return std::make_shared<const Triggers>(std::move(found));
}

} // namespace dltl::core
