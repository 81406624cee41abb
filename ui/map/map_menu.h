// What can be done with an activity or a path of the map.
#pragma once

#include "map/map_scene.h"

class QMenu;

namespace dltl::ui {

class Workbench;

/// For a node or, given a `next`, the path from it. The rule form opens over the menu's parent.
void addMapActions(QMenu& menu, Workbench& workbench, const MapScenePtr& scene, std::size_t node,
                   std::optional<std::size_t> next);

} // namespace dltl::ui
