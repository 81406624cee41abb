// Why a case meets a demand on the whole of it, or does not.
#include "base/text.h"
#include "insight/claim_teller.h"
#include "rules/sentence/printer.h"

namespace dltl::core {

void ClaimTeller::tellCase(Outcome outcome, const Diagnosis& found) {
    using enum Claim::Demand;
    const EventRange events = log_.eventsOf(log_.traceOf(anchor_));
    if (claim_.demand == Lasts)
        return tellCaseLength(events, outcome);
    if (claim_.demand == StartsWith || claim_.demand == EndsWith)
        tellEnd(events, found.other);
    else if (claim_.demand == Meets)
        tellValuesOfCase(events, outcome);
    else
        tellCount(events);
    if (outcome == Outcome::Pending)
        tellWaiting(found.due);
}

/// Totals and the case's attributes are the same everywhere. For the others, an event that has them
/// is shown.
void ClaimTeller::tellValuesOfCase(EventRange events, Outcome outcome) {
    const auto varies = [&](const ShownValue& it) { return group_ == nullptr && isOfEvent(it); };
    if (const std::string values = valuesOf(parts_.values, {}, std::not_fn(varies));
        !values.empty())
        say("values", values);
    const bool readsEvents = std::ranges::any_of(parts_.values, varies);
    std::optional<EventIndex> shown;
    for (EventIndex event = events.begin; readsEvents && event < events.end; ++event) {
        const bool meets = holds(probe_.condition, event, outcome == Outcome::Unknown);
        if (meets || (!shown && std::ranges::any_of(parts_.values, [&](const ShownValue& it) {
                return varies(it) && it.operand.column->keyAt(event) != noCell;
            })))
            shown = event;
        if (meets)
            break;
    }
    if (shown)
        sayOf("event", *shown, ": " + valuesOf(parts_.values, shown, varies));
    if (outcome != Outcome::Passed)
        say("asks", claim_.forbids || !readsEvents
                        ? ruleOn(claim_.condition, claim_.forbids)
                        : "the rule asks for an event with " + printClause(claim_.condition));
}

void ClaimTeller::tellCount(EventRange events) {
    const auto tellOf = [&](const EventPattern& pattern, const PartTest& activity, bool isFirst) {
        constexpr std::size_t mostMarked = 100;
        std::size_t count = 0;
        EventIndex sure = 0;
        std::optional<EventIndex> named;
        std::optional<EventIndex> doubtful;
        for (EventIndex event = events.begin; event < events.end; ++event) {
            const auto counts = [&](bool mayBe) {
                return holds(activity, event, mayBe) &&
                       (!isFirst || (holds(probe_.condition, event, mayBe) &&
                                     holds(probe_.timing, event, mayBe)));
            };
            if (!holds(activity, event, true))
                continue;
            named = named.value_or(event);
            if (counts(false) && ++count <= mostMarked)
                out_.events.push_back(sure = event);
            else if (!doubtful && !counts(false) && counts(true))
                doubtful = event;
        }
        figures.push_back(static_cast<double>(count));
        const std::string what =
            concat(activitiesInWords(pattern),
                   pattern.condition.empty() ? "" : " with " + printClause(pattern.condition[0]),
                   claim_.timing.empty() ? "" : " in time");
        if (count == 1)
            sayOf("some", sure,
                  claim_.demand == Claim::Demand::Has &&
                          (claim_.count > 1 || claim_.bound != Bound::AtLeast)
                      ? ", and only then"
                      : "");
        else
            say(count == 0 ? "none" : "some",
                "the case has " +
                    (count == 0 ? "no " + what : concat(what, ' ', counted(count, "time"))));
        if (doubtful) {
            sayOf("doubt", *doubtful, valuesAfter(*doubtful));
            remark("a missing value leaves it open whether it counts");
        } else if (count == 0 && named) {
            sayOf("miss", *named, valuesAfter(*named));
        }
    };
    tellOf(*claim_.other, probe_.activity, true);
    if (claim_.second)
        tellOf(*claim_.second, probe_.second, false);
    if (claim_.demand == Claim::Demand::HasEither)
        say("either", "the rule is about having one of the two, but not both");
    else if (claim_.demand == Claim::Demand::Has &&
             (claim_.count != 1 || claim_.bound != Bound::AtLeast))
        say("bound", concat(claim_.forbids                  ? "the rule forbids "
                            : claim_.bound == Bound::AtMost ? "the rule allows "
                                                            : "the rule asks for ",
                            boundWords[static_cast<std::size_t>(claim_.bound)], ' ',
                            counted(claim_.count, "time")));
}

void ClaimTeller::tellEnd(EventRange events, std::optional<EventIndex> end) {
    if (!end)
        return say("none", "no activity of the case was completed");
    const bool isStart = claim_.demand == Claim::Demand::StartsWith;
    const EventIndex event = *end;
    const bool isNamed = holds(probe_.activity, event, true);
    out_.events.push_back(event);
    say(nameOf(event),
        concat(isStart ? "the case starts with " : "the case ends with ", nameOf(event),
               isNamed ? valuesAfter(event) : ", not with " + activitiesInWords(*claim_.other),
               isNamed && !holds(probe_.timing, event, true) ? ", but not in time" : ""));
    const std::optional<Moment> time = probe_.timeAt(event);
    for (EventIndex next = event; next != (isStart ? events.end - 1 : events.begin);) {
        next = isStart ? next + 1 : next - 1;
        if (!holds(probe_.isExecution, next, true))
            continue;
        if (log_.origin().ordering.leavesTiesOpen && time && probe_.timeAt(next) &&
            time->instant == probe_.timeAt(next)->instant)
            sayOf("tie", next, ", at the same time; the two are taken in the table's order");
        break;
    }
}

void ClaimTeller::tellCaseLength(EventRange events, Outcome outcome) {
    const auto [begin, end, isOpen, untimed] = lengthOfCase(probe_, anchor_, context_);
    if (untimed)
        return sayOf("no time", *untimed, ", so the case's length is not known");
    const bool withTime = !claim_.length.goesByDates();
    out_.events.insert(out_.events.end(), {events.begin, events.end - 1});
    say(isOpen ? "open" : "length",
        concat("the case began on ", times_->date(begin, withTime),
               isOpen ? " and is still open on " : " and ended on ",
               times_->date(end, withTime, begin), ", after ",
               lengthText(begin, end, isMet(outcome) || outcome == Outcome::Pending)));
    if (outcome == Outcome::Pending)
        say("pending",
            concat("the rule asks for ", boundWords[static_cast<std::size_t>(claim_.bound)], ' ',
                   spanText(claim_.length)));
}

} // namespace dltl::core
