// The offsets of a column of dates. Most columns have one for all cells, which takes no memory.
#pragma once

#include "calendar/moment.h"

#include <optional>
#include <vector>

namespace dltl::core {

struct Offsets {
    std::optional<Offset> common; ///< Nothing while no cell has been set.
    std::vector<Offset> each;     ///< Empty while all are the same.

    Offset operator[](std::size_t cell) const {
        return each.empty() ? common.value_or(noOffset) : each[cell];
    }

    /// `count` is that of all cells. One that is never set has the offset of some other.
    void set(std::size_t cell, Offset offset, std::size_t count) {
        if (!common)
            common = offset;
        else if (each.empty() && offset != *common)
            each.assign(count, *common);
        if (!each.empty())
            each[cell] = offset;
    }
};

} // namespace dltl::core
