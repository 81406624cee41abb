#include "model/search/dead_ends.h"

#include "model/search/state_table.h"

#include <algorithm>

namespace dltl::core {
namespace {

using Index = StateTable::Index;

/// The states nearest the initial one, with each one's predecessors.
struct Explored {
    StateTable states;
    std::vector<std::vector<Index>> sources;
    std::vector<std::pair<std::size_t, Index>> arrivals; ///< An atom, and where its step leads.
    std::size_t finished = 0;                            ///< How many are fully explored.
};

void explore(const StateSpace& space, std::size_t atomCount, std::size_t mostSteps, Explored& found,
             const Job& job) {
    constexpr std::size_t mostBytes = std::size_t{64} << 20;
    const auto add = [&](std::string_view state) {
        const Index index =
            found.states.insert(state, 0, found.states.prepare(space.hash(state), 0));
        found.sources.resize(found.states.size());
        return index;
    };
    add(space.initial());
    StateSpace::Step step;
    for (std::size_t steps = 0; found.finished < found.states.size(); ++found.finished) {
        const auto from = static_cast<Index>(found.finished);
        const auto successors = space.successors(found.states.stateOf(from));
        while (takeStep(*successors, step, atomCount)) {
            job.throwIfCancelled();
            if (++steps > mostSteps || found.states.bytes() > mostBytes)
                return;
            const Index target = add(step.target);
            found.sources[target].push_back(from);
            for (const std::size_t atom : step.atoms)
                found.arrivals.emplace_back(atom, target);
        }
    }
}

/// A state that was not explored is assumed to be able to end.
std::vector<bool> statesThatCanEnd(const StateSpace& space, const Explored& found) {
    std::vector<bool> canEnd(found.states.size());
    std::vector<Index> waiting;
    for (Index index = 0; index < canEnd.size(); ++index)
        if (index >= found.finished || space.mayEnd(found.states.stateOf(index)))
            waiting.push_back(index);
    while (!waiting.empty()) {
        const Index index = waiting.back();
        waiting.pop_back();
        if (!canEnd[index])
            waiting.insert(waiting.end(), found.sources[index].begin(), found.sources[index].end());
        canEnd[index] = true;
    }
    return canEnd;
}

} // namespace

DeadEnds findDeadEnds(const StateSpace& space, std::size_t mostSteps, const Job& job) {
    const std::vector<std::string> names = space.atoms();
    Explored found;
    explore(space, names.size(), mostSteps, found, job);
    const std::vector<bool> canEnd = statesThatCanEnd(space, found);
    const auto first = std::ranges::find(canEnd, false);
    if (first == canEnd.end())
        return {};
    DeadEnds dead{space.describe(found.states.stateOf(static_cast<Index>(first - canEnd.begin())))};
    if (found.finished < found.states.size())
        return dead;
    for (const auto& [atom, target] : found.arrivals)
        dead.atoms.insert(names[atom]);
    for (const auto& [atom, target] : found.arrivals)
        if (canEnd[target])
            dead.atoms.erase(names[atom]);
    return dead;
}

} // namespace dltl::core
