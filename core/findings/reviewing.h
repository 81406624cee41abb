// Stores a review of some findings, and takes it back.
#pragma once

#include "findings/register.h"
#include "findings/store.h"

namespace dltl::core {

struct ReviewRequest {
    std::vector<FindingId> findings;
    // Without one of these, each finding keeps its own.
    std::optional<ReviewStatus> status;
    std::optional<std::string> comment;

    std::string reviewer;
    bool addsToComment = false; ///< For a reviewer who cannot see the comments that are there.
};

struct ReviewChange {
    Review before; ///< An open one, if the finding had none.
    Review after;
};

/// Throws a Failure, and stores nothing, if a finding is not in the register.
std::vector<ReviewChange> storeReviews(const ReviewRequest& request, const Register& all,
                                       ReviewStore& store);

/// Puts each `before` in force again, as a further review, and then swaps the two. A finding that
/// someone has reviewed since stays as it is. Returns how many do.
std::size_t reverseReviews(std::vector<ReviewChange>& changes, ReviewStore& store);

} // namespace dltl::core
