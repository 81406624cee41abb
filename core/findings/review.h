// What someone said of a finding.
#pragma once

#include "findings/finding.h"

#include <unordered_map>

namespace dltl::core {

enum class ReviewStatus : std::uint8_t { Open, Confirmed, Accepted, Resolved };
inline constexpr auto reviewStatusNames =
    std::to_array<std::string_view>({"open", "confirmed", "accepted", "resolved"});

inline std::string_view nameOf(ReviewStatus status) {
    return reviewStatusNames[static_cast<std::size_t>(status)];
}
/// In any letter case. Throws a Failure.
ReviewStatus reviewStatusNamed(std::string_view name);

/// Trimmed, with one kind of line break. Throws a Failure if it is too long.
std::string plainComment(std::string_view comment);

struct Review {
    FindingId finding = 0;
    ReviewStatus status = ReviewStatus::Open;
    std::string comment;
    std::string reviewer;
    std::int64_t time = 0; ///< Seconds since 1970 UTC.

    // What it was made on.
    std::uint64_t facts = 0;
    std::string amounts; ///< From `AmountFacts`.
    std::string source;  ///< Tells the row that it was imported from; empty if it was not.

    /// It conflicted with another, and is only kept in the history.
    bool isSetAside = false;
    bool isStored = true; ///< If not, it comes from a baseline, and lasts for this run.

    bool saysTheSameAs(const Review& that) const {
        return status == that.status && comment == that.comment;
    }
    /// It counts as open, and its comment says what it was.
    Review asOutOfDate() const;
    /// Tells it from the finding's other reviews.
    std::uint32_t stamp() const;
};

/// What a row of a findings file showed when it was written, to tell what was edited since.
struct ShownReview {
    std::uint32_t stamp = 0; ///< Of the review behind it; 0 if there was none.
    ReviewStatus status = ReviewStatus::Open;
    std::uint32_t comment = digestOfComment("");

    static std::uint32_t digestOfComment(std::string_view comment);
    /// For the last part of the row's `facts`, and back.
    std::string text() const;
    static ShownReview parse(std::string_view text);
};

/// Each finding's, the oldest first.
using ReviewHistories = std::unordered_map<FindingId, std::vector<Review>>;

std::span<const Review> historyIn(const ReviewHistories& histories, FindingId finding);
/// The last that is not set aside; or null.
const Review* reviewInForce(const ReviewHistories& histories, FindingId finding);

std::int64_t secondsNow();
/// The name under which the user is logged in.
std::string usualReviewer();

} // namespace dltl::core
