#include "findings/audit.h"

namespace dltl::core {

Audit::Audit(Register& findings, std::string store, const std::string& baseline)
    : findings_(findings), store_(std::move(store), findings.log().files()),
      hasBaseline_(!baseline.empty()) {
    findings_.recognise(store_.knownRules());
    findings_.setTrends(store_.trends());
    if (!hasBaseline_) {
        compareWithLastRun();
        return;
    }
    std::vector<KnownFinding> known;
    readFindings(baseline, findings_.job(), [&](FindingsRow row) {
        if (!row.isPassedCase())
            known.push_back(row.finding);
        if (row.hasReview())
            reviewsOfBaseline_.push_back(std::move(row));
    });
    findings_.compareWith(std::move(known));
    completeFacts(reviewsOfBaseline_, findings_);
}

void Audit::compareWithLastRun() {
    if (std::optional<std::vector<KnownFinding>> known = store_.knownFindings())
        findings_.compareWith(std::move(*known));
}

ReviewImport Audit::importReviews(const std::string& path, const std::string& reviewer) {
    return core::importReviews(path, findings_, store_, reviewer);
}

void Audit::applyReviews() {
    ReviewHistories histories = store_.histories();
    for (const FindingsRow& row : reviewsOfBaseline_) {
        if (histories.contains(row.finding.id))
            continue;
        Review& review = histories[row.finding.id].emplace_back(row.review);
        review.time = review.time == 0 ? secondsNow() : review.time;
        review.isStored = false;
    }
    findings_.setReviews(std::move(histories));
}

bool Audit::hasViolation(bool onlyNew) const {
    const FindingCounts counts = findings_.counts();
    return counts.newOnes + (onlyNew ? 0 : counts.stillOpen) > 0;
}

void Audit::saveRun() {
    if (hasBaseline_)
        compareWithLastRun();
    store_.saveRun(findings_);
}

} // namespace dltl::core
