#include "map/map_scene.h"

#include "widgets/text.h"

#include <cmath>

namespace dltl::ui {
namespace {

Diagram diagramOfMap(const core::MapView& scene, bool showsWaits) {
    constexpr double widest = 7;
    const core::ProcessMap& map = scene.map;
    Diagram diagram{.isFlow = true};
    for (std::size_t i = 0; i < scene.excerpt.nodeCount; ++i) {
        const core::MapNode& node = map.nodes[i];
        const bool isEnd = i < core::ProcessMap::firstActivity;
        diagram.boxes.push_back(
            {.title = !isEnd                       ? qt(node.name)
                      : i == core::ProcessMap::end ? "End"
                                                   : "Start",
             .subtitle =
                 number(node.count) + (node.failures > 0 ? "   ✕ " + number(node.failures) : ""),
             .tip = qt(scene.tipOf(node)),
             .isBold = isEnd,
             .category = isEnd ? std::optional(0) : std::nullopt,
             .isMarked = scene.answer && scene.outlined[i],
             .heat = scene.heatOf(node)});
    }
    // Loops are often the commonest, but are too short to be drawn wide.
    const auto busiest =
        static_cast<double>(std::ranges::find_if(map.paths, [](const core::MapPath& path) {
                                return path.from != path.to;
                            })->count);
    for (const std::size_t i : scene.excerpt.paths) {
        const core::MapPath& path = map.paths[i];
        const double share =
            std::min(static_cast<double>(path.count) / busiest, path.from == path.to ? 0.2 : 1);
        diagram.arrows.push_back(
            {.from = static_cast<int>(path.from),
             .to = static_cast<int>(path.to),
             .label = showsWaits ? qt(core::medianWaitText(path)) : number(path.count),
             .isDashed = std::min(path.from, path.to) < core::ProcessMap::firstActivity,
             .tip = qt(scene.tipOf(path)),
             .width = 1 + (widest - 1) * std::pow(share, 0.7),
             .heat = scene.heatOf(path)});
    }
    return diagram;
}

} // namespace

MapScenePtr mapSceneOf(const ListingPtr& listing, bool isColoured, const core::MapChoices& choices,
                       const QFont& font, const MapScenePtr& earlier, const core::Job& job) {

    MapScene scene{core::viewOfMap(listing->events(), listing->list.traces,
                                   isColoured ? listing->result.get() : nullptr, choices, job),
                   listing};
    scene.diagram = diagramOfMap(scene, choices.showsWaits);
    scene.diagram.layout = earlier && isLaidOutAlike(scene.diagram, earlier->diagram)
                               ? earlier->diagram.layout
                               : layOut(scene.diagram, font, job);
    return std::make_shared<const MapScene>(std::move(scene));
}

} // namespace dltl::ui
