#include "findings/review_import.h"

#include "base/text.h"
#include "log/pseudonyms.h"

#include <ranges>

namespace dltl::core {
namespace {

const Review* lastSuch(FindingId id, const ReviewHistories& histories,
                       const std::function<bool(const Review&)>& isSuch) {
    for (const Review& review : historyIn(histories, id) | std::views::reverse)
        if (isSuch(review))
            return &review;
    return nullptr;
}

/// The review that the row was written with.
const Review* baseOf(const FindingsRow& row, const ReviewHistories& histories) {
    return lastSuch(row.finding.id, histories,
                    [&](const Review& it) { return it.stamp() == row.shown.stamp; });
}

std::string inWords(const Review& review, const EventLog& log) {
    return concat(nameOf(review.status), review.reviewer.empty() ? "" : " by ",
                  shownPerson(review.reviewer, log),
                  review.comment.empty()
                      ? ""
                      : concat(" (", cited(withoutAnyNames(review.comment, log)), ')'));
}

/// Nothing if the store has all that the row says.
std::optional<Review> newReviewIn(const FindingsRow& row, const ReviewHistories& histories,
                                  const std::string& reviewer) {
    const FindingId id = row.finding.id;
    const Review* base = baseOf(row, histories);
    const Review* inForce = reviewInForce(histories, id);
    const Review* fromThisRow =
        lastSuch(id, histories, [&](const Review& it) { return it.source == row.review.source; });
    Review review = reviewIn(row, histories);
    const bool isInForce = inForce != nullptr && inForce->saysTheSameAs(review) &&
                           inForce->facts == review.facts && inForce->amounts == review.amounts;
    // A file that was written with another store, or with a baseline, may bring reviews unedited.
    const bool isNews = row.isEdited() || (base == nullptr && row.hasReview());
    if (isInForce || (fromThisRow != nullptr ? fromThisRow->saysTheSameAs(review) : !isNews))
        return std::nullopt;
    // Whoever changes a status seldom changes the earlier review's name and time too.
    if (review.reviewer.empty() ||
        (base != nullptr && (review.reviewer == base->reviewer || isPseudonym(review.reviewer))))
        review.reviewer = reviewer;
    if (review.time == 0 || (base != nullptr && std::abs(review.time - base->time) < 60))
        review.time = secondsNow();
    review.isSetAside = inForce != nullptr && inForce != base && inForce != fromThisRow &&
                        !inForce->saysTheSameAs(review);
    return review;
}

} // namespace

Review reviewIn(const FindingsRow& row, const ReviewHistories& histories) {
    Review review = row.review;
    const Review* base = baseOf(row, histories);
    if (base == nullptr)
        return review;
    if (!row.hasOwnComment())
        review.comment = base->comment;
    else if (const std::string stale = base->asOutOfDate().comment;
             review.comment.starts_with(stale))
        review.comment.replace(0, stale.size(), base->comment);
    return review;
}

void completeFacts(std::vector<FindingsRow>& rows, const Register& all) {
    std::map<FindingId, std::vector<FindingsRow*>> lacking;
    for (FindingsRow& row : rows)
        if (row.review.facts == 0)
            lacking[row.finding.id].push_back(&row);
    all.forEachFinding([&](FindingId id) { return lacking.contains(id); },
                       [&](const Finding& finding, const Review& blank) {
                           const std::optional<double> now = all.amounts().of(finding);
                           for (FindingsRow* row : lacking.at(finding.id)) {
                               if (now && row->finding.amount &&
                                   amountText(*now) != amountText(*row->finding.amount))
                                   continue;
                               row->review.facts = blank.facts;
                               row->review.amounts = blank.amounts;
                           }
                       });
}

std::string ReviewImport::summary() const {
    return concat("took in ", counted(taken, "review"),
                  conflicts.empty() ? "" : ", with " + counted(conflicts.size(), "conflict"));
}

ReviewImport importReviews(const std::string& path, const Register& all, ReviewStore& store,
                           const std::string& reviewer) {
    const ReviewHistories before = store.histories();
    std::vector<FindingsRow> rows;
    readFindings(path, all.job(), [&](FindingsRow row) {
        if (row.hasReview() || before.contains(row.finding.id))
            rows.push_back(std::move(row));
    });
    completeFacts(rows, all);
    ReviewImport done;
    store.addReviews(all.rules(), [&](ReviewHistories histories) {
        std::vector<Review> added;
        for (const FindingsRow& row : rows) {
            const std::optional<Review> review = newReviewIn(row, histories, reviewer);
            if (!review)
                continue;
            if (review->isSetAside)
                done.conflicts.push_back(
                    warning(concat(idText(review->finding), " is ", inWords(*review, all.log()),
                                   " here, but meanwhile ",
                                   inWords(*reviewInForce(histories, review->finding), all.log()),
                                   "; that stays, and this is kept in the history"),
                            row.place));
            else
                ++done.taken;
            histories[review->finding].push_back(added.emplace_back(*review));
        }
        return added;
    });
    return done;
}

} // namespace dltl::core
