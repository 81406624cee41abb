#include "findings/reviewing.h"

#include "base/ranges.h"
#include "base/text.h"

#include <unordered_set>

namespace dltl::core {

std::vector<ReviewChange> storeReviews(const ReviewRequest& request, const Register& all,
                                       ReviewStore& store) {
    std::unordered_set<FindingId> lacking(request.findings.begin(), request.findings.end());
    std::vector<ReviewChange> changes;
    all.forEachFinding([&](FindingId id) { return lacking.erase(id) > 0; },
                       [&](const Finding&, Review blank) {
                           blank.reviewer = request.reviewer;
                           blank.time = secondsNow();
                           changes.push_back({blank, blank});
                       });
    if (!lacking.empty())
        throw Failure(concat("this run has no finding ", idText(std::ranges::min(lacking)),
                             ", so nothing was reviewed"));

    store.addReviews(all.rules(), [&](const ReviewHistories& histories) {
        for (auto& [before, after] : changes) {
            if (const Review* inForce = reviewInForce(histories, after.finding))
                before = *inForce;
            // A comment must not renew a status that is out of date.
            const Review* known = reviewInForce(all.histories(), after.finding);
            after.status =
                request.status.value_or(known != nullptr && known->stamp() == before.stamp()
                                            ? all.reviewOf(after.finding)->status
                                            : before.status);
            after.comment = request.comment ? plainComment(*request.comment) : before.comment;
            if (request.comment && request.addsToComment && !before.comment.empty() &&
                after.comment != before.comment)
                after.comment = plainComment(before.comment +
                                             (after.comment.empty() ? "" : "; " + after.comment));
        }
        return transformed(changes, &ReviewChange::after);
    });
    return changes;
}

std::size_t reverseReviews(std::vector<ReviewChange>& changes, ReviewStore& store) {
    std::vector<ReviewChange> reversed;
    store.addReviews({}, [&](const ReviewHistories& histories) {
        for (const auto& [before, after] : changes)
            if (const Review* inForce = reviewInForce(histories, after.finding);
                inForce != nullptr && inForce->stamp() == after.stamp())
                reversed.push_back({after, before});
        return transformed(reversed, &ReviewChange::after);
    });
    changes.swap(reversed);
    return reversed.size() - changes.size();
}

} // namespace dltl::core
