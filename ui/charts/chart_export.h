// A chart as a picture.
#pragma once

#include "charts/plot.h"

#include <QPicture>

namespace dltl::ui {

/// All of the chart, with its title. Qt Charts draws only on the window's thread, so the drawing is
/// recorded, to be replayed off it.
QPicture pictureOf(ChartPtr chart);

} // namespace dltl::ui
