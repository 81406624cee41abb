#include "analysis/triggers.h"

#include "analysis/result.h"
#include "formula/shapes.h"

namespace dltl::core {

std::shared_ptr<const Triggers> findTriggers(const Result& result, Checker& checker, Job& job) {
    const Outcomes& outcomes = *result.outcomes;
    const std::vector<Obligation> obligations = obligationsOf(result.tree);
    if (obligations.empty())
        return nullptr;
    const BitVector events = outcomes.eventsInScope();
    Triggers found{BitVector(events.size()), BitVector(events.size()), BitVector(events.size())};
    for (const Obligation& obligation : obligations) {
        const BitVector active =
            checker.truthOf(obligation.trigger, {}, events, job, {.unknownHolds = true}) & events;
        found.all |= active;
        if (outcomes.tally().violated() == 0)
            continue;
        BitVector unmet = active - checker.truthOf(obligation.body, {}, events, job);
        found.undecided |= unmet;
        if (result.allowsPending())
            unmet -= checker.truthOf(obligation.body, {}, unmet, job,
                                     {.unknownHolds = true, .pendingHolds = true});
        found.violating |= unmet;
    }
    if (const TraceScopePtr& scope = outcomes.scope(); scope && scope->uncertainEvents.size() > 0)
        found.violating -= scope->uncertainEvents;
    found.undecided -= found.violating;
    return std::make_shared<const Triggers>(std::move(found));
}

} // namespace dltl::core
