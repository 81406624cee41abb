#include "views/diagrams/map_diagram.h"

#include "base/text.h"

#include <algorithm>
#include <cmath>

namespace dltl::core {

Diagram diagramOfMap(const MapView& view, bool showsWaits) {
    constexpr double widest = 7;
    const ProcessMap& map = view.map;
    Diagram diagram{.isFlow = true};
    for (std::size_t i = 0; i < view.excerpt.nodeCount; ++i) {
        const MapNode& node = map.nodes[i];
        const bool isEnd = i < ProcessMap::firstActivity;
        diagram.boxes.push_back(
            {.title = !isEnd                 ? node.name
                      : i == ProcessMap::end ? "End"
                                             : "Start",
             .subtitle =
                 grouped(node.count) + (node.failures > 0 ? "   ✕ " + grouped(node.failures) : ""),
             .tip = view.tipOf(node),
             .isBold = isEnd,
             .category = isEnd ? std::optional(0) : std::nullopt,
             .isMarked = view.answer && view.outlined[i],
             .heat = view.heatOf(node)});
    }
    // Loops are often the commonest, but are too short to be drawn wide.
    const auto busiest =
        static_cast<double>(std::ranges::find_if(map.paths, [](const MapPath& path) {
                                return path.from != path.to;
                            })->count);
    for (const std::size_t i : view.excerpt.paths) {
        const MapPath& path = map.paths[i];
        const double share =
            std::min(static_cast<double>(path.count) / busiest, path.from == path.to ? 0.2 : 1);
        diagram.arrows.push_back(
            {.from = path.from,
             .to = path.to,
             .label = showsWaits ? medianWaitText(path) : grouped(path.count),
             .isDashed = std::min(path.from, path.to) < ProcessMap::firstActivity,
             .tip = view.tipOf(path),
             .width = 1 + (widest - 1) * std::pow(share, 0.7),
             .heat = view.heatOf(path)});
    }
    for (const auto& [from, to] : view.excerpt.detours)
        diagram.arrows.push_back(
            {.from = from,
             .to = to,
             .label = "via hidden",
             .isDashed = true,
             .tip = view.nameOfPath(from, to) + "\nBy way of activities that are hidden"});
    return diagram;
}

MapSlider activitySliderOf(const MapView& view) {
    const std::size_t all = view.map.nodes.size() - ProcessMap::firstActivity;
    const std::size_t drawn = view.excerpt.nodeCount - ProcessMap::firstActivity;
    return {std::clamp<std::size_t>(view.map.failingCount, 1, drawn), drawn,
            std::min(all, mostMapActivities), concat(grouped(drawn), " of ", grouped(all))};
}

MapSlider pathSliderOf(const MapView& view) {
    return {0, view.sparePaths, std::min(view.excerpt.spareCount, mostSparePaths),
            concat(grouped(view.excerpt.paths.size()), " of ", grouped(view.map.paths.size()))};
}

} // namespace dltl::core
