#include "model/export/simulation.h"

#include "base/limits.h"
#include "base/text.h"
#include "log/export/export.h"

namespace dltl::core {
namespace {

Run completeRun(const ProcessModel& model, const GeneratorOptions& options, SeededRandom& random,
                const Job& job) {
    constexpr std::size_t mostSilentInARow = 10'000;
    const StateSpace& space = *model.space;
    const std::size_t atomCount = model.vocabulary->eventCount();
    const std::size_t mostTries = limits::simulatedSteps + 10 * options.minSteps;
    Run run;
    std::string state = space.initial();
    std::size_t silentInARow = 0;
    for (std::size_t tries = 0; tries < mostTries; ++tries) {
        job.throwIfCancelled();
        std::optional<StateSpace::Step> step = randomStep(space, atomCount, state, random);
        if (!step && space.mayEnd(state) && run.size() >= options.minSteps)
            return run;
        if (step) {
            state = std::move(step->target);
            silentInARow = step->atoms.empty() ? silentInARow + 1 : 0;
            if (silentInARow == 0)
                run.push_back(std::move(step->atoms));
        }
        if (!step || run.size() > options.maxSteps || silentInARow > mostSilentInARow) {
            run.clear();
            state = space.initial();
            silentInARow = 0;
        }
    }
    throw Failure(concat(grouped(mostTries), " random steps gave no complete run of ",
                         grouped(options.minSteps), " to ", counted(options.maxSteps, "event"),
                         "; the model has none, or they are very rare"),
                  Place{model.path});
}

} // namespace

std::optional<StateSpace::Step> randomStep(const StateSpace& space, std::size_t atomCount,
                                           std::string_view state, SeededRandom& random) {
    std::vector<StateSpace::Step> choices;
    double total = 0;
    const auto successors = space.successors(state);
    for (StateSpace::Step step; takeStep(*successors, step, atomCount);) {
        total += step.weight;
        if (step.weight > 0)
            choices.push_back(step);
    }
    if (choices.empty())
        return std::nullopt;
    const bool mayEnd = space.mayEnd(state);
    double left = random.fraction() * (total + (mayEnd ? 1 : 0));
    if (mayEnd && left >= total)
        return std::nullopt;
    std::size_t chosen = 0;
    for (; chosen + 1 < choices.size() && left >= choices[chosen].weight; ++chosen)
        left -= choices[chosen].weight;
    return std::move(choices[chosen]);
}

Generated writeSimulatedLog(const ProcessModel& model, const GeneratorOptions& options,
                            const std::string& path, Job& job) {
    if (options.traces == 0 || options.minSteps == 0 || options.minSteps > options.maxSteps)
        throw Failure("a simulation needs at least one trace, and a range of lengths from 1 up");
    const auto refuseIf = [](bool isTooLarge) {
        if (isTooLarge)
            throw Failure(concat("this would make more than the limit of ",
                                 grouped(limits::simulatedEvents), " events"));
    };
    refuseIf(options.traces > limits::simulatedEvents / options.minSteps);
    SeededRandom random(options.seed, {});
    Generated generated{.traces = options.traces, .paths = {path}};
    std::vector<Run> runs;
    job.beginStage(options.traces);
    for (; runs.size() < options.traces; job.advance(1)) {
        generated.events += runs.emplace_back(completeRun(model, options, random, job)).size();
        refuseIf(generated.events > limits::simulatedEvents);
    }
    exportLog(*logOfRuns(model, runs, "run"), BitVector(runs.size(), true), path, job);
    return generated;
}

} // namespace dltl::core
