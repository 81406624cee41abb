// When things happen. Chance spreads events evenly over the week.
#include "base/text.h"
#include "discovery/mining/miners.h"
#include "discovery/usual_settings.h"
#include "expr/rule_functions.h"

namespace dltl::core {
namespace {

class TimeMiner {
public:
    TimeMiner(const CaseIndex& index, const Column& time, Proposals& proposals)
        : index_(index), time_(time), proposals_(proposals), hasTimesOfDay_(!hasOnlyDays(time)) {
        constexpr DayNumber week = 7;
        const WorkCalendar plain(index.calendar.week());
        dayChance_ = static_cast<double>(plain.workingDaysBetween(0, week)) / week;
        hourChance_ = plain.workBetween(0, week * secondsPerDay) / (week * secondsPerDay);
    }

    /// Nothing stands for every event.
    void proposeFor(std::optional<std::uint32_t> activity) {
        constexpr std::size_t fewestDays = 15; // The events of one day do not choose it each alone.
        const WorkCalendar& calendar = index_.calendar;
        std::set<double> days;
        DayProfile profile{};
        const RuleTrial onDays = trialOf(activity, [&](Moment at) {
            if (days.size() < fewestDays)
                days.insert(at.date());
            profile[halfHourOf(at)] += at.isMidnight() ? 0 : 1;
            return calendar.isWorkingDay(dayNumberOf(at.clock()));
        });
        if (days.size() < fewestDays)
            return;
        proposals_.noteTries(SuggestionKind::WorkingTime, 3);
        const std::optional<Shift> hours = hasTimesOfDay_ ? officeHoursOf(profile) : std::nullopt;
        if (!hours)
            return propose(activity, false, "on a working day", onDays, dayChance_);
        const auto isBetween = [&](Moment at) {
            const double seconds = at.clock() - at.date();
            return at.isMidnight() || (seconds >= hours->begin && seconds < hours->end);
        };
        const RuleTrial between = trialOf(activity, isBetween);
        const RuleTrial atWork = trialOf(activity, [&](Moment at) {
            return at.isMidnight() || calendar.isWorkingTime(at.clock());
        });
        // The calendar's hours serve only if they are much the same as the log's own.
        if (atWork.isHabit() &&
            4 * atWork.held.rest() <= 5 * (onDays.held.rest() + between.held.rest()))
            return propose(activity, true, "in working hours", atWork, hourChance_);
        propose(activity, false, "on a working day", onDays, dayChance_);
        if (between.exceptions != 0)
            propose(activity, true,
                    concat("between ", clockText(hours->begin), " and ", clockText(hours->end)),
                    between, (hours->end - hours->begin) / double{secondsPerDay});
    }

    /// A due date of the whole case is one for its last step.
    void proposeDueDate(const MinedAttribute& due) {
        const auto isInTime = [&](std::size_t trace, std::size_t dueOf) -> std::optional<bool> {
            const std::optional<Moment> limit =
                due.column->momentAt(index_.log.eventsOf(dueOf).begin);
            const std::optional<Moment> done = time_.momentAt(index_.log.eventsOf(trace).end - 1);
            return limit && done ? std::optional(done->date() <= limit->date()) : std::nullopt;
        };
        RuleTrial trial;
        Proportion shuffled;
        index_.cases.forEachSet(0, index_.cases.size(), [&](std::size_t trace) {
            if (const std::optional<bool> own = isInTime(trace, trace))
                trial.add(trace, *own);
            if (const std::optional<bool> other =
                    isInTime(trace, scrambled(trace) % index_.cases.size()))
                shuffled.add(*other);
        });
        proposals_.noteTries(SuggestionKind::Deadline, 1);
        proposals_.add({SuggestionKind::Deadline,
                        "every event has time <= " + due.name,
                        trial,
                        {trial.held, shuffled}});
    }

private:
    /// In whole hours, and by day.
    static std::optional<Shift> officeHoursOf(const DayProfile& profile) {
        constexpr std::int32_t hour = 3'600;
        const std::optional<Shift> busy = busyHoursOf(profile);
        if (!busy || busy->begin < 5 * hour || busy->end > 23 * hour ||
            busy->end - busy->begin < 6 * hour)
            return std::nullopt;
        return Shift{busy->begin / hour * hour, (busy->end + hour - 1) / hour * hour};
    }

    RuleTrial trialOf(std::optional<std::uint32_t> activity, const auto& test) const {
        RuleTrial trial;
        const auto judge = [&](std::span<const Presence> presences) {
            bool holds = true;
            for (const Presence& presence : presences)
                for (const EventIndex event : index_.eventsOf(presence))
                    if (const std::optional<Moment> at = time_.momentAt(event))
                        holds = test(*at) && holds;
            if (!presences.empty())
                trial.add(presences[0].trace, holds);
        };
        if (activity)
            for (const Presence* presence : index_.presencesOf(*activity))
                judge({presence, 1});
        else
            index_.cases.forEachSet(0, index_.cases.size(),
                                    [&](std::size_t trace) { judge(index_.presencesIn(trace)); });
        return trial;
    }

    /// The rule on every event stands for those on each activity, unless one of them has all its
    /// exceptions.
    void propose(std::optional<std::uint32_t> activity, bool isOnHours, const std::string& when,
                 const RuleTrial& trial, double chance) {
        if (!activity && trial.isHabit())
            ofAll_[isOnHours] = trial.exceptions;
        const auto general = ofAll_.find(isOnHours);
        if (activity && general != ofAll_.end() &&
            (trial.exceptions != general->second || trial.exceptions == 0))
            return;
        proposals_.add(
            {SuggestionKind::WorkingTime,
             concat("every ", activity ? index_.nameOf(*activity) : "event", " happens ", when),
             trial,
             {trial.held, chance},
             activity && general != ofAll_.end() ? 1.05 : 1});
    }

    const CaseIndex& index_;
    const Column& time_;
    Proposals& proposals_;
    bool hasTimesOfDay_;
    double dayChance_ = 0;
    double hourChance_ = 0;
    std::map<bool, std::uint64_t> ofAll_; ///< The exceptions of the rules on days, and on hours.
};

} // namespace

void mineTimes(const CaseIndex& index, Proposals& proposals) {
    const Column* time = index.log.column(Role::Time);
    if (time == nullptr || !time->holdsDates())
        return;
    TimeMiner miner(index, *time, proposals);
    miner.proposeFor(std::nullopt);
    for (std::uint32_t activity = 0; activity < index.activityCount(); ++activity)
        if (index.presencesOf(activity).size() >= fewestForHabit)
            miner.proposeFor(activity);
    for (const MinedAttribute& it : index.attributes)
        if (it.kind == MinedAttribute::Kind::DueDate && it.isConstantInCases &&
            std::ranges::count(*it.owners, false) == 0)
            miner.proposeDueDate(it);
}

} // namespace dltl::core
