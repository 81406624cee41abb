// A finding: a trigger that failed, is unknown or is pending; or, for a rule with no trigger, a
// case.
#pragma once

#include "insight/claims.h"

namespace dltl::core {

class Addends;
class ClaimProbe;

/// One for each claim of a rule; null where it has no breach.
using ClaimProbes = std::vector<std::unique_ptr<const ClaimProbe>>;

/// The same in every run, and in every release.
using FindingId = std::uint64_t;

/// `F` and 16 hexadecimal digits. The letter keeps a spreadsheet from reading it as a number.
std::string idText(FindingId id);
std::optional<FindingId> parseFindingId(std::string_view text);

/// One claim that is not met at one place.
struct Breach {
    EventIndex anchor = 0;
    std::uint32_t claim = 0;
    std::uint32_t count =
        1; ///< Of a claim on the case: at how many places, of which this is the first.
};

struct Finding {
    FindingId id = 0;
    const Addends* addends =
        nullptr; ///< If its claim is on a total of the case. The rule owns them.
    /// The trigger. For a case, the event that breaks the rule, or else its first.
    EventIndex event = 0;
    // Its stretch of the rule's `breaches`.
    std::uint32_t firstBreach = 0;
    std::uint32_t breachCount = 0;
    Outcome outcome = Outcome::Failed; ///< Passed only for a case in a sample.
    FindingKind kind = FindingKind::Never;
    bool isOfCase = false;
    bool hasEvent = true; ///< If not, no one event is to blame.
    bool isNew = true;

    /// A pending finding is no exception yet.
    bool isException() const { return outcome == Outcome::Failed || outcome == Outcome::Unknown; }
};

/// Its result is compacted, and has a fault if the findings could not be listed.
struct RuleFindings : CheckedRule {
    std::string key;               ///< What the rule is known by from run to run.
    std::string ownKey;            ///< What that would be, had the rule never been renamed.
    std::string title;             ///< Its name, or else what it checks.
    std::string meaning;           ///< What it checks, in one spelling.
    std::vector<Finding> findings; ///< In the order of the log.
    std::vector<Breach> breaches;
    std::vector<std::shared_ptr<const Addends>> addends;
    bool hasTriggers = false;
    BitVector passedTriggers;
    std::shared_ptr<const ClaimProbes>
        probes; ///< Null unless they were kept, to word findings at once.
};

} // namespace dltl::core
