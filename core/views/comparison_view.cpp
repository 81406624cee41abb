#include "views/comparison_view.h"

#include "report/messages.h"

namespace dltl::core {

std::pair<int, int> firstPairToCompare(std::optional<std::size_t> rule, bool hasDraft, int count) {
    const int own = rule ? static_cast<int>(*rule) + 1 : 0;
    if (rule && hasDraft)
        return {0, own};
    return {own, own + 1 < count ? own + 1 : std::max(0, own - 1)};
}

std::string comparisonNote(const Comparison& comparison, const Result& first,
                           const Result& second) {
    const std::vector<Diagnostic>& warnings =
        first.warnings.empty() ? second.warnings : first.warnings;
    return comparison.finding() + (warnings.empty() ? " A click on a count lists those traces."
                                                    : " ⚠ " + asSentence(warnings[0]));
}

} // namespace dltl::core
