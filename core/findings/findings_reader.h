// Reads a findings file, as it was written or as a spreadsheet saved it again.
#pragma once

#include "base/job.h"
#include "findings/review.h"
#include "findings/runs.h"

namespace dltl::core {

struct FindingsRow {
    KnownFinding finding;
    /// Its `facts` are 0 if the file lacks them, and its time if the file gives none.
    Review review;
    ShownReview shown;
    Place place;

    bool hasReview() const {
        return review.status != ReviewStatus::Open || !review.comment.empty();
    }
    bool hasOwnComment() const {
        return ShownReview::digestOfComment(review.comment) != shown.comment;
    }
    bool isEdited() const { return review.status != shown.status || hasOwnComment(); }
    bool isPassedCase() const { return finding.outcome == "passed"; }
};

/// Of a workbook, every sheet that has findings. Throws a Failure if it is no findings file, or if
/// a row's id or status cannot be read. The code is NoFindingsFile in the first case.
void readFindings(const std::string& path, Job& job, const std::function<void(FindingsRow)>& take);

} // namespace dltl::core
