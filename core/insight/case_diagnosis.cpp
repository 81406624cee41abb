// What breaks a demand on the whole case.
#include "insight/diagnosis.h"

namespace dltl::core {
namespace {

/// Of a claim that counts events.
Diagnosis diagnoseCount(const ClaimProbe& probe, EventIndex anchor, Context& context) {
    const Claim& claim = probe.checked.claim;
    const EventRange events = probe.log.eventsOf(probe.log.traceOf(anchor));
    const auto holds = [&](const PartTest& test, EventIndex it) {
        return test.holds(anchor, it, context);
    };
    // The event that makes them too many.
    const std::size_t fatal = claim.demand == Claim::Demand::HasEither ? 2
                              : !claim.forbids                         ? claim.count + 1
                                                                       : claim.count;
    std::size_t count = 0;
    Diagnosis tooMany{.kind = FindingKind::Forbidden};
    Diagnosis tooFew{.kind = FindingKind::Never,
                     .due = dueAfter(probe, probe.timeAt(anchor), claim.timing.most)};
    for (const EventIndex event : probe.named(events)) {
        const bool fits = holds(probe.activity, event) && holds(probe.condition, event);
        if (fits && holds(probe.timing, event)) {
            tooMany.other = ++count <= fatal ? event : tooMany.other;
        } else if (holds(probe.activity, event) &&
                   (!tooFew.other || (fits && tooFew.kind != FindingKind::Late))) {
            tooFew.kind = fits ? FindingKind::Late : FindingKind::WrongValue;
            tooFew.other = event;
        }
    }
    const bool isBounded = claim.demand == Claim::Demand::HasEither ||
                           (claim.demand == Claim::Demand::Has && claim.bound != Bound::AtLeast);
    return claim.forbids || (isBounded && count >= fatal) ? tooMany : tooFew;
}

Diagnosis diagnoseEnd(const ClaimProbe& probe, EventIndex anchor, Context& context) {
    const EventRange events = probe.log.eventsOf(probe.log.traceOf(anchor));
    Diagnosis found{.kind =
                        probe.named(events).empty() ? FindingKind::Never : FindingKind::OutOfOrder,
                    .due = dueAfter(probe, probe.timeAt(anchor), probe.checked.claim.timing.most)};
    const bool isStart = probe.checked.claim.demand == Claim::Demand::StartsWith;
    for (EventIndex i = 0; i < events.size() && !found.other; ++i)
        if (const EventIndex event = isStart ? events.begin + i : events.end - 1 - i;
            probe.isExecution.holds(anchor, event, context, true))
            found.other = event;
    if (found.other && probe.activity.holds(anchor, *found.other, context))
        found.kind = probe.condition.holds(anchor, *found.other, context) ? FindingKind::Late
                                                                          : FindingKind::WrongValue;
    return found;
}

} // namespace

CaseLength lengthOfCase(const ClaimProbe& probe, EventIndex anchor, Context& context) {
    const EventRange events = probe.log.eventsOf(probe.log.traceOf(anchor));
    const Column* starts = probe.log.column(Role::Start);
    CaseLength length{{HUGE_VAL}, {-HUGE_VAL}};
    for (EventIndex event = events.begin; event < events.end; ++event) {
        const std::optional<Moment> time = probe.timeAt(event);
        if (!time)
            return {.untimed = event};
        const Moment start = starts != nullptr && !starts->isDerived
                                 ? TimeWords::momentAt(*starts, event).value_or(*time)
                                 : *time;
        length.begin = std::ranges::min({length.begin, *time, start}, {}, &Moment::instant);
        length.end = std::ranges::max({length.end, *time, start}, {}, &Moment::instant);
    }
    length.isOpen = !probe.closing.empty() && probe.isOpen.holds(anchor, anchor, context) &&
                    probe.asOf && probe.asOf->instant >= length.end.instant;
    length.end = length.isOpen ? *probe.asOf : length.end;
    return length;
}

Diagnosis diagnoseCase(const ClaimProbe& probe, EventIndex anchor, Outcome outcome,
                       Context& context) {
    using enum Claim::Demand;
    const Claim& claim = probe.checked.claim;
    const EventRange events = probe.log.eventsOf(probe.log.traceOf(anchor));
    Diagnosis found;
    if (claim.demand == StartsWith || claim.demand == EndsWith) {
        found = diagnoseEnd(probe, anchor, context);
    } else if (claim.demand == Lasts) {
        const CaseLength length = lengthOfCase(probe, anchor, context);
        const bool isUpper = claim.bound == Bound::AtMost || claim.bound == Bound::LessThan;
        if (!length.untimed && claim.bound != Bound::Exactly && isUpper != claim.forbids)
            return {.kind = FindingKind::Late, .due = dueAfter(probe, length.begin, claim.length)};
    } else if (claim.demand != Meets) {
        found = diagnoseCount(probe, anchor, context);
    } else if (probe.checked.group != nullptr) {
        found.other = anchor;
    } else if (claim.forbids && std::ranges::any_of(probe.checked.parts.values, isOfEvent)) {
        for (EventIndex event = events.begin; event < events.end; ++event)
            if (probe.condition.holds(anchor, event, context, outcome == Outcome::Unknown) &&
                ++found.count == 1)
                found.other = event;
    }
    found.kind = claim.forbids ? FindingKind::Forbidden : found.kind;
    return found;
}

} // namespace dltl::core
