// A zone's changes of clocks, as a table. QTimeZone is too slow to ask for each event.
#pragma once

#include "calendar/moment.h"

#include <memory>
#include <string>
#include <vector>

namespace dltl::core {

class TimeZone {
public:
    /// For a name such as `Europe/Rome`, `UTC` or `UTC+02:00`. Throws a Failure for any other.
    static std::shared_ptr<const TimeZone> named(const std::string& name);
    /// Sorted, and without former names, which `named` also takes.
    static std::vector<std::string> names();

    Moment at(double instant) const;
    /// When the clocks show this time. One that they skip or repeat is read with the offset from
    /// before the change: a skipped 02:30 becomes 03:30, and a repeated one is the first.
    Moment whenClocksShow(double clock) const;
    bool repeats(double clock) const;
    /// The first instant after this one at which the clocks change; infinite if they never do.
    double nextChange(double instant) const;
    /// Converts a time that has an offset, and reads one that has none.
    Moment place(Moment moment) const {
        return moment.offset == noOffset ? whenClocksShow(moment.instant) : at(moment.instant);
    }

private:
    struct Period {
        double start;
        double firstClock; ///< The earliest time that is read with this offset.
        Offset offset;
    };

    std::vector<Period> periods_; ///< The first starts at minus infinity.
};

} // namespace dltl::core
