// What is shown of a process map: which part, how hot each piece is, and the words that go with it.
#pragma once

#include "analysis/result.h"
#include "model/map/probability.h"

namespace dltl::core {

/// More would take Graphviz many seconds, and could not be read.
inline constexpr std::size_t mostMapActivities = 60;
inline constexpr std::size_t mostSparePaths = 100;

struct MapChoices {
    // Nothing for as many as can be read at a glance.
    std::optional<std::size_t> activities;
    std::optional<std::size_t> sparePaths;
    bool showsWaits = false;
    std::string question;            ///< As for `_PROB`; empty for none.
    std::optional<std::size_t> part; ///< Of that, to be outlined in its place.
};

struct MapView {
    ProcessMap map;
    MapExcerpt excerpt;
    std::size_t sparePaths = 0; ///< Those that are drawn.
    double strongestLeaning = 0;
    std::string finding; ///< Where the failed cases go most, if they are told apart.
    std::optional<SatisfyingStates> answer;
    std::vector<bool> outlined; ///< The nodes in which the question, or its chosen part, holds.
    std::optional<Diagnostic> questionFault;

    /// From 0 to 1: how much commoner it is in the failed cases.
    double heatOf(const MapUsage& usage) const;
    /// "Order → Pay"
    std::string nameOfPath(std::size_t from, std::size_t to) const;
    std::string tipOf(const MapNode& node) const;
    std::string tipOf(const MapPath& path) const;
    /// Where the question holds, or what is wrong with it; empty if there is none.
    std::string answerText() const;
};

/// `result` is null for a map without colours, and else has its breaches. Throws Cancelled, or a
/// Failure.
MapView viewOfMap(const EventLog& log, const BitVector& traces, const Result* result,
                  const MapChoices& choices, const Job& job);

/// Empty if it has none.
std::string medianWaitText(const MapPath& path);

/// The lines that someone needs who gets only the picture. `subset` follows "those", or is empty.
std::vector<std::string> captionOfMap(const MapView& view, const MapChoices& choices,
                                      const EventLog& log, const Result* result,
                                      const std::string& subset);

} // namespace dltl::core
