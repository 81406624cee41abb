// Cuts a range of numbers or dates into stretches with round bounds.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace dltl::core {

struct Bands {
    std::vector<double> starts; ///< Ascending. The last band reaches to `greatest`.
    std::vector<std::string> labels;
    double greatest = 0;

    /// Nothing for NaN, and for what lies outside all bands.
    std::optional<std::size_t> find(double number) const;
};

/// A band for each of a few distinct numbers, or else about a dozen of one width. Those that are
/// not finite are left out.
Bands bandsOf(std::span<const double> numbers);

/// Periods of local time, from seconds to centuries: the shortest of which few are needed.
Bands periodsOf(std::span<const double> clocks);

} // namespace dltl::core
