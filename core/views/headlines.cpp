#include "views/headlines.h"

#include "base/text.h"
#include "log/display.h"

#include <cmath>

namespace dltl::core {

std::array<Headline, 5> headlinesOf(const LogOverview& overview) {
    const bool hasDates = !overview.firstDay.empty();
    return {
        Headline{.figure = grouped(overview.caseCount),
                 .words = (overview.caseCount == 1 ? "case, " : "cases, ") +
                          counted(overview.eventCount, "event")},
        Headline{.figure = overview.medianSeconds
                               ? durationText(std::round(*overview.medianSeconds))
                               : "–",
                 .words = "median duration of a case",
                 .cases = {.order = RowOrder::Duration, .isDescending = true}},
        Headline{grouped(overview.activityCount), "activities", Headline::Lead::Map},
        Headline{
            .figure = grouped(overview.variantCount),
            .words = "different paths",
            .cases = {.groupsByVariant = true, .order = RowOrder::GroupSize, .isDescending = true}},
        Headline{.figure = hasDates ? overview.firstDay : "–",
                 .words = hasDates ? "to " + overview.lastDay : "no dates",
                 .cases = {.order = RowOrder::Start}}};
}

std::array<Headline, 3> headlinesOf(const Register& all, const RegisterSummary& summary) {
    const FindingCounts& counts = summary.counts;
    const auto ofView = [](FindingView view, std::string figure, std::string words) {
        return Headline{std::move(figure), std::move(words), Headline::Lead::Findings, {}, view};
    };
    const bool isLikeForLike = std::ranges::all_of(
        all.rules(), [&](const RuleFindings& it) { return all.comparableRunOf(it).has_value(); });
    return {
        Headline{
            grouped(summary.failedCases.count()),
            summary.uncheckedCount == 0
                ? "cases break a rule"
                : concat("cases fail; ", counted(summary.uncheckedCount, "rule"), " not checked"),
            Headline::Lead::FailedCases},
        all.hasEarlierRun() ? ofView(FindingView::New, grouped(counts.newOnes),
                                     isLikeForLike ? "findings are new in this export"
                                                   : "new by this export or your changes")
                            : ofView(FindingView::Open, grouped(counts.of(ReviewStatus::Open)),
                                     "findings are open"),
        all.amounts().column() != nullptr
            ? ofView(FindingView::Open,
                     counts.openAtStake.empty() ? "0" : moneyText(counts.openAtStake),
                     "at stake in open findings")
            : ofView(FindingView::Pending, grouped(counts.pending), "findings are not yet due")};
}

} // namespace dltl::core
