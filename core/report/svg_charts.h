// The report's pictures, in the SVG that both browsers and Qt draw.
#pragma once

#include "report/chart.h"
#include "report/markup.h"

namespace dltl::core {

struct Picture {
    Markup svg;
    int width = 0;
    int height = 0;
};

/// They differ in lightness too, for a printer without colour.
std::string colourOf(Outcome outcome);

/// One bar, cut in the shares of the verdicts.
Picture verdictBar(const Tally& tally, int width);

/// A column for each mark, as high as it has traces.
Picture verdictColumns(const Chart& chart, int width);

} // namespace dltl::core
