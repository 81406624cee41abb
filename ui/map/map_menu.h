// What can be done with an activity or a path of the map.
#pragma once

#include "map/map_scene.h"
#include "state/requests.h"

class QMenu;

namespace dltl::ui {

/// For a node or, given a `next`, the path from it. The rule form opens over the menu's parent.
void addMapActions(QMenu& menu, Document& document, const CurrentAnalysis& analysis,
                   LiveCheck& live, Browsing& browsing, Lanes& lanes, Requests& requests,
                   const MapScenePtr& scene, std::size_t node, std::optional<std::size_t> next);

} // namespace dltl::ui
