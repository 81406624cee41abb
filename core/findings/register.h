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
    bool keepsProbes = false; ///< They take memory, and spare a view the wait for its first reason.
};

struct FindingCounts {
    std::size_t failed = 0;
    std::size_t unknown = 0;
    std::size_t pending = 0;

    // The rest are of exceptions alone.
    std::array<std::size_t, reviewStatusNames.size()> ofStatus{};
    std::size_t outOfDate = 0;
    std::size_t newOnes = 0;   ///< And not accepted.
    std::size_t stillOpen = 0; ///< Neither new nor accepted.
    std::size_t unpriced = 0;  ///< Without an amount.
    Money atStake;
    Money openAtStake; ///< Of those that nobody has judged.
    std::array<std::size_t, absenceNames.size()> absent{};

    std::size_t exceptions() const { return failed + unknown; }
    std::size_t of(ReviewStatus status) const { return ofStatus[static_cast<std::size_t>(status)]; }
};

/// It uses the evaluator and the job for as long as it lives, or until it gets others.
class Register {
public:
    /// Throws a Failure if the log lacks a column that the options name.
    Register(LoadedLog loaded, RegisterOptions options, Evaluator& evaluator, Job& job);

    /// For a copy that goes to another thread.
    void workWith(Evaluator& evaluator, Job& job) {
        evaluator_ = &evaluator;
        job_ = &job;
    }

    /// A rule that it has already is not added again. `listed`, if given, is what another register
    /// made of the same result.
    const RuleFindings& add(const CheckedRule& checked, const RuleFindings* listed = nullptr);

    // Once all rules are added, and in this order:
    /// A rule without an id gets the key that it had, if only its name or only its text has
    /// changed.
    void recognise(const std::vector<KnownRule>& known);
    /// A finding that was pending is followed up even if it is outside the period.
    void compareWith(std::vector<KnownFinding> known);
    /// A review that was made on other facts shows as out of date.
    void setReviews(ReviewHistories histories);
    /// Of the earlier runs.
    void setTrends(Trends trends) { trends_ = std::move(trends); }

    const EventLog& log() const { return *loaded_.log; }
    const ImportReport& importReport() const { return loaded_.report; }
    const RegisterOptions& options() const { return options_; }
    const std::vector<RuleFindings>& rules() const { return rules_; }
    const Amounts& amounts() const { return amounts_; }
    const std::vector<const Column*>& shownColumns() const { return shownColumns_; }
    Evaluator& evaluator() const { return *evaluator_; }
    Job& job() const { return *job_; }
    /// "may.csv and 2 more files"
    std::string logName() const;
    std::optional<Moment> timeOf(EventIndex event) const;

    const ReviewHistories& histories() const { return histories_; }
    /// As it is shown; null if there is none.
    const Review* reviewOf(FindingId id) const;
    /// Of that review; Open if there is none.
    ReviewStatus statusOf(FindingId id) const;
    const AmountFacts& amountFacts() const { return amountFacts_; }
    bool hasOutOfDateReview(FindingId id) const { return outOfDate_.contains(id); }
    /// One whose review is out of date counts as new too.
    bool countsAsNew(const Finding& finding) const {
        return finding.isNew || outOfDate_.contains(finding.id);
    }
    /// Calls `take` with each wanted finding, and a review of it that has only its facts.
    void forEachFinding(const std::function<bool(FindingId)>& isWanted,
                        const std::function<void(const Finding&, const Review&)>& take) const;

    bool hasEarlierRun() const { return hasEarlierRun_; }
    const std::vector<AbsentFinding>& absent() const { return absent_; }
    KnownFinding asKnown(const RuleFindings& rule, const Finding& finding) const;
    /// The last earlier run, if it checked the same rule with the same scope and settings.
    std::optional<TrendPoint> comparableRunOf(const RuleFindings& rule) const;
    /// With this run as its last point.
    std::vector<TrendPoint> trendOf(const RuleFindings& rule) const;

    /// Of one rule, or else of all.
    FindingCounts counts(const RuleFindings* rule = nullptr) const;

private:
    /// The oldest first.
    std::vector<TrendPoint> earlierRunsOf(const RuleFindings& rule) const {
        return trends_.contains(rule.key) ? trends_.at(rule.key) : std::vector<TrendPoint>();
    }
    void setKey(RuleFindings& rule, std::string key);
    std::string settingsOf(const RuleFindings& rule) const;
    // In comparison.cpp.
    void followUp(RuleFindings& rule, const std::vector<KnownFinding>& known);
    Absence absenceOf(const KnownFinding& known, const RuleFindings* rule) const;

    LoadedLog loaded_;
    RegisterOptions options_;
    Evaluator* evaluator_;
    Job* job_;
    Amounts amounts_;
    AmountFacts amountFacts_;
    std::vector<const Column*> shownColumns_;
    std::vector<RuleFindings> rules_;
    std::multimap<std::string, std::size_t> namesakes_; ///< The places of the rules, by first key.
    ReviewHistories histories_;
    std::unordered_map<FindingId, Review> outOfDate_;
    bool hasEarlierRun_ = false;
    std::vector<AbsentFinding> absent_;
    Trends trends_;
    std::int64_t time_ = secondsNow();
};

} // namespace dltl::core
