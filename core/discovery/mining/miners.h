// The searches for rules, each of which has a file of its own. docs/suggestions.md has their
// methods.
#pragma once

#include "discovery/mining/case_index.h"
#include "discovery/mining/proposal.h"

namespace dltl::core {

/// Two activities that nearly always come in this order, in the cases that have both.
struct Link {
    std::uint32_t earlier = 0;
    std::uint32_t later = 0;
    double distance = 0; ///< In events, on average.
    /// Each earlier and later presence in one case. Filled only while the link is mined.
    std::vector<std::pair<const Presence*, const Presence*>> pairs;
};

/// Starts, ends, the activities that every case has, and the values that it keeps.
void mineCases(const CaseIndex& index, Proposals& proposals);
void mineRepetition(const CaseIndex& index, std::uint32_t activity, Proposals& proposals);
/// Also gives the links that lead to the trigger, the nearest first.
std::vector<Link> mineOrder(const CaseIndex& index, std::uint32_t trigger, Proposals& proposals);
/// Partners that only some triggers need, or that may be one of several.
void mineChoices(const CaseIndex& index, std::uint32_t trigger, Proposals& proposals);
void mineDuplicates(const CaseIndex& index, std::uint32_t trigger, Proposals& proposals);
/// Working days and hours, and the due dates of cases.
void mineTimes(const CaseIndex& index, Proposals& proposals);
void mineDeadline(const CaseIndex& index, const Link& link, Proposals& proposals);
/// People and values.
void mineRelations(const CaseIndex& index, const Link& link, Proposals& proposals);

} // namespace dltl::core
