// When work began, for logs that have its start and its completion as two events.
#pragma once

#include "log/import/import.h"

#include <functional>

namespace dltl::core {

/// Their cells are in the order of the file. All but the activity may be null.
struct PairedColumns {
    const Column* activity = nullptr;
    const Column* time = nullptr;
    const Column* lifecycle = nullptr;
    const Column* resource = nullptr;
};

/// A derived column, in which a start has its own time and a completion that of its start. Nothing
/// if the log has no such pair, or one of `columns` has a name that it would hide.
std::optional<Column> startsOfPairs(const std::vector<Column>& columns, const PairedColumns& paired,
                                    const std::function<std::uint32_t(EventIndex)>& caseOfRow);

} // namespace dltl::core
