// Finds sets of traits whose cases fail more often than the rest, and tries them on other cases.
#pragma once

#include "discovery/causes/judged_cases.h"
#include "discovery/causes/trait.h"
#include "discovery/chance.h"

namespace dltl::core {

class GroupSearch {
public:
    using Group = std::vector<std::size_t>; ///< Places among the traits.

    /// Groups are found among the first cases, and must then hold up on the second.
    GroupSearch(const std::vector<Trait>& traits, std::span<const JudgedCase> toFind,
                std::span<const JudgedCase> toConfirm, const CaseIndex& index, const Job& job);

    /// The best among the cases that no earlier group has; empty if there is none.
    Group next();

private:
    /// A bit for each case of one of the two sets.
    struct Members {
        BitVector failed;
        BitVector passed;

        Proportion sharedWith(const Members& that) const;
    };

    struct Sample {
        Members left; ///< Those in no earlier group.
        std::vector<Members> ofTraits;

        Members membersOf(const Group& group, std::size_t skipped = SIZE_MAX) const;
        double surpriseOf(const Group& group) const;
        /// Of the group against the cases that lack only that trait of it.
        double surpriseOfTrait(const Group& group, std::size_t place) const;
    };

    struct Rated {
        double surprise = 0;
        Group group;
    };

    static std::optional<Members> membersWith(const Trait& trait, std::span<const JudgedCase> cases,
                                              const CaseIndex& index);
    /// The best few ways to add one trait.
    std::vector<Rated> extensionsOf(const Group& group, std::size_t most) const;
    Rated best() const;
    Group confirmed(Group group) const;

    const std::vector<Trait>& traits_;
    const Job& job_;
    std::vector<std::size_t> usable_;
    Sample finding_;
    Sample confirming_;
    double needed_ = 0;
};

} // namespace dltl::core
