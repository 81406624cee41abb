// What is remembered of an earlier run.
#pragma once

#include "findings/amounts.h"

namespace dltl::core {

struct KnownRule {
    std::string ownKey;
    std::string key;
    std::string meaning;
};

struct KnownFinding {
    FindingId id = 0;
    std::string ruleKey; ///< Empty if it comes from a findings file.
    std::string rule;
    std::string caseId;
    std::string activity;
    std::optional<Moment> time;
    std::string outcome;
    std::string kind;
    std::optional<double> amount;

    bool wasException() const { return outcome != "pending"; }
};

/// Why a known finding is not among this run's.
enum class Absence : std::uint8_t {
    Gone,
    NotInThisLog, ///< Its case is absent, or that part of its case.
    NotChecked,   ///< Its rule was not, or it is outside the scope or the period.
};

inline constexpr auto absenceNames =
    std::to_array<std::string_view>({"gone", "not in this log", "not checked"});

struct AbsentFinding : KnownFinding {
    Absence why = Absence::Gone;
};

/// One rule in one run.
struct TrendPoint {
    std::int64_t time = 0; ///< Of the run, in seconds since 1970 UTC.
    std::string log;
    std::string covers; ///< The period, or else the as-of time; and any scope.
    std::string meaning;
    Tally tally;
    std::size_t exceptions = 0;
    Money amount;
    std::string
        settings; ///< A digest of all besides the rule and the log that decides the outcomes.
};

/// By the key of the rule, the oldest first.
using Trends = std::map<std::string, std::vector<TrendPoint>>;

} // namespace dltl::core
