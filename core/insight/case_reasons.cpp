// Why a case meets a demand on the whole of it, or does not.
#include "analysis/closing.h"
#include "base/text.h"
#include "formula/shapes.h"
#include "insight/claim_teller.h"
#include "log/groups.h"
#include "rules/sentence/printer.h"

namespace dltl::core {

void ClaimTeller::tellCase(EventIndex anchor, Outcome outcome) {
    using enum Claim::Demand;
    anchor_ = anchor;
    const std::vector<EventIndex> events = groupOf(anchor, nullptr, log_);
    if (claim_.demand == Lasts)
        return tellCaseLength(events, outcome);
    if (claim_.demand == StartsWith || claim_.demand == EndsWith) {
        tellEnd(events);
    } else if (claim_.demand != Meets) {
        tellCount(events);
    } else {
        // Totals and the case's attributes are the same everywhere. For the others, an event that
        // has them is shown.
        std::vector<ShownValue> ofCase;
        std::vector<ShownValue> ofEvents;
        for (const ShownValue& value : parts_.values)
            (value.operand.variable.empty() || isOfCase(*value.operand.column) ||
                     whole_.group != nullptr
                 ? ofCase
                 : ofEvents)
                .push_back(value);
        if (!ofCase.empty())
            say("values", asSentence(valuesOf(ofCase)));
        const std::vector<EventIndex> meeting =
            where(parts_.condition, events, outcome == Outcome::Unknown);
        const auto hasValue = [&](EventIndex event) {
            return std::ranges::any_of(ofEvents, [&](const ShownValue& it) {
                return it.operand.column->keyAt(event) != noCell;
            });
        };
        const auto shown =
            std::ranges::find_if(meeting.empty() ? events : meeting, [&](EventIndex event) {
                return !meeting.empty() || hasValue(event);
            });
        if (!ofEvents.empty() && (!meeting.empty() || shown != events.end()))
            say("event", concat(came(*shown), ": ", valuesOf(ofEvents, *shown), '.'));
        if (outcome != Outcome::Passed)
            say("asks", claim_.forbids || ofEvents.empty()
                            ? ruleOn(claim_.condition, claim_.forbids)
                            : concat("The rule asks for an event with ",
                                     printClause(claim_.condition), '.'));
    }
    if (outcome == Outcome::Pending)
        say("pending", whyWaiting(timeAt(anchor), claim_.timing.most));
}

void ClaimTeller::tellCount(const std::vector<EventIndex>& events) {
    const auto tellOf = [&](const EventPattern& pattern, const FormulaPtr& activity,
                            const FormulaPtr& such) {
        const std::vector<EventIndex> named = where(activity, events, true);
        const std::vector<EventIndex> sure = where(such, where(activity, named));
        const std::vector<EventIndex> possible = where(such, named, true);
        const std::string what =
            concat(activitiesInWords(pattern),
                   pattern.condition.empty() ? "" : " with " + printClause(pattern.condition[0]),
                   claim_.timing.empty() ? "" : " in time");
        out_.events.insert(out_.events.end(), sure.begin(),
                           sure.begin() + std::min<std::ptrdiff_t>(std::ssize(sure), 100));
        say(sure.empty() ? "none" : "some",
            sure.size() == 1
                ? came(sure[0]) + (claim_.demand == Claim::Demand::Has &&
                                           (claim_.count > 1 || claim_.bound != Bound::AtLeast)
                                       ? ", and only then."
                                       : ".")
                : concat("The case has ",
                         sure.empty() ? "no " + what
                                      : concat(what, ' ', counted(sure.size(), "time")),
                         '.'));
        const auto doubtful = std::ranges::mismatch(possible, sure).in1;
        if (const bool isMiss = possible.empty() && !named.empty();
            isMiss || doubtful != possible.end()) {
            const EventIndex event = isMiss ? named[0] : *doubtful;
            const std::string values = valuesOf(parts_.values, event);
            say(isMiss ? "miss" : "doubt",
                concat(came(event), values.empty() ? "" : ": " + values,
                       isMiss ? "." : ". A missing value leaves it open whether it counts."));
        }
    };
    tellOf(*claim_.other, parts_.activity, junction(Op::And, {parts_.condition, parts_.timing}));
    if (claim_.second)
        tellOf(*claim_.second, parts_.second, nullptr);
    if (claim_.demand == Claim::Demand::HasEither)
        say("either", "The rule is about having one of the two, but not both.");
    else if (claim_.demand == Claim::Demand::Has &&
             (claim_.count != 1 || claim_.bound != Bound::AtLeast))
        say("bound", concat(claim_.forbids                  ? "The rule forbids "
                            : claim_.bound == Bound::AtMost ? "The rule allows "
                                                            : "The rule asks for ",
                            boundWords[static_cast<std::size_t>(claim_.bound)], ' ',
                            counted(claim_.count, "time"), '.'));
}

void ClaimTeller::tellEnd(const std::vector<EventIndex>& events) {
    const bool isStart = claim_.demand == Claim::Demand::StartsWith;
    const std::vector<EventIndex> executions =
        whole_.skipped ? where(applied(Op::Not, {whole_.skipped}), events, true) : events;
    if (executions.empty())
        return say("none", "No activity of the case was completed.");
    const EventIndex event = isStart ? executions.front() : executions.back();
    const bool isNamed = !where(parts_.activity, {event}, true).empty();
    const std::string values = isNamed ? valuesOf(parts_.values, event) : "";
    out_.events.push_back(event);
    say(nameOf(event),
        concat(isStart ? "The case starts with " : "The case ends with ", nameOf(event),
               isNamed ? "" : ", not with " + activitiesInWords(*claim_.other),
               values.empty() ? "" : ": " + values,
               isNamed && where(parts_.timing, {event}, true).empty() ? ", but not in time."
                                                                      : "."));
    const EventIndex neighbour =
        executions[isStart ? std::min<std::size_t>(1, executions.size() - 1)
                           : executions.size() - std::min<std::size_t>(2, executions.size())];
    if (neighbour != event && log_.origin().ordering.leavesTiesOpen && timeAt(event) &&
        timeAt(neighbour) && timeAt(event)->instant == timeAt(neighbour)->instant)
        say("tie", concat(nameOf(neighbour),
                          " has the same time; the two are taken in the table's order."));
}

void ClaimTeller::tellCaseLength(const std::vector<EventIndex>& events, Outcome outcome) {
    const Column* starts = log_.column(Role::Start);
    std::vector<Moment> moments;
    for (const EventIndex event : events) {
        if (!timeAt(event))
            return say("no time", came(event) + ", so the case's length is not known.");
        moments.push_back(*timeAt(event));
        if (const std::optional<Moment> start = starts != nullptr && !starts->isDerived
                                                    ? TimeWords::momentAt(*starts, event)
                                                    : std::nullopt)
            moments.push_back(*start);
    }
    auto [begin, end] = std::ranges::minmax(moments, {}, &Moment::instant);
    const FormulaPtr open = openCases(result_.analysis->activities.closing, log_);
    const bool isOpen = open && !where(open, {anchor_}).empty() && log_.asOf() >= end.instant;
    if (isOpen)
        end = times_->momentOf(*log_.asOf());
    const bool withTime = !claim_.length.goesByDates();
    out_.events.insert(out_.events.end(), {events.front(), events.back()});
    say(isOpen ? "open" : "length",
        concat("The case began on ", times_->date(begin, withTime),
               isOpen ? " and is still open on " : " and ended on ",
               times_->date(end, withTime, begin), ", after ",
               lengthText(begin, end, isMet(outcome) || outcome == Outcome::Pending), '.'));
    if (outcome == Outcome::Pending)
        say("pending",
            concat("The rule asks for ", boundWords[static_cast<std::size_t>(claim_.bound)], ' ',
                   spanText(claim_.length), '.'));
}

} // namespace dltl::core
