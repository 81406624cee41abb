// A process map as it is drawn, and the sliders that say how much of it is.
#pragma once

#include "views/diagrams/diagram.h"
#include "views/diagrams/map_view.h"

namespace dltl::core {

/// Its boxes are the first nodes of the map. Its arrows are the paths of the excerpt, and then its
/// detours.
Diagram diagramOfMap(const MapView& view, bool showsWaits);

struct MapSlider {
    std::size_t least = 0;
    std::size_t value = 0;
    std::size_t most = 0;
    std::string label; ///< "6 of 7"
};

MapSlider activitySliderOf(const MapView& view);
MapSlider pathSliderOf(const MapView& view);

} // namespace dltl::core
