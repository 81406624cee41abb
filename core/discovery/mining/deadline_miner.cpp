// Time limits between two activities. Chance lets the delays thin out smoothly, so a limit is
// offered only where they drop at once, or where the few beyond it are far beyond.
#include "base/text.h"
#include "discovery/mining/miners.h"
#include "expr/rule_functions.h"

namespace dltl::core {
namespace {

struct RoundLimit {
    double count = 0;
    TimeUnit unit = TimeUnit::Days;
    bool isCommon = true; ///< People choose it more often than its neighbours.

    TimeSpan span() const { return {count, unit}; }
    double size() const { return span().goesByDates() ? count : span().seconds(); }
};

/// In order, for one way to measure a delay.
std::vector<RoundLimit> roundLimitsIn(TimeUnit unit) {
    std::vector<RoundLimit> limits;
    const auto add = [&](TimeUnit its, std::initializer_list<double> counts, bool isCommon) {
        for (const double count : counts)
            limits.push_back({count, its, isCommon});
    };
    if (unit == TimeUnit::Days) {
        add(unit, {1, 2, 3, 5, 7, 10, 14, 30, 60, 90, 180, 365}, true);
        add(unit, {4, 6, 8, 12, 15, 20, 21, 25, 28, 35, 40, 45, 50, 75, 100, 120, 150, 270}, false);
    } else if (unit == TimeUnit::WorkingDays) {
        add(unit, {1, 2, 3, 5, 10, 15, 20, 30}, true);
    } else {
        add(TimeUnit::Minutes, {1, 5, 10, 15, 30}, true);
        add(TimeUnit::Minutes, {2, 20, 45, 90}, false);
        add(TimeUnit::Hours, {1, 2, 4, 8, 12, 24, 48, 72}, true);
        add(TimeUnit::Hours, {3, 5, 6, 10, 16, 36, 96}, false);
    }
    std::ranges::sort(limits, {}, &RoundLimit::size);
    return limits;
}

class SortedDelays {
public:
    SortedDelays(std::vector<double> delays, bool areWhole)
        : all_(std::move(delays)), areWhole_(areWhole) {
        std::ranges::sort(all_);
    }

    std::size_t over(double limit) const {
        return all_.end() - std::ranges::upper_bound(all_, limit);
    }

    double surpriseAt(double limit) const {
        const std::size_t late = over(limit);
        return Proportion{late, all_.size()}.share() > mostExceptions
                   ? 0
                   : std::max(drop(limit, late), stragglers(limit, late));
    }

private:
    /// The stretch after the limit, against what the two before it foretell.
    double drop(double limit, std::size_t late) const {
        const double spread = all_[3 * all_.size() / 4] - all_[all_.size() / 4];
        const double rough = std::min(0.3 * limit, spread / 3);
        const double width = areWhole_ ? std::max(1.0, std::round(rough)) : rough;
        // Late ones that all lie just past the limit are only the last of the usual ones, perhaps
        // held up by a weekend.
        if (late > 0 && all_[all_.size() - late + (late - 1) / 2] - limit <=
                            std::max(width / 4, !areWhole_  ? 0.0
                                                : limit < 7 ? 1.0
                                                            : 2.0))
            return 0;
        const std::size_t before = over(limit - width) - late;
        const std::size_t earlier = over(limit - 2 * width) - late - before;
        const std::size_t after = late - over(limit + width);
        const double trend = before >= earlier ? 1 : Proportion{before, earlier}.share();
        return 4 * static_cast<double>(after) > trend * static_cast<double>(before)
                   ? 0
                   : surpriseOf({before, before + after}, 1 / (1 + trend));
    }

    /// Against a tail that thins out as slowly as a power of the delay.
    double stragglers(double limit, std::size_t late) const {
        const std::size_t usual = std::max(3 * late, all_.size() / 4);
        const double far = (limit + 1) * (limit + 1) / (all_[all_.size() - late - usual] + 1) - 1;
        const Proportion beyond{over(areWhole_ ? std::max(far, limit + 2) : far), late};
        return 3 * beyond.part < 2 * late
                   ? 0
                   : surpriseOf(beyond, Proportion{late, late + usual}.share());
    }

    std::vector<double> all_;
    bool areWhole_;
};

struct FallOff {
    RoundLimit limit;
    double surprise = 0;
    std::size_t late = 0;
};

FallOff fallOffOf(const SortedDelays& delays, const std::vector<RoundLimit>& limits) {
    FallOff best;
    for (const RoundLimit& limit : limits)
        if (const double surprise = delays.surpriseAt(limit.size()); surprise > best.surprise)
            best = {limit, surprise, delays.over(limit.size())};
    const auto rounder = std::ranges::find_if(limits, [&](const RoundLimit& it) {
        return it.isCommon && it.size() >= best.limit.size() &&
               it.size() <= 1.5 * best.limit.size() && delays.over(it.size()) == best.late;
    });
    best.limit = rounder != limits.end() ? *rounder : best.limit;
    return best;
}

/// The two ends of a case's longest wait.
struct Wait {
    std::uint32_t trace = 0;
    Moment from;
    Moment to;

    double lengthIn(TimeUnit unit, const WorkCalendar& calendar) const {
        return unit == TimeUnit::Seconds ? to.instant - from.instant
               : unit == TimeUnit::Days  ? (to.date() - from.date()) / secondsPerDay
                                         : static_cast<double>(calendar.workingDaysBetween(
                                               dayNumberOf(from.clock()), dayNumberOf(to.clock())));
    }
};

/// Of the cases in which each trigger has its partner.
std::vector<Wait> waitsOf(const CaseIndex& index, const Link& link, bool looksAhead) {
    const Column& time = *index.log.column(Role::Time);
    const auto momentAt = [&](EventIndex event) {
        return time.holdsDates()           ? time.momentAt(event)
               : time.at(event).isNumber() ? std::optional(Moment{time.at(event).real()})
                                           : std::nullopt;
    };
    std::vector<Wait> waits;
    for (const auto& [earlier, later] : link.pairs) {
        if (looksAhead ? later->last < earlier->last : later->first < earlier->first)
            continue;
        const std::span<const EventIndex> partners = index.eventsOf(looksAhead ? *later : *earlier);
        std::optional<Wait> longest;
        for (const EventIndex trigger : index.eventsOf(looksAhead ? *earlier : *later)) {
            const auto next = std::ranges::upper_bound(partners, trigger);
            const std::optional<Moment> from = momentAt(looksAhead ? trigger : next[-1]);
            const std::optional<Moment> to = momentAt(looksAhead ? *next : trigger);
            if (from && to && to->instant >= from->instant &&
                (!longest ||
                 to->instant - from->instant > longest->to.instant - longest->from.instant))
                longest = {earlier->trace, *from, *to};
        }
        if (longest)
            waits.push_back(*longest);
    }
    return waits;
}

/// Days go before hours past three days, and working days must be clearly better than both.
std::pair<TimeUnit, FallOff> bestFallOff(const CaseIndex& index, const std::vector<Wait>& waits,
                                         Proposals& proposals) {
    const Column& time = *index.log.column(Role::Time);
    const auto offDays = static_cast<std::size_t>(std::ranges::count_if(waits, [&](const Wait& it) {
        return !index.calendar.isWorkingDay(dayNumberOf(it.to.clock()));
    }));
    std::pair<TimeUnit, FallOff> best;
    double bestMerit = 0;
    for (const auto& [unit, weight] :
         {std::pair(TimeUnit::Seconds, 1.3), {TimeUnit::Days, 1}, {TimeUnit::WorkingDays, 0.8}}) {
        if ((unit == TimeUnit::Seconds && hasOnlyDays(time)) ||
            (unit == TimeUnit::WorkingDays && (!time.holdsDates() || 10 * offDays > waits.size())))
            continue;
        std::vector<double> delays;
        delays.reserve(waits.size());
        for (const Wait& wait : waits)
            delays.push_back(wait.lengthIn(unit, index.calendar));
        std::vector<RoundLimit> limits = roundLimitsIn(unit);
        // Where times of day are known, hours tell more, and a wait that passes midnight is no late
        // one.
        if (unit == TimeUnit::Days && !hasOnlyDays(time))
            std::erase_if(limits, [](const RoundLimit& it) { return it.count < 3; });
        proposals.noteTries(SuggestionKind::Deadline, limits.size());
        const FallOff found = fallOffOf({std::move(delays), unit != TimeUnit::Seconds}, limits);
        if (const double merit = found.surprise * weight *
                                 (unit == TimeUnit::WorkingDays && found.limit.count < 3 ? 0.2 : 1);
            merit > bestMerit)
            std::tie(best, bestMerit) = std::pair(std::pair(unit, found), merit);
    }
    return best;
}

} // namespace

void mineDeadline(const CaseIndex& index, const Link& link, Proposals& proposals) {
    if (index.log.column(Role::Time) == nullptr)
        return;
    for (const bool looksAhead : {true, false}) {
        const std::vector<const Presence*>& triggers =
            index.presencesOf(looksAhead ? link.earlier : link.later);
        const auto counts = [&](const Presence* it) {
            return !looksAhead || index.isClosed(it->trace);
        };
        if (10 * link.pairs.size() <
            9 * static_cast<std::size_t>(std::ranges::count_if(triggers, counts)))
            continue;
        // Looking back, each repetition would be held to the one start.
        if (const auto repeats = [](const auto& it) { return it.second->count > it.first->count; };
            !looksAhead &&
            10 * static_cast<std::size_t>(std::ranges::count_if(link.pairs, repeats)) >
                link.pairs.size())
            continue;
        const std::vector<Wait> waits = waitsOf(index, link, looksAhead);
        if (waits.size() < fewestForHabit)
            continue;
        const auto [unit, found] = bestFallOff(index, waits, proposals);
        RuleTrial trial;
        auto wait = waits.begin();
        for (const Presence* trigger : triggers)
            if (wait != waits.end() && wait->trace == trigger->trace)
                trial.add(trigger->trace,
                          (wait++)->lengthIn(unit, index.calendar) <= found.limit.size());
            else if (counts(trigger))
                trial.add(trigger->trace, false);
        // With nobody late, its exceptions would be those of the plainer rule.
        if (found.late > 0 || trial.exceptions == 0)
            proposals.add({SuggestionKind::Deadline,
                           concat("every ", index.nameOf(looksAhead ? link.earlier : link.later),
                                  looksAhead ? " is followed by " : " is preceded by ",
                                  index.nameOf(looksAhead ? link.later : link.earlier), " within ",
                                  spanText(found.limit.span())),
                           trial,
                           {found.surprise, 0},
                           (looksAhead ? 1 : 0.85) * appealOfDistance(link.distance)});
        if (trial.isHabit())
            return;
    }
}

} // namespace dltl::core
