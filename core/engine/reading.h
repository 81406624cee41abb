// The engines know two truth values. The outcomes between them come from reading a formula in
// several ways, each of which makes it true at more events.
#pragma once

#include <optional>

namespace dltl::core {

struct Reading {
    /// It is true if some values in place of the unknown ones may make it so. Else they all must.
    bool unknownHolds = false;
    /// An event that is owed counts as there, while there is still time for it.
    bool pendingHolds = false;
    std::optional<double> asOf; ///< In place of the log's.
    bool isEveryCaseOpen = false;
};

} // namespace dltl::core
