// Joins the findings of a run to what is stored of reviews and earlier runs.
#pragma once

#include "findings/review_import.h"

namespace dltl::core {

class Audit {
public:
    /// All rules must have been added. It compares them with the baseline if there is one, and else
    /// with the last saved run. The path of the store may be empty, if nothing is to be saved.
    Audit(Register& findings, std::string store, const std::string& baseline = {});

    ReviewImport importReviews(const std::string& path, const std::string& reviewer);
    /// Gives each finding this status, and this comment or else the one that it has. Throws a
    /// Failure if one is not in this run.
    void review(const std::vector<FindingId>& ids, ReviewStatus status,
                const std::optional<std::string>& comment, const std::string& reviewer);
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
