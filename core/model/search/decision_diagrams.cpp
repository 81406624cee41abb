#include "model/search/decision_diagrams.h"

namespace dltl::core {

using Function = DecisionDiagrams::Function;

std::size_t DecisionDiagrams::TripleHash::operator()(const Triple& triple) const {
    std::uint64_t hash = 0;
    for (const std::uint32_t part : triple)
        hash = (hash + part) * 0x9E3779B97F4A7C15;
    return hash >> 24;
}

Function DecisionDiagrams::decision(Decision made) {
    constexpr std::size_t mostDecisions = 2'000'000;
    if (made.ifFalse == made.ifTrue)
        return made.ifTrue;
    const auto [entry, isNew] = numbers_.try_emplace({made.level, made.ifFalse, made.ifTrue},
                                                     static_cast<Function>(decisions_.size()));
    if (!isNew)
        return entry->second;
    if (decisions_.size() == mostDecisions) {
        numbers_.erase(entry); // Another pass may go on with what there is.
        throw AutomatonTooLarge();
    }
    decisions_.push_back(made);
    if (decisions_.size() > remembered_.size())
        remembered_.assign(4 * remembered_.size(), {});
    return entry->second;
}

Function DecisionDiagrams::ifThenElse(Function condition, Function then, Function otherwise) {
    if (condition == no || then == otherwise)
        return otherwise;
    if (condition == yes)
        return then;
    if (then == yes && otherwise == no)
        return condition;
    const Triple arguments = {condition, then, otherwise};
    const auto memory = [&]() -> Remembered& {
        return remembered_[TripleHash()(arguments) & (remembered_.size() - 1)];
    };
    if (memory().arguments == arguments)
        return memory().result;
    job_.throwIfCancelled();
    const std::uint32_t level = std::max(
        {decisions_[condition].level, decisions_[then].level, decisions_[otherwise].level});
    const auto branch = [&](Function Decision::*side) {
        const auto part = [&](Function f) {
            return decisions_[f].level == level ? decisions_[f].*side : f;
        };
        return ifThenElse(part(condition), part(then), part(otherwise));
    };
    const Function result =
        decision({level, branch(&Decision::ifFalse), branch(&Decision::ifTrue)});
    memory() = {arguments, result};
    return result;
}

Function DecisionDiagrams::substitute(Function f, std::span<const Function> values,
                                      Substituted& known) {
    if (f <= yes)
        return f;
    if (const auto found = known.find(f); found != known.end())
        return found->second;
    const auto [level, ifFalse, ifTrue] = decisions_[f];
    const Function value = values[level - 1];
    const Function then = value == no ? no : substitute(ifTrue, values, known);
    const Function otherwise = value == yes ? no : substitute(ifFalse, values, known);
    return known[f] = ifThenElse(value, then, otherwise);
}

bool DecisionDiagrams::holdsIfAllAreFalse(Function f) const {
    while (f > yes)
        f = decisions_[f].ifFalse;
    return f == yes;
}

} // namespace dltl::core
