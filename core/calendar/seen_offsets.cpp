#include "calendar/seen_offsets.h"

#include <algorithm>

namespace dltl::core {

SeenOffsets::SeenOffsets(std::vector<Moment> dates) {
    std::erase_if(dates, [](Moment date) { return date.offset == noOffset; });
    std::ranges::sort(dates, {}, [](Moment date) { return std::pair(date.clock(), date.offset); });
    for (std::size_t i = 0; i < dates.size(); ++i) {
        if (i > 0 && dates[i].offset == offsets_.back())
            continue;
        if (i > 0)
            changes_.push_back((dates[i - 1].clock() + dates[i].clock()) / 2);
        offsets_.push_back(dates[i].offset);
    }
}

Moment SeenOffsets::place(Moment moment) const {
    if (moment.offset != noOffset || offsets_.empty())
        return moment;
    const Offset offset =
        offsets_[std::ranges::lower_bound(changes_, moment.instant) - changes_.begin()];
    return {moment.instant - offset, offset};
}

} // namespace dltl::core
