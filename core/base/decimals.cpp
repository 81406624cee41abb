#include "base/decimals.h"

#include "base/number_text.h"

#include <array>

namespace dltl::core {
namespace {

constexpr auto powersOfTen = std::to_array(
    {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15});
static_assert(powersOfTen.size() == Decimals::mostExact + 1);

} // namespace

void Decimals::include(double number) {
    // With more digits than this, 1/3 would pass for a decimal. Two decimals are always tried.
    constexpr double mostUnits = 1e13;
    if (!isExact || !std::isfinite(number))
        return;
    const auto fits = [&](int decimals) {
        return std::rint(number * powersOfTen[decimals]) / powersOfTen[decimals] == number;
    };
    if (fits(count))
        return;
    for (int more = 0; more <= Decimals::mostExact &&
                       (more <= 2 || std::abs(number) * powersOfTen[more] < mostUnits);
         ++more) {
        if (fits(more)) {
            count = std::max(count, more);
            return;
        }
    }
    *this = unknown();
}

void Decimals::include(std::span<const double> numbers) {
    // A block that fits as it is, as nearly all do, takes a loop that vectorises.
    constexpr std::size_t blockSize = 64;
    constexpr double rounder = 0x1.8p52; // Adding it leaves no fraction.
    for (std::size_t begin = 0; begin < numbers.size() && isExact; begin += blockSize) {
        const std::span block = numbers.subspan(begin, std::min(blockSize, numbers.size() - begin));
        const double scale = powersOfTen[count];
        double misfits = 0;
        for (const double number : block)
            misfits += (number * scale + rounder - rounder) / scale == number ? 0 : 1;
        for (std::size_t i = 0; i < block.size() && misfits > 0; ++i)
            include(block[i]);
    }
}

Rounding::Rounding(Decimals decimals) {
    if (decimals.areWhole() || decimals.count > Decimals::mostExact)
        return;
    scale_ = powersOfTen[decimals.count];
    // A power of two rounds to itself, so that the step at the limit is monotonic too.
    limit_ = std::ldexp(1.0, std::ilogb(0x1p50 / scale_));
    key_ = decimals.isExact ? decimals.count : -1 - decimals.count;
}

std::optional<double> Rounding::unitsOf(double number) const {
    const double units = std::rint(number * scale_);
    return std::abs(number) < limit_ && units / scale_ == number ? std::optional(units)
                                                                 : std::nullopt;
}

double roundHalfAwayFromZero(double number, int decimals) {
    if (decimals <= Decimals::mostExact) {
        const double scale = powersOfTen[decimals];
        const double below = std::floor(std::abs(number) * scale);
        if (below < 0x1p48 && (below + 0.5) / scale == std::abs(number))
            return std::copysign((below + 1) / scale, number);
    }
    return roundToDecimals(number, decimals);
}

} // namespace dltl::core
