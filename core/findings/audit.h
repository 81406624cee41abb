// Joins the findings of a run to what is stored of reviews and earlier runs.
#pragma once

#include "findings/review_import.h"
#include "findings/reviewing.h"

namespace dltl::core {

class Audit {
public:
    /// All rules must have been added. It compares them with the baseline if there is one, and else
    /// with the last saved run. The path of the store may be empty, if nothing is to be saved.
    Audit(Register& findings, std::string store, const std::string& baseline = {});

    ReviewImport importReviews(const std::string& path, const std::string& reviewer);
    void review(const ReviewRequest& request) { storeReviews(request, findings_, store_); }
    /// Shows the stored reviews in the register, and the baseline's where there are none.
    void applyReviews();

    /// Whether an exception is not accepted.
    bool hasViolation(bool onlyNew) const;
    /// What is new is then known, so this comes after all files are written.
    void saveRun();

private:
    void compareWithLastRun();

    Register& findings_;
    ReviewStore store_;
    bool hasBaseline_;
    std::vector<FindingsRow> reviewsOfBaseline_;
};

} // namespace dltl::core
