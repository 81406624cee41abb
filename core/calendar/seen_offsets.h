// Stands in for a zone that nobody has named: the offsets that a log's own dates show.
#pragma once

#include "calendar/moment.h"

#include <vector>

namespace dltl::core {

class SeenOffsets {
public:
    /// Those without an offset are passed over.
    explicit SeenOffsets(std::vector<Moment> dates);

    /// A time without an offset gets that of the date which is nearest on the clock.
    Moment place(Moment moment) const;

private:
    std::vector<double> changes_; ///< On the clock; one between each two of `offsets_`.
    std::vector<Offset> offsets_;
};

} // namespace dltl::core
