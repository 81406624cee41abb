#include "engine/fast_engine.h"

#include "engine/aggregates.h"
#include "engine/closed_evaluator.h"
#include "engine/planner.h"

namespace dltl::core {

Evaluation FastEngine::evaluate(const BoundFormula& formula, bool unknownHolds,
                                const BitVector& care, Job& job, bool keepsToThisThread) {
    // Nodes are never freed one by one, so a long session starts afresh now and then.
    constexpr std::size_t mostNodes = 100'000;
    if (plan_.size() > mostNodes) {
        cache_ = TruthCache(options_.cacheBytes);
        plan_ = Plan();
    }

    EngineOptions options = options_;
    options.threads = keepsToThisThread ? 1 : options.threads;
    const Sequences cases(log_);
    KnownAggregates aggregates;
    std::atomic<std::size_t> searchSteps = 0;
    const CheckState check{log_, options, job, cases, plan_, aggregates, searchSteps, &standIn_};
    std::optional<BoundFormula> changed = replaced_ ? std::optional(formula) : std::nullopt;
    if (changed)
        for (auto& [node, atom] : changed->atoms)
            atom = atom == replaced_ ? standInId_ : atom;
    Faults faults;
    Evaluation result{
        ClosedEvaluator(check, cache_)
            .evaluate(planFormula(changed ? *changed : formula, log_, unknownHolds, plan_), care,
                      faults)};
    for (const auto& [id, fault] : faults.all())
        result.faults.push_back({fault.test->span, fault.event, fault.message});
    result.hasMetUnknown = !log_.isClassic() && (faults.hasGaps() || !faults.all().empty());
    result.caveats = faults.caveats();
    result.searchSteps = searchSteps;
    return result;
}

void FastEngine::standIn(std::optional<AtomId> atom, BitVector events) {
    replaced_ = atom;
    --standInId_;
    standIn_ = std::move(events);
}

KnownAggregates FastEngine::aggregatesOf(const Expression& expression, const BitVector& care,
                                         Job& job) {
    const Sequences cases(log_);
    KnownAggregates aggregates;
    std::atomic<std::size_t> searchSteps = 0;
    const CheckState check{log_, options_, job, cases, plan_, aggregates, searchSteps};
    Faults warnedOfByTheCheck;
    ClosedEvaluator evaluator(check, cache_);
    computeAggregates(expression, {}, care, evaluator, warnedOfByTheCheck);
    return aggregates;
}

} // namespace dltl::core
