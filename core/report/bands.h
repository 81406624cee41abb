// Cuts a range of numbers or dates into stretches with round bounds.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace dltl::core {

struct Bands {
    std::vector<double> starts; ///< Ascending. The last band reaches to `greatest`.
    std::vector<std::string> labels;
    double greatest = 0;
    std::string_view period; ///< "week"; empty for numbers.

    /// Nothing for NaN, and for what lies outside all bands.
    std::optional<std::size_t> find(double number) const;
};

/// A band for each of a few distinct numbers, or else about a dozen of one width. Those that are
/// not finite are left out.
Bands bandsOf(std::span<const double> numbers);

enum class PeriodLength : std::uint8_t { Fitting, Week, Month, Quarter };

/// Periods of local time, from seconds to centuries: the shortest of which few are needed, or else
/// those asked for unless that would take hundreds. Dates outside `usualRange` get one band on each
/// side.
Bands periodsOf(std::span<const double> clocks, PeriodLength length = PeriodLength::Fitting);

/// The least and the greatest time, but for a few that lie far from all the rest. Nothing if none
/// is a date.
std::optional<std::pair<double, double>> usualRange(std::span<const double> clocks);

} // namespace dltl::core
