#include "insight/diagnosis.h"

namespace dltl::core {
namespace {

using Cause = Diagnosis::Cause;

/// Looks for the event that decides a trigger's outcome.
class PartnerFinder {
public:
    PartnerFinder(const ClaimProbe& probe, EventIndex trigger, Outcome outcome, Context& context)
        : probe_(probe), claim_(probe.checked.claim), trigger_(trigger), outcome_(outcome),
          context_(context), around_(probe.placesAround(trigger)) {}

    Diagnosis find() const {
        using enum Claim::Demand;
        if (around_.empty())
            return {Cause::NoGroup};
        if (claim_.demand == LikeEachEarlier)
            return eachEarlier();
        if (!claim_.seeksPartner() && claim_.demand != Overlaps)
            return {};
        const bool isTwoSided = claim_.demand != FollowedBy && claim_.demand != PrecededBy;
        const std::array both = {sideOf(claim_.demand != PrecededBy),
                                 isTwoSided ? sideOf(false) : Side()};
        const std::span sides(both.data(), isTwoSided ? 2 : 1);
        if (const Diagnosis doubt = outcome_ == Outcome::Unknown ? doubtIn(sides) : Diagnosis();
            doubt.other)
            return doubt;
        for (const Side& side : sides)
            if (const std::optional<EventIndex> partner = partnerOn(side))
                return {.cause = Cause::Partner,
                        .other = partner,
                        .looksAhead = side.looksAhead,
                        .count = claim_.forbids ? partnersOn(side) : 0};
        if (claim_.forbids && outcome_ == Outcome::Failed)
            return {Cause::Unlocated};
        if (claim_.demand == Overlaps)
            return {Cause::Never};
        for (const Side& side : sides)
            if (const Diagnosis miss = nearMissOn(side); miss.other)
                return miss;
        return isTwoSided ? Diagnosis{Cause::Never} : absenceOn(sides[0]);
    }

    /// By the date that the condition names, if the event were the partner.
    std::optional<Due> deadlineOf(EventIndex event) const {
        const std::optional<Deadline>& deadline = probe_.checked.parts.deadline;
        const std::optional<Moment> date =
            deadline
                ? TimeWords::momentAt(*deadline->dates, deadline->isOfTrigger ? trigger_ : event)
                : std::nullopt;
        return !date             ? std::nullopt
               : deadline->grace ? dueAfter(probe_, date, deadline->grace)
                                 : Due{*date, deadline->dates->holdsOnlyDays};
    }

private:
    /// The places that a search passes, and the event that ends it.
    struct Side {
        EventRange places;
        bool looksAhead = true;
        std::optional<EventIndex> stop;
    };

    bool holds(const PartTest& test, EventIndex event, bool mayBe = false) const {
        return test.holds(trigger_, event, context_, mayBe);
    }
    bool fits(EventIndex event, bool mayBe = false) const {
        return holds(probe_.activity, event, mayBe) && holds(probe_.condition, event, mayBe);
    }
    const PartTest& timingOf(const Side& side) const {
        return side.looksAhead ? probe_.timing : probe_.timingBack;
    }

    template <typename IsSuch>
    std::optional<EventIndex> nearest(std::span<const EventIndex> places, bool looksAhead,
                                      const IsSuch& isSuch, std::size_t most = SIZE_MAX) const {
        context_.job.throwIfCancelled();
        for (std::size_t i = 0; i < std::min({places.size(), most, probe_.reach}); ++i)
            if (const EventIndex event =
                    probe_.eventAt(places[looksAhead ? i : places.size() - 1 - i]);
                isSuch(event))
                return event;
        return std::nullopt;
    }

    EventRange placesOn(bool looksAhead) const {
        const EventIndex here = probe_.placeOf(trigger_);
        return looksAhead ? EventRange{here + 1, around_.end} : EventRange{around_.begin, here};
    }

    Side sideOf(bool looksAhead) const {
        Side side{placesOn(looksAhead), looksAhead};
        side.stop = nearest(probe_.stops(side.places), looksAhead,
                            [&](EventIndex event) { return holds(probe_.isStop, event); });
        if (side.stop && looksAhead)
            side.places.end = probe_.placeOf(*side.stop) + 1;
        else if (side.stop)
            side.places.begin = probe_.placeOf(*side.stop);
        return side;
    }

    std::optional<EventIndex> partnerOn(const Side& side) const {
        const Outcome ifFound = claim_.forbids ? Outcome::Failed : Outcome::Passed;
        if (outcome_ != ifFound && outcome_ != Outcome::Unknown && !claim_.isOwn)
            return std::nullopt;
        const bool judgesFirst = claim_.timing.judgesFirst() && !claim_.isOwn;
        const std::optional<EventIndex> found =
            nearest(probe_.alike(trigger_, side.places), side.looksAhead, [&](EventIndex it) {
                return fits(it) && (judgesFirst || holds(timingOf(side), it));
            });
        return found && holds(timingOf(side), *found) ? found : std::nullopt;
    }

    std::size_t partnersOn(const Side& side) const {
        constexpr std::size_t mostCounted = 20;
        std::size_t count = 0;
        const auto countIt = [&](EventIndex it) {
            count += fits(it) && holds(timingOf(side), it) ? 1 : 0;
            return false;
        };
        nearest(probe_.alike(trigger_, side.places), side.looksAhead, countIt, mostCounted);
        return count;
    }

    Diagnosis doubtIn(std::span<const Side> sides) const {
        const bool judgesFirst = claim_.timing.judgesFirst();
        for (const Side& side : sides) {
            const std::optional<EventIndex> possible =
                nearest(probe_.named(side.places), side.looksAhead, [&](EventIndex it) {
                    return fits(it, true) && (judgesFirst || holds(timingOf(side), it, true));
                });
            if (possible && !(judgesFirst ? holds(probe_.condition, *possible) &&
                                                probe_.timeAt(*possible) && probe_.timeAt(trigger_)
                                          : partnerOn(side).has_value()))
                return {.cause = Cause::Doubt, .other = possible, .looksAhead = side.looksAhead};
        }
        const bool looksAhead = !sides[0].looksAhead;
        if (!probe_.checked.parts.tie)
            return {};
        return {.cause = Cause::Tie,
                .other =
                    nearest(probe_.named(placesOn(looksAhead)), looksAhead, [&](EventIndex it) {
                        return fits(it, true) && holds(probe_.tie, it, true);
                    })};
    }

    Diagnosis nearMissOn(const Side& side) const {
        Diagnosis miss{.cause = Cause::OutOfReach, .looksAhead = side.looksAhead};
        miss.other = nearest(probe_.alike(trigger_, side.places), side.looksAhead,
                             [&](EventIndex it) { return fits(it); });
        if (!miss.other) {
            miss.cause = Cause::WrongValue;
            miss.other = nearest(probe_.named(side.places), side.looksAhead,
                                 [&](EventIndex it) { return holds(probe_.activity, it); });
            const std::optional<Due> due = miss.other ? deadlineOf(*miss.other) : std::nullopt;
            if (const std::optional<Moment> time = due ? probe_.timeAt(*miss.other) : std::nullopt;
                time && due->isPastAt(*time) && !claim_.forbids)
                return {.cause = Cause::Late,
                        .other = miss.other,
                        .due = due,
                        .limit = probe_.checked.parts.deadline->grace.value_or(
                            TimeSpan{0, due->isDay ? TimeUnit::Days : TimeUnit::Seconds})};
            return miss;
        }
        const std::optional<Moment> earlier =
            probe_.timeAt(side.looksAhead ? trigger_ : *miss.other);
        const std::optional<Moment> later = probe_.timeAt(side.looksAhead ? *miss.other : trigger_);
        if (claim_.forbids || !earlier || !later || claim_.timing.empty())
            return miss;
        const auto& [least, most, span] = claim_.timing;
        const Moment asIfLater = {earlier->instant + std::abs(later->instant - earlier->instant),
                                  later->offset};
        const bool isLate =
            most && (!least || dueAfter(probe_, earlier, most)->isPastAt(asIfLater));
        miss.limit = isLate ? *most : *least;
        miss.due = dueAfter(probe_, earlier, miss.limit);
        miss.cause = !side.looksAhead || later->instant < earlier->instant ? Cause::TooFar
                     : isLate                                              ? Cause::Late
                                                                           : Cause::Early;
        return miss;
    }

    Diagnosis absenceOn(const Side& side) const {
        Diagnosis found{.cause = Cause::Stop, .other = side.stop, .looksAhead = side.looksAhead};
        if (side.stop)
            return found;
        if (!claim_.forbids && outcome_ != Outcome::Pending && !holds(probe_.activity, trigger_))
            found.other = nearest(probe_.named(placesOn(!side.looksAhead)), !side.looksAhead,
                                  [&](EventIndex it) { return holds(probe_.activity, it); });
        found.cause = found.other ? Cause::OutOfOrder : Cause::Never;
        return found;
    }

    Diagnosis eachEarlier() const {
        const bool mayBe = outcome_ == Outcome::Unknown;
        const std::span earlier = probe_.named(placesOn(false));
        const auto isOdd = [&](EventIndex it) {
            return fits(it, mayBe) && !holds(probe_.relation, it, !mayBe);
        };
        if (const std::optional<EventIndex> odd = nearest(earlier, false, isOdd))
            return {.cause = Cause::Unlike, .other = odd};
        if (outcome_ == Outcome::Failed && !claim_.forbids)
            return {Cause::Unlocated};
        const std::array nowhere = {Side{.looksAhead = false}};
        if (const Diagnosis doubt = mayBe ? doubtIn(nowhere) : Diagnosis(); doubt.other)
            return doubt;
        return {.cause = Cause::Alike,
                .other = nearest(earlier, false, [&](EventIndex it) { return fits(it, mayBe); })};
    }

    const ClaimProbe& probe_;
    const Claim& claim_;
    EventIndex trigger_;
    Outcome outcome_;
    Context& context_;
    EventRange around_;
};

FindingKind kindOfBreach(const ClaimProbe& probe, const Diagnosis& found, EventIndex trigger) {
    const Claim& claim = probe.checked.claim;
    if (claim.forbids || claim.demand == Claim::Demand::OnWorkingDay ||
        claim.demand == Claim::Demand::InWorkingHours)
        return FindingKind::Forbidden;
    switch (found.cause) {
    case Cause::Late:
        return FindingKind::Late;
    case Cause::OutOfReach:
        return claim.timing.judgesFirst() ? FindingKind::OutOfOrder : FindingKind::Late;
    case Cause::TooFar:
        return found.limit == claim.timing.most ? FindingKind::Late : FindingKind::OutOfOrder;
    case Cause::Early:
    case Cause::OutOfOrder:
        return FindingKind::OutOfOrder;
    case Cause::Stop:
        return probe.named(probe.placesAround(trigger)).empty() ? FindingKind::Never
                                                                : FindingKind::OutOfOrder;
    case Cause::Never:
    case Cause::Partner: // It serves another trigger.
        return FindingKind::Never;
    default:
        const std::optional<Moment> time = probe.timeAt(trigger);
        return !claim.seeksPartner() && found.due && time && found.due->isPastAt(*time)
                   ? FindingKind::Late
                   : FindingKind::WrongValue;
    }
}

Diagnosis diagnoseTrigger(const ClaimProbe& probe, EventIndex trigger, Outcome outcome,
                          Context& context) {
    const Claim& claim = probe.checked.claim;
    const PartnerFinder finder(probe, trigger, outcome, context);
    Diagnosis found = finder.find();
    if (claim.demand == Claim::Demand::Lasts && claim.bound != Bound::AtLeast &&
        claim.bound != Bound::MoreThan && !claim.forbids) {
        found.due = dueAfter(probe, TimeWords::momentAt(*probe.log.column(Role::Start), trigger),
                             claim.length);
    } else if (!found.due && !claim.forbids && claim.demand != Claim::Demand::PrecededBy) {
        const std::optional<Deadline>& deadline = probe.checked.parts.deadline;
        found.due = dueAfter(probe, probe.timeAt(trigger), claim.timing.most);
        if (!found.due && deadline &&
            (deadline->isOfTrigger || isOfCase(*deadline->dates) || !claim.seeksPartner()))
            found.due = finder.deadlineOf(trigger);
    }
    found.kind = kindOfBreach(probe, found, trigger);
    return found;
}

} // namespace

std::optional<Due> dueAfter(const ClaimProbe& probe, std::optional<Moment> from,
                            const std::optional<TimeSpan>& span) {
    return from && span ? std::optional(Due{probe.times->due(*from, *span), span->goesByDates()})
                        : std::nullopt;
}

Diagnosis diagnose(const ClaimProbe& probe, EventIndex anchor, Outcome outcome, Context& context) {
    Diagnosis found = probe.checked.kindOfFailure ? Diagnosis{.kind = *probe.checked.kindOfFailure}
                      : probe.checked.claim.trigger
                          ? diagnoseTrigger(probe, anchor, outcome, context)
                          : diagnoseCase(probe, anchor, outcome, context);
    if (outcome == Outcome::Pending)
        found.kind = FindingKind::NotYetDue;
    if (outcome == Outcome::Unknown)
        found.kind = found.cause == Cause::Tie ? FindingKind::SameTime : FindingKind::MissingData;
    return found;
}

} // namespace dltl::core
