// The process map of the listed traces, as it is drawn.
#pragma once

#include "canvas/diagram.h"
#include "report/map_view.h"
#include "state/browsing.h"

namespace dltl::ui {

struct MapScene : core::MapView {
    ListingPtr listing;
    /// Its boxes are the first nodes of the map, and its arrows the paths of the excerpt.
    Diagram diagram;
};

using MapScenePtr = std::shared_ptr<const MapScene>;

/// Runs on a lane. The layout of `earlier`, which may be null, is kept if it still fits. Throws
/// Cancelled, or a Failure.
MapScenePtr mapSceneOf(const ListingPtr& listing, bool isColoured, const core::MapChoices& choices,
                       const QFont& font, const MapScenePtr& earlier, const core::Job& job);

} // namespace dltl::ui
