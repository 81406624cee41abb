#include "views/finding_words.h"

#include "base/text.h"
#include "insight/counts_text.h"
#include "report/messages.h"
#include "views/finding_rows.h"

#include <QDateTime>
#include <QLocale>

namespace dltl::core {

std::string reasonTextOf(FindingRef place, const Register& all, Evaluator& evaluator, Job& job) {
    try {
        return Detailer(all.rules()[place.rule], evaluator, job).of(place.in(all)).reason;
    } catch (const Failure& failure) {
        return asSentence(failure.diagnostic());
    }
}

ReviewStanding standingOf(FindingId finding, const Register& all) {
    const Review* review = reviewInForce(all.histories(), finding);
    if (review == nullptr || review->saysTheSameAs({})) // As after an undo.
        return {"Not reviewed yet"};
    const bool isJudged = review->status != ReviewStatus::Open;
    if (isJudged && all.hasOutOfDateReview(finding))
        return {concat("It has changed since it was ", nameOf(review->status)), review->comment};
    const QString day =
        QLocale::c().toString(QDateTime::fromSecsSinceEpoch(review->time), u"d MMM yyyy");
    return {concat(isJudged ? concat("Marked ", nameOf(review->status)) : "Commented",
                   review->reviewer.empty() ? "" : " by " + review->reviewer, " on ",
                   day.toStdString()),
            review->comment, isJudged};
}

std::string failureKindsText(const RuleFindings& rule) {
    const auto failed = static_cast<std::size_t>(
        std::ranges::count(rule.findings, Outcome::Failed, &Finding::outcome));
    if (failed == 0)
        return {};
    return concat(failed == rule.result->tally().of(Outcome::Failed)
                      ? ""
                      : concat(", ", grouped(failed), " times"),
                  ": ", kindsText(rule, Outcome::Failed));
}

FailureChange failureChangeOf(const RuleFindings& rule, const Register& all) {
    const std::optional<TrendPoint> earlier = all.comparableRunOf(rule);
    if (!earlier)
        return {"", "The last export was not checked with this very rule, filter and calendar."};
    const std::size_t before = earlier->tally.of(Outcome::Failed);
    const std::size_t now = rule.result->tally().of(Outcome::Failed);
    return {now == before  ? "–"
            : now > before ? "▲ " + grouped(now - before)
                           : "▼ " + grouped(before - now),
            concat(counted(before, "case"), " failed in ", earlier->log, ", at a pass rate of ",
                   passRateText(earlier->tally)),
            static_cast<double>(now) - static_cast<double>(before)};
}

} // namespace dltl::core
