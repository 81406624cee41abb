#include "findings/review_import.h"

#include "base/input_file.h"
#include "base/qt_text.h"
#include "log/pseudonyms.h"

#include <QFileInfo>
#include <unordered_set>

namespace dltl::core {
namespace {

bool saysTheSame(const Review& a, const Review& b) {
    return a.status == b.status && a.comment == b.comment;
}

std::span<const Review> historyIn(const ReviewHistories& histories, FindingId id) {
    const auto found = histories.find(id);
    return found == histories.end() ? std::span<const Review>() : found->second;
}

/// The review that a row was written with, and how it showed there.
struct Base {
    const Review* stored = nullptr;
    Review shown;
};

Base baseOf(const FindingsRow& row, std::span<const Review> history) {
    for (auto review = history.rbegin(); review != history.rend() && row.stamp; ++review)
        for (const Review& shown : {*review, review->asOutOfDate()})
            if (shown.stamp() == row.stamp)
                return {&*review, shown};
    return {};
}

/// The row's review, without the words that said that the earlier one was out of date.
Review withOwnComment(const FindingsRow& row, const Base& base) {
    Review review = row.review;
    if (base.stored != nullptr && review.comment.starts_with(base.shown.comment))
        review.comment.replace(0, base.shown.comment.size(), base.stored->comment);
    return review;
}

/// The rows with a review, or that had one. Those without facts get the present ones.
std::vector<FindingsRow> reviewedRows(const std::string& path, const Register& all,
                                      std::vector<KnownFinding>* known = nullptr) {
    std::vector<FindingsRow> rows;
    std::set<FindingId> ids;
    readFindings(path, all.job(), [&](FindingsRow row) {
        if (known != nullptr && !row.isPassedCase())
            known->push_back(row.finding);
        if (row.hasReview() || row.stamp) {
            ids.insert(row.finding.id);
            rows.push_back(std::move(row));
        }
    });
    const auto present = all.blankReviews(ids);
    for (FindingsRow& row : rows) {
        const auto found = present.find(row.finding.id);
        row.isPresent = found != present.end() || row.isPassedCase();
        if (found == present.end())
            continue;
        if (row.review.facts == 0 && !row.review.amount)
            row.review.amount = found->second.amount;
        if (row.review.facts == 0)
            row.review.facts = found->second.facts;
        if (row.review.amount)
            row.review.amountColumn = found->second.amountColumn;
    }
    return rows;
}

std::string inWords(const Review& review, const EventLog& log) {
    const Pseudonyms* pseudonyms = pseudonymsOf(log);
    return concat(nameOf(review.status), review.reviewer.empty() ? "" : " by ",
                  pseudonyms != nullptr ? pseudonyms->of(review.reviewer) : review.reviewer,
                  review.comment.empty() ? "" : concat(" (", cited(review.comment), ')'));
}

} // namespace

ReviewImport importReviews(const std::string& path, const Register& all, ReviewStore& store,
                           const std::string& reviewer) {
    const std::vector<FindingsRow> rows = reviewedRows(path, all);
    ReviewImport done;
    store.addReviews([&](ReviewHistories histories) {
        std::vector<Review> added;
        for (const FindingsRow& row : rows) {
            const std::span history = historyIn(histories, row.finding.id);
            const Base base = baseOf(row, history);
            if (saysTheSame(row.review, base.shown))
                continue;
            Review review = withOwnComment(row, base);
            const Review* inForce = reviewInForce(histories, row.finding.id);
            const std::span since =
                history.subspan(base.stored != nullptr ? base.stored - history.data() + 1 : 0);
            if (std::ranges::any_of(since, [&](const Review& it) {
                    return saysTheSame(it.asOutOfDate(), review) ||
                           (saysTheSame(it, review) && it.facts == review.facts &&
                            it.amount == review.amount);
                }))
                continue;
            // The cells of the earlier review stay, unless someone thinks of changing them.
            if (review.reviewer.empty() || review.reviewer == base.shown.reviewer ||
                (base.stored != nullptr && isPseudonym(review.reviewer)))
                review.reviewer = reviewer;
            if (review.time == 0 || std::abs(review.time - base.shown.time) < 60)
                review.time = secondsNow();
            review.isSetAside =
                inForce != base.stored && inForce != nullptr && !saysTheSame(*inForce, review);
            if (review.isSetAside) {
                done.conflicts.push_back(
                    warning(concat(idText(review.finding), " is ", inWords(review, all.log()),
                                   " here, but meanwhile ", inWords(*inForce, all.log()),
                                   "; that stays, and this is kept in the history"),
                            row.place));
            } else {
                ++done.taken;
                done.absent += row.isPresent ? 0 : 1;
            }
            histories[review.finding].push_back(added.emplace_back(std::move(review)));
        }
        return added;
    });
    return done;
}

void reviewFindings(const std::vector<FindingId>& ids, ReviewStatus status,
                    const std::optional<std::string>& comment, const std::string& reviewer,
                    const Register& all, ReviewStore& store) {
    const auto present = all.blankReviews({ids.begin(), ids.end()});
    for (const FindingId id : ids)
        if (!present.contains(id))
            throw Failure(
                concat("this run has no finding ", idText(id), ", so nothing was reviewed"));
    store.addReviews([&](const ReviewHistories& histories) {
        std::vector<Review> added;
        for (const auto& [id, blank] : present) {
            const Review* inForce = reviewInForce(histories, id);
            Review& review = added.emplace_back(blank);
            review.status = status;
            review.comment = comment              ? plainComment(*comment)
                             : inForce != nullptr ? inForce->comment
                                                  : "";
            review.reviewer = reviewer;
            review.time = secondsNow();
        }
        return added;
    });
}

void compareWithBaseline(Register& all, const std::string& path) {
    ReviewHistories histories = all.histories();
    std::vector<KnownFinding> known;
    for (FindingsRow& row : reviewedRows(path, all, &known)) {
        if (!row.hasReview() || histories.contains(row.finding.id))
            continue;
        row.review.time = row.review.time == 0 ? secondsNow() : row.review.time;
        row.review.isStored = false;
        histories[row.finding.id].push_back(std::move(row.review));
    }
    all.setReviews(std::move(histories));
    all.compareWith(std::move(known));
}

void refuseToLoseReviews(const std::string& path, const FindingList& list) {
    if (!isFile(path))
        return;
    std::unordered_set<FindingId> listed;
    for (std::size_t rule = 0; rule < list.all.rules().size(); ++rule)
        for (const Finding& finding : list.of(rule))
            if (list.all.histories().contains(finding.id))
                listed.insert(finding.id);
    std::size_t lost = 0;
    try {
        readFindings(path, list.all.job(), [&](const FindingsRow& row) {
            const std::span history = historyIn(list.all.histories(), row.finding.id);
            const Base base = baseOf(row, history);
            const auto keepsIt = [&](const Review& it) {
                return (it.isStored || listed.contains(it.finding)) &&
                       (saysTheSame(it, row.review) || saysTheSame(it, withOwnComment(row, base)) ||
                        saysTheSame(it.asOutOfDate(), row.review));
            };
            if (row.hasReview() && std::ranges::none_of(history, keepsIt))
                ++lost;
        });
    } catch (const Failure& failure) {
        if (failure.diagnostic().code != DiagnosticCode::NoFindingsFile &&
            QFileInfo(qt(path)).size() > 0)
            throw Failure(
                concat("this file is not replaced, since it may hold reviews and cannot be read: ",
                       failure.what(), ". Remove it, or choose another name"),
                failure.diagnostic().place);
    }
    if (lost > 0)
        throw Failure(compose("this file is not replaced, since it holds ", counted(lost, "review"),
                              " that nothing else has; take them in with ",
                              optionFlag("import-reviews"), ", or choose another name"),
                      Place{path});
}

} // namespace dltl::core
