#include "analysis/part_truth.h"

namespace dltl::core {

FormulaTruth truthOfPart(const Result& result, const FormulaPtr& part, Pin pin, EventRange events,
                         Checker& checker, Job& job) {
    BitVector care(checker.log().eventCount());
    care.assign(events.begin, events.end, true);
    const auto under = [&](const Reading& reading) {
        return checker.truthOf(part, pin, care, job, reading);
    };
    FormulaTruth found{.formula = part, .truth = under({})};
    if (result.allowsPending())
        found.orPending = under({.pendingHolds = true});
    if (!result.isClassic())
        found.orUnknown = under({.unknownHolds = true, .pendingHolds = true});
    return found;
}

Outcome outcomeAt(const FormulaTruth& found, EventIndex event) {
    const auto has = [&](const BitVector& bits) { return event < bits.size() && bits[event]; };
    return has(found.truth)       ? Outcome::Passed
           : has(found.orPending) ? Outcome::Pending
           : has(found.orUnknown) ? Outcome::Unknown
                                  : Outcome::Failed;
}

} // namespace dltl::core
