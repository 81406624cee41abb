#include "discovery/redundancy.h"

#include <algorithm>

namespace dltl::core {
namespace {

std::set<std::string> namesIn(const std::optional<EventPattern>& events) {
    std::set<std::string> names;
    for (std::size_t i = 0; events && i < events->activities.size(); ++i)
        names.insert(events->activities[i].text);
    return names;
}

void addAttributes(const Clause& clause, std::set<std::string>& names) {
    if (clause.kind == Clause::Kind::Attribute)
        names.insert(clause.text);
    for (const Clause& part : clause.parts)
        addAttributes(part, names);
}

/// Those of the demand.
std::set<std::string> comparedIn(const Claim& claim) {
    std::set<std::string> names;
    addAttributes(claim.condition, names);
    if (claim.other && !claim.other->condition.empty())
        addAttributes(claim.other->condition[0], names);
    return names;
}

bool haveCommon(const std::set<std::string>& some, const std::set<std::string>& others) {
    return std::ranges::find_first_of(some, others) != some.end();
}

/// It asks for no more than that its partner is there.
bool isBare(const Claim& claim) {
    return !claim.forbids && !claim.isDirect && claim.timing.empty() && comparedIn(claim).empty() &&
           (claim.seeksPartner() ||
            (claim.demand == Claim::Demand::Has && claim.bound == Bound::AtLeast));
}

bool isOnTime(const Claim& claim) {
    return claim.demand == Claim::Demand::OnWorkingDay ||
           claim.demand == Claim::Demand::InWorkingHours;
}

/// `no "A" is preceded by "A"`, or `"A" at most 1 time`: the activity that it limits.
std::set<std::string> limitedBy(const Claim& claim) {
    const bool bansAgain = claim.forbids && claim.seeksPartner() && comparedIn(claim).empty() &&
                           claim.timing.empty() && namesIn(claim.trigger) == namesIn(claim.other);
    return bansAgain || (claim.demand == Claim::Demand::Has && claim.bound != Bound::AtLeast)
               ? namesIn(claim.other)
               : std::set<std::string>();
}

/// Those that pick the triggers.
std::set<std::string> pickingIn(const Claim& claim) {
    std::set<std::string> names;
    if (claim.trigger && !claim.trigger->condition.empty())
        addAttributes(claim.trigger->condition[0], names);
    return names;
}

bool covers(const Claim& strong, const Claim& weak) {
    if (!pickingIn(strong).empty() && pickingIn(strong) != pickingIn(weak))
        return false;
    const bool hasSameTrigger = namesIn(strong.trigger) == namesIn(weak.trigger);
    if (isOnTime(strong) && isOnTime(weak))
        return (hasSameTrigger || strong.trigger->activities.empty()) &&
               !(strong.hours && weak.demand == Claim::Demand::OnWorkingDay) &&
               strong.demand >= weak.demand;
    if (haveCommon(limitedBy(strong), limitedBy(weak)))
        return true;
    const bool hasSamePartner = haveCommon(namesIn(strong.other), namesIn(weak.other));
    const std::set<std::string> compared = comparedIn(strong);
    // Two activities, and the same thing compared between them, whichever is the trigger.
    const bool hasSamePair =
        (hasSameTrigger && hasSamePartner) || (namesIn(strong.trigger) == namesIn(weak.other) &&
                                               namesIn(strong.other) == namesIn(weak.trigger));
    if (hasSamePair && !compared.empty() && compared == comparedIn(weak))
        return true;
    if (hasSamePair && !strong.timing.empty() && !weak.timing.empty())
        return true;
    if (strong.forbids || weak.forbids)
        return strong.forbids && weak.forbids && hasSamePair && compared.empty() &&
               comparedIn(weak).empty() &&
               (strong.demand == Claim::Demand::AccompaniedBy ||
                (strong.demand == weak.demand) == hasSameTrigger);
    if (!strong.other)
        return hasSameTrigger && strong.demand == weak.demand && compared == comparedIn(weak);
    if (strong.demand == weak.demand && hasSameTrigger && hasSamePartner && !strong.seeksPartner())
        return strong.bound == weak.bound;
    if (!hasSamePartner || !isBare(weak) || (strong.trigger && !hasSameTrigger))
        return false;
    switch (strong.demand) {
    case Claim::Demand::StartsWith:
        return weak.demand != Claim::Demand::FollowedBy;
    case Claim::Demand::EndsWith:
        return weak.demand != Claim::Demand::PrecededBy;
    case Claim::Demand::Has:
        return strong.bound != Bound::AtMost && weak.demand == Claim::Demand::AccompaniedBy;
    default:
        return strong.seeksPartner() &&
               (weak.demand == strong.demand || weak.demand == Claim::Demand::AccompaniedBy);
    }
}

} // namespace

bool overlapInMeaning(const Sentence& one, const Sentence& other) {
    if (one.group.has_value() != other.group.has_value() ||
        (one.group && one.group->text != other.group->text))
        return false;
    for (const Claim& a : one.claims)
        for (const Claim& b : other.claims)
            if (covers(a, b) || covers(b, a))
                return true;
    return false;
}

std::set<std::string> activitiesNamedIn(const Sentence& sentence) {
    std::set<std::string> names;
    for (const Claim& claim : sentence.claims)
        for (const std::optional<EventPattern>* events :
             {&claim.trigger, &claim.other, &claim.second})
            names.merge(namesIn(*events));
    return names;
}

std::set<std::string> attributesNamedIn(const Claim& claim) {
    std::set<std::string> names = comparedIn(claim);
    names.merge(pickingIn(claim));
    return names;
}

} // namespace dltl::core
