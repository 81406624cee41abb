#include "model/simulation.h"

namespace dltl::core {
namespace {

std::mt19937_64 seeded(std::uint64_t seed, std::string_view stream) {
    std::vector<std::uint32_t> words = {static_cast<std::uint32_t>(seed),
                                        static_cast<std::uint32_t>(seed >> 32)};
    for (const char c : stream)
        words.push_back(static_cast<unsigned char>(c));
    std::seed_seq sequence(words.begin(), words.end());
    return std::mt19937_64(sequence);
}

} // namespace

Dice::Dice(std::uint64_t seed, std::string_view stream) : engine_(seeded(seed, stream)) {}

std::uint64_t Dice::between(std::uint64_t lowest, std::uint64_t highest) {
    return lowest + engine_() % (highest - lowest + 1);
}

double Dice::fraction() {
    return static_cast<double>(engine_() >> 11) * 0x1p-53;
}

std::vector<StateSpace::State> simulate(const StateSpace& space, std::size_t mostSteps,
                                        Dice& dice) {
    std::vector<StateSpace::State> run = {space.initial()};
    while (run.size() < mostSteps) {
        const std::vector<StateSpace::Successor> choices = space.successors(run.back());
        if (choices.empty())
            break;
        double total = 0;
        for (const StateSpace::Successor& choice : choices)
            total += choice.weight;
        double left = dice.fraction() * total;
        std::size_t chosen = 0;
        for (; chosen + 1 < choices.size() && left >= choices[chosen].weight; ++chosen)
            left -= choices[chosen].weight;
        run.push_back(choices[chosen].state);
    }
    return run;
}

} // namespace dltl::core
