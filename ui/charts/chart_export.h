// A chart as a picture file.
#pragma once

#include "charts/plot.h"
#include "state/lane.h"

namespace dltl::ui {

/// Draws all of the chart, with its title. The work encodes and saves it: as SVG if the path ends
/// so, and else as PNG.
Lane::Work savingChart(ChartPtr chart, const QString& path);

} // namespace dltl::ui
