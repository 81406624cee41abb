// Dates, gaps and deadlines in the words of a sentence's own spans.
#pragma once

#include "calendar/seen_offsets.h"
#include "calendar/work_calendar.h"
#include "log/event_log.h"

namespace dltl::core {

class TimeWords {
public:
    /// The log must have times.
    TimeWords(const EventLog& log, const WorkCalendar& calendar);

    /// Nothing if the event has no time in that column.
    static std::optional<Moment> momentAt(const Column& column, EventIndex event);
    Moment momentOf(double instant) const;

    /// "Saturday 24 May 2025 at 14:30". The year is left out if `beside` has the same.
    std::string date(Moment moment, bool withTime,
                     std::optional<Moment> beside = std::nullopt) const;
    /// "12 working days", or "2 h 10 min" for elapsed time.
    std::string gap(Moment earlier, Moment later, TimeUnit unit) const;
    /// When the span is over; for one that goes by dates, the start of its last day.
    Moment due(Moment from, TimeSpan span) const;

private:
    const Column& time_;
    const WorkCalendar& calendar_;
    const SeenOffsets* seen_ = nullptr; ///< If the times differ in their offsets, and have no zone.
};

} // namespace dltl::core
