// Which findings a list shows, and in what order.
#pragma once

#include "findings/rows.h"
#include "report/log_profile.h"
#include "views/timeline.h"

namespace dltl::core {

/// The first five are of exceptions alone.
enum class FindingView : std::uint8_t {
    Open,
    Confirmed,
    Accepted,
    Resolved,
    New,
    Failed,
    Unknown,
    Pending,
    All
};

inline constexpr auto findingViewNames = std::to_array<std::string_view>(
    {"open", "confirmed", "accepted", "resolved", "new", "failed", "unknown", "pending", "all"});

/// For an outcome that a finding can have.
constexpr FindingView viewOf(Outcome outcome) {
    return outcome == Outcome::Failed    ? FindingView::Failed
           : outcome == Outcome::Unknown ? FindingView::Unknown
                                         : FindingView::Pending;
}

enum class FindingOrder : std::uint8_t {
    Outcome,
    Case,
    Rule,
    Kind,
    Time,
    Resource,
    Amount,
    Status
};

/// Some findings that were picked elsewhere, as in a chart or a sample.
struct FindingPick {
    std::string label; ///< What follows "the findings".
    std::function<bool(const Finding&)> has;
};

struct FindingQuery {
    FindingView view = FindingView::Open;
    RuleId rule;                             ///< Empty for all.
    std::optional<std::size_t> expansion;    ///< Of a rule with macros; nothing for all.
    std::shared_ptr<const FindingPick> pick; ///< Null for all.
    std::string search;                      ///< In the id or the values of the case.
    std::string groupBy;                     ///< An attribute. The largest group comes first.
    /// Without amounts, that order is by outcome.
    FindingOrder order = FindingOrder::Amount;
    bool isDescending = true;

    bool operator==(const FindingQuery&) const = default;
};

struct FindingRows {
    std::vector<FindingRef> rows;
    std::array<std::size_t, findingViewNames.size()> counts{}; ///< That each view would have.
    const Column* group = nullptr;
    std::vector<EventIndex> groupSources; ///< For each row, the event that has its group's value.
    std::unordered_map<std::uint64_t, std::size_t> groupSizes; ///< By `Column::keyAt`.
};

FindingRows selectFindings(const Register& all, const LogProfile& profile,
                           const FindingQuery& query, const Job& job);

/// For a file, in the order of the register.
FindingList listOf(const FindingRows& listed, const FindingQuery& query, const Register& all);

/// Those of one rule at these events.
std::shared_ptr<const FindingPick> pickAt(std::vector<EventIndex> events, std::string label);
std::shared_ptr<const FindingPick> pickOf(const FindingList& list);

/// As it is shown.
ReviewStatus statusOf(const Finding& finding, const Register& all);
bool isListedAsNew(const Finding& finding, const Register& all);
/// "268 late, 43 never", the commonest first.
std::string kindsText(const RuleFindings& rule, Outcome outcome);

} // namespace dltl::core
