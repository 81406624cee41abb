#include "state/finding_browsing.h"

namespace dltl::ui {

FindingBrowsing::FindingBrowsing(const Document& document, const Findings& findings, Lanes& lanes,
                                 Notices& notices)
    : findings_(findings), notices_(notices), lane_(lanes) {
    connect(&document, &Document::replaced, this, [this] { query_ = {}; });
    connect(&findings, &Findings::changed, this, [this, &document] {
        if (!findings_.isCurrent()) {
            // What was picked under other rules, or in another log, would no longer be what its
            // label says.
            isOfOtherRules_ = true;
            query_.pick = listing_ && query_.pick == listing_->query.pick ? nullptr : query_.pick;
            if (!document.findRule(query_.rule)) {
                query_.rule.clear();
                query_.expansion.reset();
            }
        }
        relist();
    });
    connect(&document, &Document::logChanged, this, [this] {
        query_ = {
            .groupBy = query_.groupBy, .order = query_.order, .isDescending = query_.isDescending};
    });
}

void FindingBrowsing::setQuery(core::FindingQuery query) {
    constexpr int typingMilliseconds = 120;
    const bool isTyping = query.search != query_.search;
    query_ = std::move(query);
    relist(isTyping ? typingMilliseconds : 0);
}

void FindingBrowsing::relist(int delayMilliseconds) {
    lane_.cancel();
    if (!findings_.snapshot())
        listing_ = nullptr;
    if (findings_.isCurrent())
        lane_.compute(
            [findings = findings_.snapshot(), query = query_](core::Job& job) {
                return std::make_shared<const FindingListing>(FindingListing{
                    findings, query,
                    core::selectFindings(findings->all, findings->log->profile, query, job)});
            },
            [this](FindingListingPtr listing) {
                listing_ = std::move(listing);
                isOfOtherRules_ = false;
                emit changed();
            },
            notices_.onFailure("findings"), delayMilliseconds);
    emit changed();
}

} // namespace dltl::ui
