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

    /// Those of these cells.
    Offsets at(const std::vector<std::uint32_t>& cells) const {
        Offsets chosen{common};
        for (std::size_t i = 0; i < cells.size() && !each.empty(); ++i)
            chosen.each.push_back(each[cells[i]]);
        return chosen;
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

    /// The same for `length` cells from `first` on.
    void setAll(std::size_t first, std::size_t length, const Offsets& from, std::size_t count) {
        common = common ? common : from.common;
        if (from.common && (from.common != common || !from.each.empty() || !each.empty()))
            for (std::size_t i = 0; i < length; ++i)
                set(first + i, from[i], count);
    }
};

} // namespace dltl::core
