// The limits that docs/limits.md states. Input past one of them is refused before any work.
#pragma once

#include <cstddef>

namespace dltl::core::limits {

inline constexpr std::size_t nesting = 1'000;
inline constexpr std::size_t macroProduct = 100'000;
inline constexpr std::size_t lineBytes = std::size_t{16} << 20;
inline constexpr std::size_t expansionBytes = std::size_t{256} << 20;
inline constexpr std::size_t operatorCount = 1'000'000'000;
inline constexpr std::size_t events = 2'000'000'000;
inline constexpr std::size_t cells = 1'000'000'000;
inline constexpr std::size_t columns = 5'000;
/// An archive may unpack to so many times its size, or to `freelyUnpackedBytes` if that is more.
inline constexpr std::size_t unpackingRatio = 200;
inline constexpr std::size_t freelyUnpackedBytes = std::size_t{128} << 20;
inline constexpr std::size_t innerArchiveBytes = std::size_t{512} << 20;
inline constexpr std::size_t expressionNodes = 1'000'000;
inline constexpr std::size_t computedBytes = std::size_t{32} << 20;
inline constexpr std::size_t workspaceBytes = std::size_t{4} << 20;
inline constexpr std::size_t mutantBytes = std::size_t{64} << 20;
inline constexpr std::size_t templateCount = 100;
inline constexpr std::size_t sentenceBytes = std::size_t{1} << 20;
inline constexpr std::size_t sentenceNesting = 100;
inline constexpr std::size_t spanCount =
    100'000; ///< Of days and the like, and a hundredth in years.
inline constexpr std::size_t randomFormulas = 1'000'000;
inline constexpr std::size_t randomFormulaSize = 200;
inline constexpr std::size_t quads = 1'000'000'000;
inline constexpr std::size_t rdfDocumentBytes = std::size_t{512} << 20;
inline constexpr std::size_t jsonBytes = std::size_t{1} << 30;
inline constexpr std::size_t queryParts = 500;
inline constexpr std::size_t queryTriples = 64;
inline constexpr std::size_t netBytes = std::size_t{32} << 20;
inline constexpr std::size_t tokens = 1'000'000'000;
inline constexpr std::size_t deadEndSteps =
    200'000; ///< Followed in search of runs that cannot end.
inline constexpr std::size_t hoaStates = 1'000'000;
inline constexpr std::size_t simulatedEvents = 20'000'000;
inline constexpr std::size_t simulatedSteps = 2'000'000; ///< In search of one complete run.
inline constexpr std::size_t minedActivities = 10'000;
inline constexpr std::size_t minedAttributes = 100; ///< Later columns get no suggestions or causes.
inline constexpr int threads = 1'024;
/// Of the results that one proposition remembers.
inline constexpr std::size_t rememberedBytes = std::size_t{256} << 20;
/// Of the verdicts that the window keeps for one rule's formulas. Past it, only counts are kept.
inline constexpr std::size_t keptVerdictBytes = std::size_t{512} << 20;

// A search that gets past one of these is undecided.
inline constexpr std::size_t searchedStates = 5'000'000; ///< Unless the user names another number.
inline constexpr std::size_t mostSearchedStates = 1'000'000'000;
inline constexpr std::size_t comparedStates = 20'000;
inline constexpr std::size_t monitorParts = 5'000;
inline constexpr std::size_t stepsPerState = 50; ///< For each state that the limit allows.
inline constexpr std::size_t searchedLabels = 100'000;
inline constexpr std::size_t searchedBytes = std::size_t{1} << 30;

/// Of a review. A cell of a workbook holds 32,767.
inline constexpr std::size_t commentCharacters = 10'000;

} // namespace dltl::core::limits
