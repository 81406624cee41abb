// Where a long document is cut into pages.
#pragma once

#include <utility>
#include <vector>

namespace dltl::core {

/// A stretch, from top to bottom, that is cut only if no page can hold it.
using PageBand = std::pair<double, double>;

/// Where each page starts, and the last one ends.
std::vector<double> pageCutsAround(std::vector<PageBand> bands, double height);

} // namespace dltl::core
