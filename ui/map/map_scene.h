// The process map of the listed traces, as it is drawn.
#pragma once

#include "base/diagnostic.h"
#include "canvas/diagram.h"
#include "model/map/probability.h"
#include "state/browsing.h"

namespace dltl::ui {

/// More would take Graphviz many seconds, and could not be read.
inline constexpr std::size_t mostMapActivities = 60;
inline constexpr std::size_t mostSparePaths = 100;

struct MapChoices {
    // Nothing until the user moves the slider.
    std::optional<std::size_t> activities;
    std::optional<std::size_t> sparePaths;
    bool showsWaits = false;
    std::string question;            ///< As for `_PROB`; empty for none.
    std::optional<std::size_t> part; ///< Of that, to be outlined in its place.
};

struct MapScene {
    ListingPtr listing;
    core::ProcessMap map;
    core::MapExcerpt excerpt;
    std::size_t sparePaths = 0; ///< Those that are drawn.
    /// Its boxes are the first nodes of the map, and its arrows the paths of the excerpt.
    Diagram diagram;
    QString finding; ///< Where the violating traces go most, if they are told apart.
    std::optional<core::SatisfyingStates> answer;
    std::vector<bool> outlined; ///< The nodes in which the question, or its chosen part, holds.
    std::optional<core::Diagnostic> questionFault;
};

using MapScenePtr = std::shared_ptr<const MapScene>;

/// Runs on a lane. The layout of `earlier`, which may be null, is kept if it still fits. Throws
/// Cancelled, or a Failure.
MapScenePtr mapSceneOf(const ListingPtr& listing, bool isColoured, const MapChoices& choices,
                       const QFont& font, const MapScenePtr& earlier, const core::Job& job);

/// "Order → Pay"
QString nameOfPath(const core::ProcessMap& map, const core::MapPath& path);

} // namespace dltl::ui
