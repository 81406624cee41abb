// Why a trigger meets the demand of its sentence, or does not.
#include "base/text.h"
#include "formula/shapes.h"
#include "insight/claim_teller.h"
#include "insight/undecided.h"
#include "log/display.h"
#include "log/groups.h"
#include "rules/sentence/printer.h"

namespace dltl::core {
namespace {

std::string afterColon(const std::string& values) {
    return values.empty() ? "." : concat(": ", values, '.');
}

} // namespace

void ClaimTeller::tellTrigger(EventIndex trigger, Outcome outcome) {
    using enum Claim::Demand;
    anchor_ = trigger;
    group_ = groupOf(trigger, whole_.group, log_);
    say("trigger", came(trigger) + afterColon(valuesOf(parts_.triggerValues)));
    if (group_.empty())
        return say("no group",
                   concat("Its ", whole_.group->name,
                          " is missing, so it is not known which events it goes with."));
    if (whole_.group != nullptr)
        say("group", concat("It is checked among the events whose ", whole_.group->name, " is ",
                            valueTextAt(*whole_.group, trigger), '.'));
    if (claim_.seeksPartner() || claim_.demand == Overlaps)
        tellPartner(outcome);
    else if (claim_.demand == LikeEachEarlier)
        tellEachEarlier(outcome);
    else if (claim_.demand != Meets)
        tellOccasion(outcome);
    else
        say("values",
            concat(asSentence(valuesOf(parts_.values)),
                   outcome == Outcome::Passed ? "" : ' ' + ruleOn(unmetPart(), claim_.forbids)));
    if (outcome == Outcome::Pending)
        say("pending", claim_.timing.most && claim_.demand != PrecededBy
                           ? whyWaiting(timeAt(trigger), claim_.timing.most)
                           : whyPending(result_, out_.trace, checker_, job_));
    if (outcome == Outcome::Unknown && where(parts_.trigger, {trigger}).empty() &&
        claim_.demand != LikeEachEarlier)
        say("unsure trigger", "A missing value leaves it open whether the rule applies to it.");
}

Clause ClaimTeller::unmetPart() const {
    Clause unmet;
    for (std::size_t i = 0; i < parts_.conjuncts.size() && !claim_.forbids; ++i)
        if (where(parts_.conjuncts[i], {anchor_}).empty())
            unmet.parts.push_back(claim_.condition.parts[i]);
    return unmet.parts.empty()       ? claim_.condition
           : unmet.parts.size() == 1 ? unmet.parts[0]
                                     : unmet;
}

ClaimTeller::Side ClaimTeller::sideOf(bool looksAhead) const {
    const auto here = std::ranges::find(group_, anchor_);
    Side side{looksAhead ? std::vector(here + 1, group_.end())
                         : std::vector(std::make_reverse_iterator(here), group_.rend()),
              {},
              looksAhead};
    const FormulaPtr stop = !claim_.isDirect ? parts_.second
                            : whole_.skipped ? applied(Op::Not, {whole_.skipped})
                                             : constantFormula(true);
    if (const std::vector<EventIndex> stops =
            stop ? where(stop, side.events) : std::vector<EventIndex>();
        !stops.empty()) {
        side.events.erase(std::ranges::find(side.events, stops[0]) + 1, side.events.end());
        side.blocker = stops[0];
    }
    return side;
}

/// ", 3 days later"; empty without times.
std::string ClaimTeller::distanceTo(EventIndex partner, bool looksAhead) const {
    const std::optional<Moment> earlier = timeAt(looksAhead ? anchor_ : partner);
    const std::optional<Moment> later = timeAt(looksAhead ? partner : anchor_);
    if (!earlier || !later)
        return {};
    const TimeSpan span = claim_.timing.most.value_or(claim_.timing.least.value_or(TimeSpan()));
    if (span.goesByDates() ? earlier->date() == later->date() : earlier->instant == later->instant)
        return span.goesByDates() ? ", on the same day" : ", at the same time";
    return concat(", ", times_->gap(*earlier, *later, span.unit),
                  looksAhead == (earlier->instant < later->instant) ? " later" : " earlier");
}

void ClaimTeller::tellPartner(Outcome outcome) {
    using enum Claim::Demand;
    std::vector<Side> sides;
    for (const bool looksAhead : {true, false})
        if (claim_.demand != (looksAhead ? PrecededBy : FollowedBy))
            sides.push_back(sideOf(looksAhead));
    if (outcome == Outcome::Unknown && tellDoubt(sides))
        return;
    const std::string name = activitiesInWords(claim_.other.value_or(*claim_.trigger));
    for (const Side& side : sides) {
        std::vector<EventIndex> fitting =
            where(parts_.condition, where(parts_.activity, side.events));
        fitting.resize(std::min(fitting.size(),
                                claim_.timing.judgesFirst() && !claim_.isOwn ? 1 : fitting.size()));
        const std::vector<EventIndex> partners =
            where(side.looksAhead ? parts_.timing : parts_.timingBack, fitting);
        if (partners.empty())
            continue;
        if (claim_.isOwn && !claim_.isDirect)
            return say("own", isMet(outcome)
                                  ? concat("It has its own ", name, '.')
                                  : concat("Each ", name, " that would do serves an earlier ",
                                           activitiesInWords(*claim_.trigger),
                                           claim_.timing.judgesFirst()
                                               ? ", or comes after one that is too near."
                                               : "."));
        if (log_.traceOf(partners[0]) == out_.trace)
            out_.links.push_back({anchor_, partners[0], !claim_.forbids});
        say("partner",
            concat(came(partners[0]),
                   claim_.demand == Overlaps ? ", and the two overlap"
                                             : distanceTo(partners[0], side.looksAhead),
                   claim_.second ? concat(", with no ", activitiesInWords(*claim_.second),
                                          claim_.second->condition.empty() ? "" : " that counts",
                                          " in between")
                                 : "",
                   afterColon(valuesOf(parts_.values, partners[0])),
                   claim_.forbids ? " The rule forbids that." : ""));
        return;
    }
    if (claim_.demand == Overlaps)
        return say("none", concat("It overlaps no other ", name, '.'));
    if (std::ranges::none_of(sides, [&](const Side& side) { return tellNearMiss(side); }))
        tellAbsence(sides, outcome);
}

/// Returns whether it found an event that may be a partner.
bool ClaimTeller::tellDoubt(const std::vector<Side>& sides) {
    const auto mayFit = [&](const std::vector<EventIndex>& events) {
        return where(parts_.condition, where(parts_.activity, events, true), true);
    };
    for (const Side& side : sides) {
        const FormulaPtr& timing = side.looksAhead ? parts_.timing : parts_.timingBack;
        const std::vector<EventIndex> sure =
            where(timing, where(parts_.condition, where(parts_.activity, side.events)));
        const std::vector<EventIndex> possible =
            where(claim_.timing.judgesFirst() ? nullptr : timing, mayFit(side.events), true);
        if (possible.empty() || (!sure.empty() && !claim_.timing.judgesFirst()) ||
            (claim_.timing.judgesFirst() && !where(parts_.condition, {possible[0]}).empty() &&
             timeAt(possible[0]) && timeAt(anchor_)))
            continue;
        say("doubt", concat(came(possible[0]), afterColon(valuesOf(parts_.values, possible[0])),
                            " A value that is missing, or cannot be compared, leaves it open "
                            "whether it counts."));
        return true;
    }
    const auto here = std::ranges::find(group_, anchor_);
    const std::vector<EventIndex> tied =
        parts_.tie ? where(parts_.tie,
                           mayFit(sides[0].looksAhead ? std::vector(group_.begin(), here)
                                                      : std::vector(here + 1, group_.end())),
                           true)
                   : std::vector<EventIndex>();
    if (!tied.empty())
        say("tie",
            came(tied[0]) +
                ", at the same time, and the table does not say which of the two came first.");
    return !tied.empty();
}

/// Returns whether there is an event of the right activity.
bool ClaimTeller::tellNearMiss(const Side& side) {
    const std::vector<EventIndex> named = where(parts_.activity, side.events);
    const std::vector<EventIndex> fitting = where(parts_.condition, named);
    if (named.empty())
        return false;
    const EventIndex miss = fitting.empty() ? named[0] : fitting[0];
    if (log_.traceOf(miss) == out_.trace)
        out_.links.push_back({anchor_, miss, claim_.forbids});
    const std::optional<Moment> earlier = timeAt(side.looksAhead ? anchor_ : miss);
    const std::optional<Moment> later = timeAt(side.looksAhead ? miss : anchor_);
    if (fitting.empty() || claim_.forbids || !earlier || !later || claim_.timing.empty()) {
        const std::string values = valuesOf(parts_.values, miss);
        say("wrong value",
            concat(came(miss),
                   fitting.empty() && !values.empty() ? ", but " + values
                                                      : distanceTo(miss, side.looksAhead),
                   '.',
                   fitting.empty() && !claim_.forbids && claim_.other &&
                           !claim_.other->condition.empty()
                       ? ' ' + ruleOn(claim_.other->condition[0], false)
                       : ""));
        return true;
    }
    const auto& [least, most, span] = claim_.timing;
    const auto isPast = [&](TimeSpan limit) {
        return limit.goesByDates() ? later->date() > times_->due(*earlier, limit).date()
                                   : std::abs(later->instant - earlier->instant) >
                                         times_->due(*earlier, limit).instant - earlier->instant;
    };
    const bool isLate = most && (!least || isPast(*most));
    const TimeSpan limit = isLate ? *most : *least;
    const Moment due = times_->due(*earlier, limit);
    const std::string values = afterColon(valuesOf(parts_.values, miss));
    if (!side.looksAhead || later->instant < earlier->instant)
        say("too far", concat(came(miss), distanceTo(miss, side.looksAhead), values, " The rule ",
                              isLate ? "allows " : "asks for at least ", spanText(limit), '.'));
    else if (isLate)
        say("late",
            concat(came(miss), ", ", times_->gap(due, *later, limit.unit), " late", values,
                   " It was due by ", times_->date(due, !limit.goesByDates(), earlier), '.'));
    else
        say("early", concat(came(miss), ", ", times_->gap(*later, due, limit.unit), " too soon",
                            values, " The rule asks for at least ", spanText(limit), '.'));
    return true;
}

void ClaimTeller::tellAbsence(const std::vector<Side>& sides, Outcome outcome) {
    const Side& side = sides[0];
    const std::string name = activitiesInWords(*claim_.other);
    const std::string_view there = side.looksAhead ? "after" : "before";
    const std::string within =
        whole_.group != nullptr ? concat(" with this ", whole_.group->name) : "";
    if (sides.size() > 1)
        return say("never", whole_.group != nullptr
                                ? concat("There is no other ", name, within, '.')
                                : concat("The case has no ",
                                         where(parts_.activity, {anchor_}).empty() ? "" : "other ",
                                         name, '.'));
    if (side.blocker && claim_.isDirect)
        return say("not direct", concat(came(*side.blocker), ", directly ", there, " it."));
    if (side.blocker)
        return say("blocked", concat(came(*side.blocker), ", with no ", name, " in between."));
    const auto here = std::ranges::find(group_, anchor_);
    const std::vector<EventIndex> others =
        claim_.forbids || outcome == Outcome::Pending || !where(parts_.activity, {anchor_}).empty()
            ? std::vector<EventIndex>()
            : where(parts_.activity,
                    side.looksAhead ? std::vector(std::make_reverse_iterator(here), group_.rend())
                                    : std::vector(here + 1, group_.end()));
    const std::optional<Moment> from = timeAt(anchor_);
    const std::optional<TimeSpan>& limit = claim_.timing.most;
    const std::string due =
        side.looksAhead && outcome == Outcome::Failed && limit && from
            ? concat(" It was due by ",
                     times_->date(times_->due(*from, *limit), !limit->goesByDates(), from), '.')
            : "";
    if (!others.empty())
        return say("out of order",
                   concat(came(others[0]), ", ", side.looksAhead ? "before" : "after",
                          " it, and none came ", there, '.'));
    say("never", concat("No ", name, within, outcome == Outcome::Pending ? " has come " : " came ",
                        there, " it.", due));
}

void ClaimTeller::tellEachEarlier(Outcome outcome) {
    const bool mayBe = outcome == Outcome::Unknown;
    const Side before = sideOf(false);
    const std::vector<EventIndex> earlier =
        where(parts_.condition, where(parts_.activity, before.events, mayBe), mayBe);
    const std::vector<EventIndex> odd = where(applied(Op::Not, {parts_.relation}), earlier, mayBe);
    if (odd.empty() && mayBe && tellDoubt({{.looksAhead = false}}))
        return;
    if (earlier.empty())
        return;
    const EventIndex shown = odd.empty() ? earlier[0] : odd[0];
    if (log_.traceOf(shown) == out_.trace)
        out_.links.push_back({anchor_, shown, odd.empty()});
    say(odd.empty() ? "alike" : "unlike",
        concat(came(shown), afterColon(valuesOf(parts_.values, shown)),
               odd.empty() ? "" : ' ' + ruleOn(claim_.condition, false)));
}

void ClaimTeller::tellOccasion(Outcome outcome) {
    const std::optional<Moment> time = timeAt(anchor_);
    const std::optional<Moment> start =
        claim_.demand == Claim::Demand::Lasts
            ? TimeWords::momentAt(*log_.column(Role::Start), anchor_)
            : time;
    if (!time || !start)
        return say("no time", time ? "Its start is missing." : "Its time is missing.");
    if (claim_.demand == Claim::Demand::Lasts)
        return say("length",
                   concat("It started on ", times_->date(*start, true, time), ", and lasted ",
                          lengthText(*start, *time, isMet(outcome)), '.'));
    const WorkCalendar& calendar = *checker_.calendar();
    const DayNumber day = dayNumberOf(time->clock());
    const bool isAboutDay = claim_.demand == Claim::Demand::OnWorkingDay;
    if (isAboutDay ? calendar.isWorkingDay(day) : calendar.isWorkingTime(time->clock()))
        return say("at work", isAboutDay ? "That is a working day." : "That is in working hours.");
    say("off work", calendar.isHoliday(day)       ? "That is a holiday."
                    : !calendar.isWorkingDay(day) ? "That is no working day."
                    : outcome == Outcome::Unknown && time->isMidnight()
                        ? "The log does not say at what time of day."
                        : "That is outside working hours.");
}

} // namespace dltl::core
