#include "discovery/causes/group_search.h"
#include "log/shared_events.h"

namespace dltl::core {

Proportion GroupSearch::Members::sharedWith(const Members& that) const {
    const auto common = [](const BitVector& a, const BitVector& b) {
        std::size_t count = 0;
        for (std::size_t i = 0; i < a.words().size(); ++i)
            count += bitCount(a.words()[i] & b.words()[i]);
        return count;
    };
    const std::size_t failing = common(failed, that.failed);
    return {failing, failing + common(passed, that.passed)};
}

GroupSearch::Members GroupSearch::Sample::membersOf(const Group& group, std::size_t skipped) const {
    Members members = left;
    for (std::size_t place = 0; place < group.size(); ++place) {
        if (place != skipped) {
            members.failed &= ofTraits[group[place]].failed;
            members.passed &= ofTraits[group[place]].passed;
        }
    }
    return members;
}

double GroupSearch::Sample::surpriseOf(const Group& group) const {
    const Proportion inside = membersOf(group).sharedWith(left);
    return core::surpriseOf(inside, left.sharedWith(left) - inside);
}

double GroupSearch::Sample::surpriseOfTrait(const Group& group, std::size_t place) const {
    const Members others = membersOf(group, place);
    const Proportion inside = others.sharedWith(ofTraits[group[place]]);
    return core::surpriseOf(inside, others.sharedWith(others) - inside);
}

/// What shows only after a case was decided counts against the trait: a failed case then lacks it,
/// and a passed one has it. Nothing if that is so for over a third of the cases that speak for it.
std::optional<GroupSearch::Members> GroupSearch::membersWith(const Trait& trait,
                                                             std::span<const JudgedCase> cases,
                                                             const CaseIndex& index) {
    const auto failedCount =
        static_cast<std::size_t>(std::ranges::count(cases, true, &JudgedCase::hasFailed));
    Members members{BitVector(failedCount), BitVector(cases.size() - failedCount)};
    const bool isAbsence = trait.kind == Trait::Kind::Lacks;
    Proportion late;
    std::array<std::size_t, 2> places{};
    for (const JudgedCase& it : cases) {
        std::optional<EventIndex> witness = trait.witnessIn(it.trace, index);
        if (witness && it.hasFailed != isAbsence) {
            late.add(*witness > it.decidedAt);
            witness = *witness > it.decidedAt ? std::nullopt : witness;
        }
        const std::size_t place = places[it.hasFailed ? 1 : 0]++;
        if (witness.has_value() != isAbsence)
            (it.hasFailed ? members.failed : members.passed).set(place);
    }
    return 3 * late.part > late.whole ? std::nullopt : std::optional(std::move(members));
}

GroupSearch::GroupSearch(const std::vector<Trait>& traits, std::span<const JudgedCase> toFind,
                         std::span<const JudgedCase> toConfirm, const CaseIndex& index,
                         const Job& job)
    : traits_(traits), job_(job),
      needed_(surpriseNeeded(traits.size(), 0.2) * copiesPerEvent(index.log)) {
    std::vector<char> isUsable(traits.size(), 1);
    for (const auto& [sample, cases] : {std::pair(&finding_, toFind), {&confirming_, toConfirm}}) {
        const auto failed =
            static_cast<std::size_t>(std::ranges::count(cases, true, &JudgedCase::hasFailed));
        sample->left = {BitVector(failed, true), BitVector(cases.size() - failed, true)};
        for (std::size_t i = 0; i < traits.size(); ++i) {
            job.throwIfCancelled();
            std::optional<Members> members =
                isUsable[i] != 0 ? membersWith(traits[i], cases, index) : std::nullopt;
            isUsable[i] = members ? 1 : 0;
            sample->ofTraits.push_back(std::move(members).value_or(Members()));
        }
    }
    for (std::size_t i = 0; i < traits.size(); ++i)
        if (isUsable[i] != 0)
            usable_.push_back(i);
}

std::vector<GroupSearch::Rated> GroupSearch::extensionsOf(const Group& group,
                                                          std::size_t most) const {
    constexpr std::size_t fewestFailed = 3;
    job_.throwIfCancelled();
    const Members members = finding_.membersOf(group);
    const Proportion all = finding_.left.sharedWith(finding_.left);
    const Proportion before = members.sharedWith(members);
    std::vector<std::pair<double, std::size_t>> rated;
    for (const std::size_t trait : usable_)
        if (const Proportion inside = members.sharedWith(finding_.ofTraits[trait]);
            inside.part >= fewestFailed &&
            (group.empty() || surpriseOf(inside, before - inside) >= needed_))
            rated.emplace_back(-surpriseOf(inside, all - inside), trait);
    std::ranges::sort(rated);
    std::vector<Rated> found;
    for (const auto& [negated, trait] : rated) {
        const auto isVariant = [&, &own = traits_[trait]](const Rated& it) {
            return own.kind >= Trait::Kind::Above && own.isVariantOf(traits_[it.group.back()]);
        };
        if (found.size() < most && std::ranges::none_of(found, isVariant))
            found.emplace_back(Rated{-negated, group}).group.push_back(trait);
    }
    return found;
}

GroupSearch::Rated GroupSearch::best() const {
    constexpr std::size_t mostTraits = 3;
    constexpr std::size_t beamWidth = 10;
    // A further trait must pay for the many that were tried.
    const auto worthOf = [&](const Rated& it) {
        return it.surprise - needed_ * static_cast<double>(it.group.size()) / 2;
    };
    // Among many cases, nearly all of them can fail surely, but hardly, more often than the rest.
    const Proportion all = finding_.left.sharedWith(finding_.left);
    const auto isNarrow = [&](const Group& group) {
        const Proportion inside = finding_.membersOf(group).sharedWith(finding_.left);
        return Proportion{inside.part, all.part}.share() >=
               1.3 * Proportion{inside.rest(), all.rest()}.share();
    };
    Rated found;
    std::vector<Rated> beam(1);
    for (std::size_t size = 1; size <= mostTraits; ++size) {
        std::vector<Rated> longer;
        for (const Rated& it : beam)
            std::ranges::move(extensionsOf(it.group, size == 1 ? beamWidth : 2),
                              std::back_inserter(longer));
        std::ranges::stable_sort(longer, std::greater(), &Rated::surprise);
        longer.resize(std::min(longer.size(), beamWidth));
        for (const Rated& it : longer)
            if (worthOf(it) > worthOf(found) && isNarrow(it.group))
                found = it;
        beam = std::move(longer);
    }
    // A threshold that was the best alone need not be so beside the later traits.
    for (std::size_t place = 0; found.group.size() > 1 && place < found.group.size(); ++place) {
        Group others = found.group;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(place));
        for (const Rated& it : extensionsOf(others, 1))
            if (it.surprise > found.surprise) {
                found.group[place] = it.group.back();
                found.surprise = it.surprise;
            }
    }
    return found;
}

GroupSearch::Group GroupSearch::confirmed(Group group) const {
    constexpr double ofGroup = 3; // Chance passes it once in 140 times.
    constexpr double ofTrait = 1;
    for (std::size_t place = group.size(); place-- > 0;)
        if (group.size() > 1 && (confirming_.surpriseOfTrait(group, place) < ofTrait ||
                                 finding_.surpriseOfTrait(group, place) < needed_ / 2))
            group.erase(group.begin() + static_cast<std::ptrdiff_t>(place));
    return finding_.surpriseOf(group) >= needed_ && confirming_.surpriseOf(group) >= ofGroup
               ? group
               : Group();
}

GroupSearch::Group GroupSearch::next() {
    Group group = confirmed(best().group);
    for (Sample* sample : {&finding_, &confirming_}) {
        const Members members = sample->membersOf(group);
        sample->left.failed -= members.failed;
        sample->left.passed -= members.passed;
    }
    return group;
}

} // namespace dltl::core
