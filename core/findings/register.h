// The findings of one run, with their amounts and reviews, and what has changed since an earlier
// run.
#pragma once

#include "analysis/evaluator.h"
#include "findings/amounts.h"
#include "findings/details.h"
#include "findings/review.h"
#include "findings/runs.h"
#include "log/import/import.h"

namespace dltl::core {

struct RegisterOptions {
    ImportOptions import;
    std::string amountColumn;
    std::vector<std::string> shownColumns; ///< Beside those that the rules read.
};

/// Of exceptions: findings that failed or are unknown.
struct FindingCounts {
    std::size_t failed = 0;
    std::size_t unknown = 0;
    std::size_t pending = 0; ///< Apart from all the others.
    std::size_t accepted = 0;
    std::size_t outOfDate = 0;
    std::size_t newOnes = 0;   ///< And not accepted.
    std::size_t stillOpen = 0; ///< Neither new nor accepted.
    std::size_t unpriced = 0;  ///< Without an amount.
    Money atStake;

    std::size_t exceptions() const { return failed + unknown; }
};

/// It uses the evaluator and the job for as long as it lives.
class Register {
public:
    /// Throws a Failure if the log lacks a column that the options name.
    Register(LoadedLog loaded, RegisterOptions options, Evaluator& evaluator, Job& job);

    /// A rule that it has already is passed over.
    void add(const CheckedRule& checked);

    // Once all rules are added:
    /// A review that was made on other facts shows as out of date.
    void setReviews(ReviewHistories histories);
    void compareWith(std::vector<KnownFinding> known);
    /// Of the earlier runs.
    void setTrends(Trends trends) { trends_ = std::move(trends); }

    const EventLog& log() const { return *loaded_.log; }
    const ImportReport& importReport() const { return loaded_.report; }
    const RegisterOptions& options() const { return options_; }
    const std::vector<RuleFindings>& rules() const { return rules_; }
    const Amounts& amounts() const { return amounts_; }
    const std::vector<const Column*>& shownColumns() const { return shownColumns_; }
    Evaluator& evaluator() const { return evaluator_; }
    Job& job() const { return job_; }
    /// "may.csv and 2 more files"
    std::string logName() const;
    std::optional<Moment> timeOf(EventIndex event) const;

    const ReviewHistories& histories() const { return histories_; }
    /// As it is shown; null if there is none.
    const Review* reviewOf(FindingId id) const;
    /// For each of these that is a finding, a review of it that has only its facts and amount.
    std::unordered_map<FindingId, Review> blankReviews(const std::set<FindingId>& ids) const;

    bool hasEarlierRun() const { return hasEarlierRun_; }
    const std::vector<AbsentFinding>& absent() const { return absent_; }
    KnownFinding asKnown(const RuleFindings& rule, const Finding& finding) const;
    /// With this run as its last point.
    std::vector<TrendPoint> trendOf(const RuleFindings& rule) const;

    /// Of one rule, or else of all.
    FindingCounts counts(const RuleFindings* rule = nullptr) const;

private:
    Absence absenceOf(const KnownFinding& known, const RuleFindings* rule) const;

    LoadedLog loaded_;
    RegisterOptions options_;
    Evaluator& evaluator_;
    Job& job_;
    Amounts amounts_;
    std::vector<const Column*> shownColumns_;
    std::vector<RuleFindings> rules_;
    std::map<std::string, std::size_t> placeOfKey_;
    ReviewHistories histories_;
    std::unordered_map<FindingId, Review> outOfDate_;
    bool hasEarlierRun_ = false;
    std::vector<AbsentFinding> absent_;
    Trends trends_;
    std::int64_t time_ = secondsNow();
};

} // namespace dltl::core
