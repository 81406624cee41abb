// Why a trigger meets the demand of its sentence, or does not.
#include "base/text.h"
#include "insight/claim_teller.h"
#include "log/display.h"
#include "rules/sentence/printer.h"

namespace dltl::core {

void ClaimTeller::tellTrigger(Outcome outcome, const Diagnosis& found) {
    using enum Claim::Demand;
    if (hasLines_) {
        const std::string values = valuesOf(parts_.triggerValues);
        sayOf("trigger", anchor_, values.empty() ? "" : ": " + values);
    }
    if (found.cause == Diagnosis::Cause::NoGroup)
        return say("no group", concat("its ", group_->name,
                                      " is missing, so it is not known which events it goes with"));
    if (group_ != nullptr && hasLines_)
        say("group", concat("it is checked among the events whose ", group_->name, " is ",
                            valueTextAt(*group_, anchor_)));
    if (claim_.seeksPartner() || claim_.demand == Overlaps || claim_.demand == LikeEachEarlier) {
        tellPartner(outcome, found);
    } else if (claim_.demand != Meets) {
        tellOccasion(outcome);
    } else {
        tellValues(outcome);
    }
    if (outcome == Outcome::Pending)
        tellWaiting(found.due);
    if (outcome == Outcome::Unknown && !holds(probe_.trigger, anchor_) &&
        claim_.demand != LikeEachEarlier) {
        const std::string values = hasLines_ ? "" : valuesOf(parts_.triggerValues);
        say("unsure trigger",
            concat("a missing value leaves it open whether the rule applies to it",
                   values.empty() ? "" : ": ", values));
    }
}

/// A reason keeps to the part of the condition that is not met.
void ClaimTeller::tellValues(Outcome outcome) {
    const Clause unmet = unmetPart();
    const auto isInUnmet = [&](const ShownValue& value) {
        return hasLines_ || hasClause(unmet, [&](const Clause& it) {
                   return value.label ==
                          (it.kind == Clause::Kind::Total ? printClause(it) : it.text);
               });
    };
    if (const std::string values = valuesOf(parts_.values, {}, isInUnmet); !values.empty())
        say("values", values);
    const bool boundsOneValue = !hasLines_ && unmet.kind == Clause::Kind::Compare &&
                                unmet.parts[1].kind == Clause::Kind::Number &&
                                (unmet.parts[0].kind == Clause::Kind::Total ||
                                 unmet.parts[0].kind == Clause::Kind::Attribute) &&
                                !isEquality(unmet.op);
    if (outcome != Outcome::Passed)
        remark(boundsOneValue ? concat(claim_.forbids ? "it may not be " : "it must be ",
                                       relationWords(unmet.op), unmet.parts[1].text)
                              : ruleOn(unmet, claim_.forbids));
}

Clause ClaimTeller::unmetPart() const {
    Clause unmet;
    for (std::size_t i = 0; i < probe_.conjuncts.size() && !claim_.forbids; ++i)
        if (!holds(probe_.conjuncts[i], anchor_))
            unmet.parts.push_back(claim_.condition.parts[i]);
    return unmet.parts.empty()       ? claim_.condition
           : unmet.parts.size() == 1 ? unmet.parts[0]
                                     : unmet;
}

/// ", 3 days later"; empty without times.
std::string ClaimTeller::distanceTo(EventIndex partner, bool looksAhead) const {
    const std::optional<Moment> earlier = probe_.timeAt(looksAhead ? anchor_ : partner);
    const std::optional<Moment> later = probe_.timeAt(looksAhead ? partner : anchor_);
    if (!earlier || !later)
        return {};
    const TimeSpan span = claim_.timing.most.value_or(claim_.timing.least.value_or(TimeSpan()));
    if (span.goesByDates() ? earlier->date() == later->date() : earlier->instant == later->instant)
        return span.goesByDates() ? ", on the same day" : ", at the same time";
    return concat(", ", times_->gap(*earlier, *later, span.unit),
                  looksAhead == (earlier->instant < later->instant) ? " later" : " earlier");
}

void ClaimTeller::link(EventIndex other, bool isMet) {
    if (hasLines_ && log_.traceOf(other) == out_.trace)
        out_.links.push_back({anchor_, other, isMet});
}

void ClaimTeller::tellPartner(Outcome outcome, const Diagnosis& found) {
    using enum Diagnosis::Cause;
    if (found.cause == Unlocated)
        return say("unlocated",
                   claim_.demand == Claim::Demand::LikeEachEarlier
                       ? ruleOn(claim_.condition, false) + ", and an earlier event breaks that"
                       : concat("it goes with ",
                                activitiesInWords(claim_.other ? *claim_.other : *claim_.trigger),
                                " as the rule forbids"));
    if (!found.other)
        return found.cause == Never ? tellAbsence(outcome, found) : void();
    const EventIndex other = *found.other;
    if (found.cause == Doubt) {
        sayOf("doubt", other, valuesAfter(other));
        return remark(
            "a value that is missing, or cannot be compared, leaves it open whether it counts");
    }
    if (found.cause == Tie)
        return sayOf("tie", other,
                     ", at the same time, and the table does not say which of the two came first");
    if (found.cause == Partner && claim_.isOwn && !hasLines_ && outcome == Outcome::Failed &&
        !claim_.isDirect && !claim_.forbids && !claim_.timing.judgesFirst())
        return sayOf("own", other,
                     concat(", but it serves an earlier ", activitiesInWords(*claim_.trigger),
                            valuesAfter(other)));
    if (found.cause == Partner && claim_.isOwn && !claim_.isDirect)
        return say("own", isMet(outcome) ? "it has its own " + activitiesInWords(*claim_.other)
                                         : concat("each ", activitiesInWords(*claim_.other),
                                                  " that would do serves an earlier ",
                                                  activitiesInWords(*claim_.trigger),
                                                  claim_.timing.judgesFirst()
                                                      ? ", or comes after one that is too near"
                                                      : ""));
    if (found.cause == Alike || found.cause == Unlike) {
        link(other, found.cause == Alike);
        sayOf(found.cause == Alike ? "alike" : "unlike", other, valuesAfter(other));
        if (found.cause == Unlike)
            remark(ruleOn(claim_.condition, false));
    } else if (found.cause == Partner) {
        link(other, !claim_.forbids);
        sayOf("partner", other,
              concat(claim_.demand == Claim::Demand::Overlaps ? ", and the two overlap"
                                                              : distanceTo(other, found.looksAhead),
                     claim_.second ? concat(", with no ", activitiesInWords(*claim_.second),
                                            claim_.second->condition.empty() ? "" : " that counts",
                                            " in between")
                                   : "",
                     valuesAfter(other)));
        if (claim_.forbids)
            remark("the rule forbids that");
    } else {
        found.cause >= Stop ? tellAbsence(outcome, found) : tellNearMiss(found);
    }
    const bool restsOnOrder = claim_.demand != Claim::Demand::AccompaniedBy &&
                              claim_.demand != Claim::Demand::Overlaps &&
                              (found.cause == Partner || found.cause >= Stop);
    if (const std::optional<Moment> time = probe_.timeAt(other);
        outcome == Outcome::Failed && restsOnOrder && time && probe_.timeAt(anchor_) &&
        time->instant == probe_.timeAt(anchor_)->instant)
        remark("the two have the same time, so their order is that of the file");
}

void ClaimTeller::tellNearMiss(const Diagnosis& found) {
    using enum Diagnosis::Cause;
    const EventIndex miss = *found.other;
    link(miss, claim_.forbids);
    if (found.cause == WrongValue || found.cause == OutOfReach) {
        const std::string values = found.cause == WrongValue ? valuesOf(parts_.values, miss) : "";
        sayOf("wrong value", miss,
              values.empty() ? distanceTo(miss, found.looksAhead) : ", but " + values);
        if (found.cause == WrongValue && !claim_.forbids && !claim_.other->condition.empty())
            remark(ruleOn(claim_.other->condition[0], false));
        else if (found.cause == OutOfReach && !claim_.forbids)
            remark("that is not in time");
        return;
    }
    const std::string values = parts_.deadline || parts_.values.empty() ? "" : valuesAfter(miss);
    const Moment time = probe_.timeAt(miss).value_or(Moment());
    const TimeUnit unit = found.limit.unit;
    if (found.cause == TooFar)
        sayOf("too far", miss, distanceTo(miss, found.looksAhead) + values);
    else if (found.cause == Late)
        sayOf("late", miss,
              concat(", ", times_->gap(found.due->moment, time, unit), " late", values));
    else
        sayOf("early", miss,
              concat(", ", times_->gap(time, found.due->moment, unit), " too soon", values));
    remark(found.cause == Late ? "it was due by " + dueText(*found.due, time)
           : found.cause == TooFar && found.limit == claim_.timing.most
               ? "the rule allows " + spanText(found.limit)
               : "the rule asks for at least " + spanText(found.limit));
}

void ClaimTeller::tellAbsence(Outcome outcome, const Diagnosis& found) {
    using enum Claim::Demand;
    const std::string name = activitiesInWords(claim_.other ? *claim_.other : *claim_.trigger);
    const std::string_view there = found.looksAhead ? "after" : "before";
    const std::string within = group_ != nullptr ? concat(" with this ", group_->name) : "";
    if (claim_.demand == Overlaps)
        return say("none", "it overlaps no other " + name);
    if (claim_.demand == AccompaniedBy)
        return say("never", group_ != nullptr
                                ? concat("there is no other ", name, within)
                                : concat("the case has no ",
                                         holds(probe_.activity, anchor_) ? "other " : "", name));
    if (found.cause == Diagnosis::Cause::Stop)
        return claim_.isDirect
                   ? sayOf("not direct", *found.other, concat(", directly ", there, " it"))
                   : sayOf("blocked", *found.other, concat(", with no ", name, " in between"));
    if (found.other)
        return sayOf(
            "out of order", *found.other,
            concat(", ", found.looksAhead ? "before" : "after", " it, and none came ", there));
    say("never", concat("no ", name, within, outcome == Outcome::Pending ? " has come " : " came ",
                        there, " it"));
    if (outcome == Outcome::Failed && found.due)
        remark("it was due by " + dueText(*found.due, probe_.timeAt(anchor_)));
}

void ClaimTeller::tellOccasion(Outcome outcome) {
    const std::optional<Moment> time = probe_.timeAt(anchor_);
    const std::optional<Moment> start =
        claim_.demand == Claim::Demand::Lasts
            ? TimeWords::momentAt(*log_.column(Role::Start), anchor_)
            : time;
    if (!time || !start)
        return say("no time", time ? "its start is missing" : "its time is missing");
    if (claim_.demand == Claim::Demand::Lasts)
        return say("length", concat("it started on ", times_->date(*start, true, time),
                                    ", and lasted ", lengthText(*start, *time, isMet(outcome))));
    const WorkCalendar& calendar = *probe_.calendar;
    const DayNumber day = dayNumberOf(time->clock());
    const bool isAboutDay = claim_.demand == Claim::Demand::OnWorkingDay;
    const std::string that =
        hasLines_ ? "that" : concat("it came on ", times_->date(*time, !isAboutDay), ", which");
    if (claim_.hours && outcome == Outcome::Unknown && time->isMidnight())
        return say("no time of day", "the log does not say at what time of day");
    if (claim_.hours) {
        const bool isBetween = isMet(outcome);
        return say(isBetween ? "at work" : "off work",
                   concat(that, isBetween ? " is" : " is not", " between ", claim_.hours->first,
                          " and ", claim_.hours->second));
    }
    if (isAboutDay ? calendar.isWorkingDay(day) : calendar.isWorkingTime(time->clock()))
        return say("at work", that + (isAboutDay ? " is a working day" : " is in working hours"));
    say("off work", calendar.isHoliday(day)       ? that + " is a holiday"
                    : !calendar.isWorkingDay(day) ? that + " is no working day"
                    : outcome == Outcome::Unknown && time->isMidnight()
                        ? "the log does not say at what time of day"
                        : that + " is outside working hours");
}

} // namespace dltl::core
