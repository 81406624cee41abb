// Decimal arithmetic on doubles. A sum of amounts with two decimals has two decimals, so rounding
// it to two removes the binary error and nothing else.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace dltl::core {

/// How many decimals some numbers have.
struct Decimals {
    static constexpr int mostExact = 15;

    int count = 0;
    bool isExact = true; ///< If not, some of the numbers have more, as 1/3 does.

    /// For numbers of which nothing is known, but which may be money.
    static Decimals unknown() { return {2, false}; }

    bool areWhole() const { return count == 0 && isExact; }
    Decimals joined(Decimals that) const {
        return {std::max(count, that.count), isExact && that.isExact};
    }
    /// Makes room for one more number.
    void include(double number);
    void include(std::span<const double> numbers);
};

/// Takes a computed number to the decimal that it stands for. It is monotonic, so it can be applied
/// to the ends of an interval.
class Rounding {
public:
    Rounding() = default;
    explicit Rounding(Decimals decimals);

    explicit operator bool() const { return scale_ != 0; }
    double scale() const { return scale_; }
    /// Tells different roundings apart.
    int key() const { return key_; }

    double operator()(double number) const {
        if (!(std::abs(number) < limit_))
            return number;
        const double rounded = std::rint(number * scale_) / scale_;
        return key_ > 0 || isNoise(number, rounded) ? rounded : number;
    }

    /// The number as a count of its last decimal, if it is one.
    std::optional<double> unitsOf(double number) const;

private:
    bool isNoise(double number, double rounded) const {
        return rounded != 0 &&
               std::abs(number - rounded) <= std::max(1e-6 / scale_, std::abs(rounded) * 0x1p-50);
    }

    double scale_ = 0;
    double limit_ = 0; ///< From here on, a double cannot hold that many decimals.
    int key_ = 0;      ///< Positive if the decimals are exact.
};

/// As money is rounded: 2.675 gives 2.68, though the nearest double is below it. `decimals` >= 0.
double roundHalfAwayFromZero(double number, int decimals);

} // namespace dltl::core
