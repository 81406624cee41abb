#include "views/diagrams/map_view.h"

#include "base/text.h"
#include "log/display.h"
#include "report/messages.h"

#include <cmath>

namespace dltl::core {
namespace {

/// A smaller difference in shares gets no colour.
constexpr double leastLeaning = 0.03;

std::string sharesByVerdict(const ProcessMap& map, const MapUsage& usage) {
    return concat(percentText(usage.violating, map.whole().violating), " of the failed cases, and ",
                  percentText(usage.satisfying, map.whole().satisfying), " of the passed");
}

std::string usageText(const ProcessMap& map, const MapUsage& usage) {
    return concat(counted(usage.count, "time"), ", in ", counted(usage.traces, "case"), " (",
                  percentText(usage.traces, map.whole().traces), ')',
                  map.leaning(usage) ? '\n' + sharesByVerdict(map, usage) : "");
}

/// Of the activity or path that tells the failed cases best.
void noteStrongestLeaning(MapView& view) {
    const ProcessMap& map = view.map;
    if (!map.leaning(map.whole()))
        return;
    view.finding = "The failed cases take the same paths as the passed ones.";
    const auto consider = [&](const MapUsage& usage, const std::string& name, bool isDrawn) {
        const double leaning = map.leaning(usage).value_or(0);
        if (leaning < leastLeaning || leaning <= view.strongestLeaning)
            return;
        view.strongestLeaning = leaning;
        view.finding =
            concat(name, isDrawn ? ": " : " (hidden): ", sharesByVerdict(map, usage), '.');
    };
    for (std::size_t i = 0; i < map.nodes.size(); ++i)
        consider(map.nodes[i], map.nodes[i].name, i < view.excerpt.nodeCount);
    for (std::size_t i = 0; i < map.paths.size(); ++i)
        consider(map.paths[i], view.nameOfPath(map.paths[i].from, map.paths[i].to),
                 std::ranges::binary_search(view.excerpt.paths, i));
}

/// Enough to see how the process runs, and few enough to read.
std::size_t usualSparePaths(const ProcessMap& map, const MapExcerpt& bare) {
    constexpr std::size_t calmPaths = 36;
    return map.paths.size() <= calmPaths ? map.paths.size()
                                         : calmPaths - std::min(bare.paths.size(), calmPaths - 4);
}

/// As many as can be read at a glance, without those that few cases have.
std::size_t usualActivities(const ProcessMap& map) {
    const auto common = std::ranges::count_if(map.nodes, [&](const MapNode& it) {
        return it.isActivity && it.traces * 40 >= map.whole().traces;
    });
    return std::clamp<std::size_t>(common, 14, 25);
}

} // namespace

double MapView::heatOf(const MapUsage& usage) const {
    constexpr double leastFullLeaning = 0.25; // So that slight differences stay pale.
    const double leaning = map.leaning(usage).value_or(0);
    return leaning < leastLeaning
               ? 0
               : std::min(1.0, leaning / std::max(leastFullLeaning, strongestLeaning));
}

std::string MapView::nameOfPath(std::size_t from, std::size_t to) const {
    return concat(map.nodes[from].name, " → ", map.nodes[to].name);
}

std::string MapView::tipOf(const MapNode& node) const {
    return concat(node.name, '\n', usageText(map, node),
                  node.failures > 0 ? "\nThe rule is broken here " + counted(node.failures, "time")
                                    : "");
}

std::string MapView::tipOf(const MapPath& path) const {
    const MapNode& from = map.nodes[path.from];
    return concat(nameOfPath(path.from, path.to), '\n', usageText(map, path), '\n',
                  percentText(path.count, from.count), " of the steps from ", from.name,
                  path.medianWait ? "\nMedian wait: " + medianWaitText(path) : "");
}

std::string MapView::answerText() const {
    constexpr std::size_t mostNames = 12;
    if (questionFault)
        return concat("At character ", grouped(questionFault->column()), ": ",
                      questionFault->message, '.');
    if (!answer)
        return {};
    std::vector<std::string> names;
    for (std::size_t node = 0; node < map.nodes.size(); ++node)
        if (answer->nodes[node])
            names.push_back(withoutControls(map.nodes[node].name) +
                            (node < excerpt.nodeCount ? "" : " (hidden)"));
    const bool isCut = names.size() > mostNames;
    names.resize(std::min(names.size(), mostNames));
    return concat(summaryOf(*answer), names.empty() ? "" : ": ", join(names, ", "),
                  isCut ? ", …" : ".",
                  answer->warnings.empty() ? "" : " ⚠ " + asSentence(answer->warnings[0]));
}

MapView viewOfMap(const EventLog& log, const BitVector& traces, const Result* result,
                  const MapChoices& choices, const Job& job) {
    VerdictOf verdictOf;
    if (result != nullptr)
        verdictOf = std::bind_front(&Outcomes::verdictToCompare, &*result->outcomes);
    MapView view{
        mineMap(log, traces, verdictOf, job, result != nullptr ? &result->breaches : nullptr)};
    const std::size_t activities = std::max(choices.activities.value_or(usualActivities(view.map)),
                                            std::min(view.map.failingCount, mostMapActivities));
    const MapExcerpt bare = excerptOf(view.map, activities, 0);
    view.sparePaths =
        std::min(bare.spareCount, choices.sparePaths.value_or(usualSparePaths(view.map, bare)));
    view.excerpt = excerptOf(view.map, activities, view.sparePaths);
    noteStrongestLeaning(view);
    if (view.map.failingCount > mostMapActivities)
        view.finding += " Failing paths touch more activities than a map can show.";
    if (trimmed(choices.question).empty())
        return view;
    try {
        view.answer = statesSatisfying(choices.question, view.map, log, job, true);
        view.outlined =
            choices.part ? view.answer->parts.at(*choices.part).nodes : view.answer->nodes;
    } catch (const Failure& failure) {
        view.questionFault = failure.diagnostic();
        view.questionFault->source = choices.question;
    }
    return view;
}

std::string medianWaitText(const MapPath& path) {
    if (!path.medianWait)
        return {};
    const double seconds = *path.medianWait;
    return durationText(std::abs(seconds) < 10 ? std::round(seconds * 1000) / 1000
                                               : std::round(seconds));
}

std::vector<std::string> captionOfMap(const MapView& view, const MapChoices& choices,
                                      const EventLog& log, const Result* result,
                                      const std::string& subset) {
    std::vector<std::string> lines = {
        concat(shownNameOf(log.path()), ": ", grouped(view.map.whole().traces), " of ",
               counted(log.traceCount(), "case"), subset.empty() ? "" : ", those " + subset,
               ". Shown are ", grouped(view.excerpt.paths.size()), " of ",
               counted(view.map.paths.size(), "path"),
               choices.showsWaits ? ", with their median waits." : ", with their counts.")};
    if (result != nullptr && !view.finding.empty()) {
        lines.push_back("Orange: commoner in the cases that fail " +
                        (result->description.empty() ? result->text : result->description));
        lines.push_back(view.finding);
    }
    if (view.answer)
        lines.push_back(
            concat("Blue outline: where ",
                   choices.part && *choices.part < view.answer->parts.size()
                       ? concat("the part ", view.answer->parts[*choices.part].head, " of ")
                       : "",
                   choices.question, " holds"));
    return lines;
}

} // namespace dltl::core
