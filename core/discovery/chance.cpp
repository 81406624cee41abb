#include "discovery/chance.h"

#include <algorithm>
#include <cmath>

namespace dltl::core {
namespace {

/// Of a share from its probability, by Kullback and Leibler.
double divergence(double share, double chance) {
    static constexpr double least = 1e-12;
    const auto term = [](double a, double b) {
        return a <= 0 ? 0 : a * std::log(a / std::max(b, least));
    };
    return term(share, chance) + term(1 - share, 1 - chance);
}

} // namespace

double surpriseOf(Proportion seen, double chance) {
    return seen.share() > chance
               ? static_cast<double>(seen.whole) * divergence(seen.share(), chance)
               : 0;
}

double surpriseOf(Proportion seen, Proportion others) {
    const double pooled = (seen + others).share();
    return seen.share() > others.share()
               ? static_cast<double>(seen.whole) * divergence(seen.share(), pooled) +
                     static_cast<double>(others.whole) * divergence(others.share(), pooled)
               : 0;
}

double surpriseOfCount(double count, double expected) {
    return count > expected ? count * std::log(count / expected) - count + expected : 0;
}

double surpriseNeeded(std::size_t tests, double risk) {
    return std::log(static_cast<double>(std::max<std::size_t>(tests, 1)) / risk);
}

} // namespace dltl::core
