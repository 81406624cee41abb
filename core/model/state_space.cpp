#include "model/state_space.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <cmath>

namespace dltl::core {

bool takeStep(StateSpace::Successors& successors, StateSpace::Step& step, std::size_t atomCount) {
    step.weight = 1;
    if (!successors.next(step))
        return false;
    for (const std::size_t atom : step.atoms)
        if (atom >= atomCount)
            throw Failure(concat("a step of the model has atom number ", atom,
                                 ", but the model declares only ", counted(atomCount, "atom")));
    if (!std::isfinite(step.weight) || step.weight < 0)
        throw Failure("a step of the model has a weight that is no number from 0 up");
    return true;
}

} // namespace dltl::core
