#include "views/page_cuts.h"

#include <algorithm>

namespace dltl::core {

std::vector<double> pageCutsAround(std::vector<PageBand> bands, double height) {
    constexpr double overlapAllowed = 1;
    std::ranges::sort(bands);
    std::vector<double> cuts = {0};
    double gap = 0; // The last place where a page may end.
    double reached = 0;
    for (const auto& [top, bottom] : bands) {
        if (top + overlapAllowed >= reached)
            gap = top;
        reached = std::max(reached, bottom);
        if (reached - cuts.back() > height && gap > cuts.back())
            cuts.push_back(gap);
        while (reached - cuts.back() > height)
            cuts.push_back(cuts.back() + height);
    }
    cuts.push_back(reached);
    return cuts;
}

} // namespace dltl::core
