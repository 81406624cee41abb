// Questions to a process map as a labelled Markov process. docs/process-map.md has their language.
#pragma once

#include "base/diagnostic.h"
#include "model/map/process_map.h"

namespace dltl::core {

struct QuestionPart {
    std::string head;                  ///< Its operator, or all of it if it has none.
    std::vector<std::size_t> operands; ///< Among the parts.
    std::vector<bool> nodes;           ///< Where it holds.
};

struct SatisfyingStates {
    std::vector<bool> nodes; ///< One for each node of the map; false for its end node.
    std::vector<Diagnostic> warnings;
    std::vector<QuestionPart>
        parts; ///< If they were asked for: each after its operands, so the whole is last.
};

/// The map is of `log`. Throws Cancelled, or a Failure whose span points into `text`.
SatisfyingStates statesSatisfying(std::string_view text, const ProcessMap& map, const EventLog& log,
                                  const Job& job, bool keepsParts = false);

/// "Holds in 2 of 17 states"
std::string summaryOf(const SatisfyingStates& states);

} // namespace dltl::core
