// What a log holds, worked out once for the views that describe, sort and group it.
#pragma once

#include "base/job.h"
#include "log/event_log.h"

namespace dltl::core {

struct AttributeProfile {
    const Column* column = nullptr;
    std::size_t presentCount = 0; ///< The events that have a value.
    std::string range;            ///< The least and the greatest value, or a few of the values.
};

struct LogProfile {
    std::vector<std::size_t> atomCounts; ///< Of events, by atom.
    std::vector<AttributeProfile> attributes;
    /// By trace. A variant is a sequence of activities.
    std::vector<std::uint32_t> variants;
    std::size_t variantCount = 0;
    /// The traces by id, with `case 2` before `case 10`.
    std::vector<std::uint32_t> naturalOrder;
};

LogProfile profileLog(const EventLog& log, const Job& job);

/// Compares runs of digits as numbers.
bool sortsNaturallyBefore(std::string_view a, std::string_view b);

} // namespace dltl::core
