// Which findings are listed, and in what order.
#pragma once

#include "state/findings.h"

namespace dltl::ui {

using core::FindingListing;
using FindingListingPtr = std::shared_ptr<const FindingListing>;

class FindingBrowsing : public QObject {
    Q_OBJECT

public:
    FindingBrowsing(const Document& document, const Findings& findings, Lanes& lanes,
                    Notices& notices);

    /// Null while there is no snapshot.
    const FindingListingPtr& listing() const { return listing_; }
    /// Whether the listing has yet to follow the rules or the query.
    bool isStale() const {
        return !findings_.isCurrent() || !listing_ || listing_->query != query_ || isOfOtherRules_;
    }
    const core::FindingQuery& query() const { return query_; }
    void setQuery(core::FindingQuery query);

signals:
    void changed();

private:
    void relist(int delayMilliseconds = 0);

    const Findings& findings_;
    Notices& notices_;
    core::FindingQuery query_;
    FindingListingPtr listing_;
    bool isOfOtherRules_ = false;
    Lane lane_;
};

} // namespace dltl::ui
