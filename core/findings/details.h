// What is worked out for a finding only when it is shown.
#pragma once

#include "findings/keys.h"
#include "findings/listing.h"
#include "insight/diagnosis.h"
#include "insight/explanation.h"

namespace dltl::core {

struct FindingDetails {
    std::optional<EventIndex> other; ///< The event that decides it.
    std::optional<Due> due;
    std::string reason;
    /// Changes with the rule, the outcome, the kind, the deadline, or a value that the reason rests
    /// on.
    std::uint64_t facts = 0;
};

/// For the findings of one rule, on any thread.
class Detailer {
public:
    struct Scratch {
        Context context;
        Digest facts;
        Explanation told;
        FindingDetails details;
    };

    Detailer(const RuleFindings& rule, Evaluator& evaluator, Job& job);

    FindingDetails of(const Finding& finding) const;
    /// The same, in memory that one thread reuses.
    const FindingDetails& of(const Finding& finding, Scratch& scratch) const;
    std::optional<Due> dueOf(const Finding& finding) const;

private:
    const RuleFindings& rule_;
    const EventLog& log_;
    const Job& job_;
    const Pseudonyms* pseudonyms_;
    std::shared_ptr<const ClaimProbes> probes_;
    std::vector<const Column*> columns_; ///< Those that the facts are of.
    double meaning_;                     ///< A digest of what the rule checks.
};

} // namespace dltl::core
