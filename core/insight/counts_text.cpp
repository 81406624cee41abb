#include "insight/counts_text.h"

#include "base/text.h"

namespace dltl::core {

std::string_view nameOf(Outcome outcome) {
    return outcome == Outcome::Failed          ? "violated"
           : outcome == Outcome::NotApplicable ? "vacuous"
                                               : "satisfied";
}

std::string tallyText(const Tally& tally) {
    std::vector<std::string> parts;
    for (const Outcome outcome : allOutcomes)
        if (outcome != Outcome::NotApplicable || tally.vacuous() > 0)
            parts.push_back(concat(grouped(tally.of(outcome)), ' ', nameOf(outcome)));
    return join(parts, ", ");
}

std::string activationsText(const Result& result) {
    if (!result.triggerCounts)
        return {};
    const auto [all, violating] = *result.triggerCounts;
    return concat(counted(all, "activation"),
                  all == 0 ? "" : concat(", ", grouped(violating), " violating"));
}

std::string problemsOf(const RuleResults& results) {
    const std::size_t count = results.faultCount > 0 ? results.faultCount : results.warnedCount;
    return count == 0 ? ""
                      : concat(results.faultCount > 0 ? "No result" : "Warnings", " for ",
                               grouped(count), " of ", counted(results.all.size(), "formula"), '.');
}

std::string scopeSizeText(const TraceScope& scope) {
    return concat(grouped(scope.traces.count()), " of ", counted(scope.traces.size(), "trace"));
}

} // namespace dltl::core
