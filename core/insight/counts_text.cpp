#include "insight/counts_text.h"

#include "base/number_text.h"
#include "base/text.h"
#include "log/display.h"

namespace dltl::core {

std::string_view nameOf(Outcome outcome) {
    constexpr auto names = std::to_array<std::string_view>(
        {"passed", "not applicable", "pending", "unknown", "failed"});
    return names[static_cast<std::size_t>(outcome)];
}

std::string keyOf(Outcome outcome) {
    std::string key(nameOf(outcome));
    std::ranges::replace(key, ' ', '_');
    return key;
}

std::string passRateText(const Tally& tally) {
    return tally.decided() > 0 ? percentText(tally.of(Outcome::Passed), tally.decided())
           : tally.vacuous() == tally.total() ? "never applied"
                                              : "undecided";
}

std::string outcomeHeadings() {
    std::string line;
    for (const Outcome outcome : allOutcomes)
        line += keyOf(outcome) + ',';
    return line + "pass_rate";
}

std::string outcomeCells(const Tally& tally) {
    std::string line;
    for (const Outcome outcome : allOutcomes)
        line += concat(tally.of(outcome), ',');
    return line + (tally.passRate() ? formatFloat(*tally.passRate()) : "");
}

std::string tallyText(const Tally& tally) {
    std::vector<std::string> parts;
    for (const Outcome outcome : allOutcomes)
        if (outcome == Outcome::Passed || outcome == Outcome::Failed || tally.of(outcome) > 0)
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
