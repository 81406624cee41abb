#include "engine/activations.h"

#include "engine/kernels.h"
#include "formula/shapes.h"
#include <chrono>

namespace dltl::core {

void countActivations(CheckResult& result, Checker& checker, Job& job) {
    const std::vector<Obligation> obligations = obligationsOf(result.formula);
    Verdicts& verdicts = result.verdicts;
    if (obligations.empty() || verdicts.activations() != nullptr)
        return;
    const auto start = std::chrono::steady_clock::now();
    const std::size_t size = verdicts.log().eventCount();
    const BitVector events = verdicts.scope() ? verdicts.scope()->events : BitVector(size, true);
    Activations found{BitVector(size), BitVector(size)};
    try {
        for (const Obligation& obligation : obligations) {
            const BitVector active = checker.truthOf(obligation.trigger, {}, events, job) & events;
            if (verdicts.violatedCount() > 0)
                found.violating |= active - checker.truthOf(obligation.body, {}, events, job);
            found.all |= active;
        }
    } catch (const Failure& failure) {
        // The check itself may not have needed the trigger at every event.
        return result.warnings.push_back(
            warning(std::string("the vacuous traces could not be counted: ") + failure.what()));
    }
    found.vacuousStarts =
        verdicts.starts() - Kernels(verdicts.log(), Direction::Future).eventually(found.all);
    verdicts.setActivations(std::move(found));
    result.seconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

CheckResult checkWithActivations(std::string_view text, Checker& checker, Job& job) {
    CheckResult result = checker.check(text, job);
    countActivations(result, checker, job);
    return result;
}

} // namespace dltl::core
