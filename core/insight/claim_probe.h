// One claim, made ready to be asked about any of its triggers or cases, on any thread.
#pragma once

#include "insight/claims.h"
#include "insight/part_test.h"
#include "insight/time_words.h"
#include "log/groups.h"

namespace dltl::core {

/// An event's place is its number in the order of the claim's groups, or else of the log.
class ClaimProbe {
public:
    /// `anchors` has the triggers, or an event of each case, that will be asked about.
    ClaimProbe(CheckedClaim claim, const Result& result, const BitVector& anchors, Checker& checker,
               Job& job);

    /// The places of the event's case or group; none if it lacks the group's attribute.
    EventRange placesAround(EventIndex event) const;
    EventIndex placeOf(EventIndex event) const {
        return checked.group != nullptr ? places_[event] : event;
    }
    EventIndex eventAt(EventIndex place) const {
        return checked.group != nullptr ? groups_.events[place] : place;
    }

    // Each of these gives places in the range, in order.
    /// Where the partner's activity may be.
    std::span<const EventIndex> named(EventRange range) const { return within(named_, range); }
    /// Of those, at least all that have the anchor's value of what must be the same.
    std::span<const EventIndex> alike(EventIndex anchor, EventRange range) const;
    /// Where a search may have to end.
    std::span<const EventIndex> stops(EventRange range) const { return within(stops_, range); }

    std::optional<Moment> timeAt(EventIndex event) const {
        return times ? TimeWords::momentAt(*time, event) : std::nullopt;
    }
    /// Of one of the claim's totals.
    Value totalAt(const ShownValue& total, EventIndex event, Context& context) const;

    const CheckedClaim checked;
    const EventLog& log;
    const Column* const time;
    const std::shared_ptr<const WorkCalendar> calendar;
    const std::vector<std::string> closing;
    std::optional<TimeWords> times; ///< Nothing if the log has none.
    std::optional<Moment> asOf;
    /// How many candidates a search may try. With many anchors, more could take quadratic time.
    std::size_t reach = 0;
    KnownAggregates totals;
    // Those of `checked.parts`.
    PartTest trigger;
    PartTest activity;
    PartTest condition;
    PartTest timing;
    PartTest timingBack;
    PartTest relation;
    PartTest second;
    PartTest tie;
    std::vector<PartTest> conjuncts;
    PartTest isStop;
    PartTest isExecution;
    PartTest isOpen; ///< Only if there are closing activities.

private:
    static std::span<const EventIndex> within(std::span<const EventIndex> places, EventRange range);
    BitVector arrange(const BitVector& anchors, int threads, const Job& job);
    std::vector<EventIndex> placesOf(const BitVector& events) const;
    std::uint64_t hashAt(EventIndex event) const;

    Groups groups_;
    std::vector<EventIndex> places_; ///< Of each event, under `for each`.
    std::vector<EventIndex> named_;
    std::vector<EventIndex> stops_;
    std::vector<const Column*> same_;
    /// `named_` in the order of `hashAt`, and those hashes. Made only if some sequence is long.
    std::vector<EventIndex> byHash_;
    std::vector<std::uint64_t> hashes_;
    std::map<const ShownValue*, ExpressionPtr> calls_;
};

} // namespace dltl::core
