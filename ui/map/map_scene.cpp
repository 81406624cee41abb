#include "map/map_scene.h"

#include "base/text.h"
#include "log/display.h"
#include "widgets/text.h"

#include <cmath>

namespace dltl::ui {
namespace {

/// A smaller difference in shares gets no colour.
constexpr double leastLeaning = 0.03;

QString sharesOf(const core::ProcessMap& map, const core::MapUsage& usage) {
    return qt(core::concat(
        core::percentText(usage.violating, map.whole().violating), " of the failed cases, and ",
        core::percentText(usage.satisfying, map.whole().satisfying), " of the passed"));
}

QString tipOf(const QString& name, const core::ProcessMap& map, const core::MapUsage& usage) {
    return name + '\n' + counted(usage.count, "time") + ", in " + counted(usage.traces, "case") +
           " (" + qt(core::percentText(usage.traces, map.whole().traces)) + ')' +
           (map.leaning(usage) ? '\n' + sharesOf(map, usage) : "");
}

/// The activity or path that tells the violating traces best.
struct Strongest {
    const core::MapUsage* usage = nullptr;
    double leaning = 0;
    QString name;
};

Strongest strongestOf(const MapScene& scene) {
    const core::ProcessMap& map = scene.map;
    Strongest best;
    const auto consider = [&](const core::MapUsage& usage, const QString& name, bool isDrawn) {
        if (const double leaning = map.leaning(usage).value_or(0); leaning > best.leaning)
            best = {&usage, leaning, isDrawn ? name : name + " (hidden)"};
    };
    for (std::size_t i = 0; i < map.nodes.size(); ++i)
        consider(map.nodes[i], qt(map.nodes[i].name), i < scene.excerpt.nodeCount);
    for (std::size_t i = 0; i < map.paths.size(); ++i)
        consider(map.paths[i], nameOfPath(map, map.paths[i]),
                 std::ranges::binary_search(scene.excerpt.paths, i));
    return best;
}

QString findingOf(const core::ProcessMap& map, const Strongest& strongest) {
    if (!map.leaning(map.whole()))
        return {};
    if (strongest.leaning < leastLeaning)
        return "The failed cases take the same paths as the passed ones.";
    return strongest.name + ": " + sharesOf(map, *strongest.usage) + '.';
}

QString waitText(double seconds) {
    return qt(core::durationText(std::abs(seconds) < 10 ? std::round(seconds * 1000) / 1000
                                                        : std::round(seconds)));
}

Diagram diagramOfMap(const MapScene& scene, double strongestLeaning, bool showsWaits) {
    constexpr double leastFullLeaning = 0.25; // So that slight differences stay pale.
    constexpr double widest = 7;
    const core::ProcessMap& map = scene.map;
    const double full = std::max(leastFullLeaning, strongestLeaning);
    const auto heatOf = [&](const core::MapUsage& usage) {
        const double leaning = map.leaning(usage).value_or(0);
        return leaning < leastLeaning ? 0 : std::min(1.0, leaning / full);
    };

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
             .tip =
                 tipOf(qt(node.name), map, node) +
                 (node.failures > 0 ? "\nThe rule is broken here " + counted(node.failures, "time")
                                    : ""),
             .isBold = isEnd,
             .category = isEnd ? std::optional(0) : std::nullopt,
             .isMarked = scene.answer && scene.outlined[i],
             .heat = heatOf(node)});
    }
    // Loops are often the commonest, but are too short to be drawn wide.
    const auto busiest =
        static_cast<double>(std::ranges::find_if(map.paths, [](const core::MapPath& path) {
                                return path.from != path.to;
                            })->count);
    for (const std::size_t i : scene.excerpt.paths) {
        const core::MapPath& path = map.paths[i];
        const QString wait = path.medianWait ? waitText(*path.medianWait) : "";
        const core::MapNode& from = map.nodes[path.from];
        const double share =
            std::min(static_cast<double>(path.count) / busiest, path.from == path.to ? 0.2 : 1);
        diagram.arrows.push_back(
            {.from = static_cast<int>(path.from),
             .to = static_cast<int>(path.to),
             .label = showsWaits ? wait : number(path.count),
             .isDashed = std::min(path.from, path.to) < core::ProcessMap::firstActivity,
             .tip = tipOf(nameOfPath(map, path), map, path) + '\n' +
                    qt(core::percentText(path.count, from.count)) + " of the steps from " +
                    qt(from.name) + (wait.isEmpty() ? "" : "\nMedian wait: " + wait),
             .width = 1 + (widest - 1) * std::pow(share, 0.7),
             .heat = heatOf(path)});
    }
    return diagram;
}

/// Enough to see how the process runs, and few enough to read.
std::size_t usualSparePaths(const core::ProcessMap& map, const core::MapExcerpt& bare) {
    constexpr std::size_t calmPaths = 36;
    return map.paths.size() <= calmPaths ? map.paths.size()
                                         : calmPaths - std::min(bare.paths.size(), calmPaths - 4);
}

/// As many as can be read at a glance, without those that few cases have.
std::size_t usualActivities(const core::ProcessMap& map) {
    const auto common = std::ranges::count_if(map.nodes, [&](const core::MapNode& it) {
        return it.isActivity && it.traces * 40 >= map.whole().traces;
    });
    return std::clamp<std::size_t>(common, 14, 25);
}

} // namespace

QString nameOfPath(const core::ProcessMap& map, const core::MapPath& path) {
    return qt(map.nodes[path.from].name) + " → " + qt(map.nodes[path.to].name);
}

MapScenePtr mapSceneOf(const ListingPtr& listing, bool isColoured, const MapChoices& choices,
                       const QFont& font, const MapScenePtr& earlier, const core::Job& job) {

    core::VerdictOf verdictOf;
    if (isColoured && listing->result)
        verdictOf = std::bind_front(&core::Outcomes::verdictToCompare, listing->outcomes());
    MapScene scene{listing, core::mineMap(listing->events(), listing->list.traces, verdictOf, job,
                                          verdictOf ? &listing->result->breaches : nullptr)};
    const std::size_t activities = std::max(choices.activities.value_or(usualActivities(scene.map)),
                                            std::min(scene.map.failingCount, mostMapActivities));
    const core::MapExcerpt bare = core::excerptOf(scene.map, activities, 0);
    scene.sparePaths =
        std::min(bare.spareCount, choices.sparePaths.value_or(usualSparePaths(scene.map, bare)));
    scene.excerpt = core::excerptOf(scene.map, activities, scene.sparePaths);
    const Strongest strongest = strongestOf(scene);
    scene.finding = findingOf(scene.map, strongest);
    if (scene.map.failingCount > mostMapActivities)
        scene.finding += " Failing paths touch more activities than a map can show.";
    try {
        if (!core::trimmed(choices.question).empty())
            scene.answer =
                core::statesSatisfying(choices.question, scene.map, listing->events(), job, true);
        if (scene.answer)
            scene.outlined =
                choices.part ? scene.answer->parts.at(*choices.part).nodes : scene.answer->nodes;
    } catch (const core::Failure& failure) {
        scene.questionFault = failure.diagnostic();
        scene.questionFault->source = choices.question;
    }
    scene.diagram = diagramOfMap(scene, strongest.leaning, choices.showsWaits);
    scene.diagram.layout = earlier && isLaidOutAlike(scene.diagram, earlier->diagram)
                               ? earlier->diagram.layout
                               : layOut(scene.diagram, font, job);
    return std::make_shared<const MapScene>(std::move(scene));
}

} // namespace dltl::ui
