// Why a trigger or a case has its outcome under one claim, as data.
#pragma once

#include "insight/claim_probe.h"

namespace dltl::core {

struct Due {
    Moment moment;
    bool isDay = false; ///< It lasts to the end of the day that `moment` is in.

    bool isPastAt(Moment time) const {
        return isDay ? time.date() > moment.date() : time.instant > moment.instant;
    }
};

struct Diagnosis {
    /// For a trigger that seeks other events: what `other` is.
    enum class Cause : std::uint8_t {
        None,
        NoGroup,
        Unlocated, ///< It is beyond the reach of the search, or is the trigger itself.
        Doubt,     ///< It may be a partner.
        Tie,       ///< It would be one, had it come on the other side.
        Partner,
        WrongValue, ///< It has the activity, but does not meet the condition.
        OutOfReach, ///< It is too near or too far, and no more can be said.
        TooFar,     ///< It came earlier, and is too far or too near.
        Late,
        Early,
        Stop,       ///< It ended the search.
        OutOfOrder, ///< It came on the wrong side.
        Never,
        Alike,
        Unlike,
    };

    Cause cause = Cause::None;
    FindingKind kind = FindingKind::WrongValue; ///< It means nothing for one that passes.
    /// For a case, the event that breaks the claim.
    std::optional<EventIndex> other;
    bool looksAhead = true;
    std::optional<Due> due;
    TimeSpan limit;        ///< The one that `other` misses.
    std::size_t count = 0; ///< Of the forbidden events, of which `other` is one.
};

/// The anchor is the trigger, or the event at which a claim on the case is read.
Diagnosis diagnose(const ClaimProbe& probe, EventIndex anchor, Outcome outcome, Context& context);

/// From its first start to its last time or, if it is open, to the as-of time.
struct CaseLength {
    Moment begin;
    Moment end;
    bool isOpen = false;
    std::optional<EventIndex> untimed; ///< If there is one, the rest means nothing.
};

// In case_diagnosis.cpp.
Diagnosis diagnoseCase(const ClaimProbe& probe, EventIndex anchor, Outcome outcome,
                       Context& context);
CaseLength lengthOfCase(const ClaimProbe& probe, EventIndex anchor, Context& context);
/// Nothing without a time or a span.
std::optional<Due> dueAfter(const ClaimProbe& probe, std::optional<Moment> from,
                            const std::optional<TimeSpan>& span);

} // namespace dltl::core
