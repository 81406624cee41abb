// What the miners find: sentences that seem to hold, with the evidence for them. Their counts are
// estimates, and only pick the sentences that are then checked as rules.
#pragma once

#include "discovery/chance.h"
#include "discovery/mined_attribute.h"
#include "discovery/suggestion.h"

namespace dltl::core {

/// Fewer cases show no habit.
inline constexpr std::size_t fewestForHabit = 20;
/// With a greater share of exceptions, it is no rule.
inline constexpr double mostExceptions = 0.1;
/// Up to this share, they are plainly exceptions, and not another way to work.
inline constexpr double fewExceptions = 0.03;

/// The cases that a sentence applies to.
struct RuleTrial {
    Proportion held;
    std::uint64_t exceptions = 0; ///< The same for the same cases; 0 for none.

    void add(std::size_t trace, bool holds) {
        held.add(holds);
        exceptions += holds ? 0 : scrambled(trace);
    }
    bool isHabit() const {
        return held.part >= fewestForHabit && held.share() >= 1 - mostExceptions;
    }
    bool hasFewExceptions() const { return isHabit() && held.share() >= 1 - fewExceptions; }
    /// The rest of the cases need not be looked at. Ids may follow time, so the margin is wide.
    bool isHopeless(std::size_t allCases) const { return held.rest() > allCases / 8; }
};

struct Significance {
    double surprise = 0;
    double chance = 0; ///< That a case would pass without any such rule.

    Significance(double itsSurprise, double itsChance) : surprise(itsSurprise), chance(itsChance) {}
    Significance(Proportion held, double itsChance)
        : Significance(surpriseOf(held, itsChance), itsChance) {}
    Significance(Proportion held, Proportion others)
        : Significance(surpriseOf(held, others), others.share()) {}

    /// Whether so many make it a rule, with at most half the exceptions that chance would have.
    bool isMetBy(Proportion held) const {
        return 1 - held.share() <= std::min(mostExceptions, (1 - chance) / 2);
    }
};

struct Proposal {
    SuggestionKind kind = SuggestionKind::Order;
    std::string sentence;
    RuleTrial trial;
    Significance evidence;
    /// Up to 1. Of sentences with the same exceptions, it prefers the plainer one, and the nearer
    /// activities.
    double appeal = 1;
};

struct Proposals {
    std::vector<Proposal> found;
    std::array<std::size_t, suggestionKindNames.size()> tried{};

    void noteTries(SuggestionKind kind, std::size_t count) {
        tried[static_cast<std::size_t>(kind)] += count;
    }
    /// Unless it plainly falls short.
    void add(Proposal proposal) {
        constexpr double leastSurprise = 5;
        if (proposal.trial.isHabit() && proposal.evidence.surprise >= leastSurprise &&
            proposal.evidence.isMetBy(proposal.trial.held))
            found.push_back(std::move(proposal));
    }
};

/// For two activities that are so many events apart on average.
inline double appealOfDistance(double distance) {
    return 0.85 + 0.15 / std::max(distance, 1.0);
}

} // namespace dltl::core
