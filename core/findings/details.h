// What is worked out for a finding only when it is shown.
#pragma once

#include "findings/keys.h"
#include "findings/listing.h"
#include "insight/diagnosis.h"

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
    Detailer(const RuleFindings& rule, Evaluator& evaluator, Job& job);

    FindingDetails of(const Finding& finding) const;
    std::optional<Due> dueOf(const Finding& finding) const;

private:
    const RuleFindings& rule_;
    const EventLog& log_;
    const Job& job_;
    std::vector<std::unique_ptr<const ClaimProbe>> probes_;
    std::vector<const Column*> columns_; ///< Those that the facts are of.
    std::string meaning_;                ///< A digest of it.
};

} // namespace dltl::core
