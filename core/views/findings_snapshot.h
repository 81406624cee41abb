// The findings of a workspace's rules, in a form that views on several threads can share.
#pragma once

#include "findings/register_summary.h"
#include "views/finding_rows.h"
#include "views/open_log.h"

namespace dltl::core {

/// It never changes, so any thread may read it.
struct FindingsSnapshot : RegisterSummary {
    FindingsSnapshot(OpenLogPtr openLog, Register findings);

    /// For work that may be cancelled, or that changes it.
    Register copyFor(Evaluator& worker, Job& work) const;

    OpenLogPtr log;
    Evaluator evaluator;
    Job job;
    Register all;
};

using FindingsPtr = std::shared_ptr<const FindingsSnapshot>;

/// The rows, with the very findings and query that they were made from.
struct FindingListing {
    FindingsPtr findings;
    FindingQuery query;
    FindingRows list;
};

/// All that the findings depend on, apart from reviews and earlier runs.
struct RegisterInputs {
    OpenLogPtr log;
    std::vector<Rule> rules;
    std::vector<RuleResultsPtr> results; ///< By rule.
    std::string amountColumn;
    std::vector<std::string> shownColumns;

    bool operator==(const RegisterInputs&) const = default;
};

/// It takes over what `earlier`, which may be null, made of the same results.
Register registerOf(const RegisterInputs& inputs, const FindingsPtr& earlier, Evaluator& evaluator,
                    Job& job);

} // namespace dltl::core
