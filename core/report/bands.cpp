#include "report/bands.h"

#include "base/number_text.h"
#include "base/text.h"
#include "log/display.h"
#include "table/dates/dates.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <set>

namespace dltl::core {
namespace {

namespace chrono = std::chrono;

constexpr double day = 86'400;

struct Period {
    double seconds;          ///< On average.
    int months;              ///< 0 for a period of fixed length.
    std::size_t labelLength; ///< How much of the date of its start names it.
    std::string_view name;
};

constexpr auto periods = std::to_array<Period>({
    {1, 0, 19, "second"},
    {60, 0, 16, "minute"},
    {600, 0, 16, "ten minutes"},
    {3'600, 0, 16, "hour"},
    {day, 0, 10, "day"},
    {7 * day, 0, 10, "week"},
    {30.4 * day, 1, 7, "month"},
    {91.3 * day, 3, 4, "quarter"},
    {365 * day, 12, 4, "year"},
    {3'652 * day, 120, 4, "decade"},
    {36'524 * day, 1'200, 4, "century"},
});

chrono::year_month_day dateOf(double instant) {
    return chrono::sys_days(chrono::days(static_cast<int>(std::floor(instant / day))));
}

double startOf(const Period& period, double instant) {
    constexpr double aMonday = 4 * day;
    if (period.months == 0)
        return std::floor((instant - aMonday) / period.seconds) * period.seconds + aMonday;
    const chrono::year_month_day date = dateOf(instant);
    int month = 12 * static_cast<int>(date.year()) +
                static_cast<int>(static_cast<unsigned>(date.month())) - 1;
    month -= month % period.months;
    const chrono::sys_days start = chrono::year(month / 12) / (month % 12 + 1) / 1;
    return static_cast<double>(start.time_since_epoch().count()) * day;
}

std::string labelOf(const Period& period, double start) {
    constexpr double yearOne = -62'135'596'800;
    const std::string date = dateText({std::max(start, yearOne)}).substr(0, period.labelLength);
    if (period.months == 3)
        return concat(date, " Q", (static_cast<unsigned>(dateOf(start).month()) + 2) / 3);
    if (period.months > 12)
        return date + " on";
    return period.seconds == 7 * day ? "week of " + date : date;
}

Bands bandsOfWidth(double least, double greatest) {
    constexpr double aboutHowMany = 12;
    const double rough = greatest / aboutHowMany - least / aboutHowMany;
    const int exponent = static_cast<int>(std::floor(std::log10(rough)));
    const double unit = std::pow(10, exponent);
    const double width = unit * (rough > 5 * unit ? 10 : rough > 2 * unit ? 5 : 2);
    const auto bound = [&](int index) {
        return roundToDecimals((std::floor(least / width) + index) * width, std::max(0, -exponent));
    };
    Bands bands{.greatest = greatest};
    for (int index = 0; index <= 2 * aboutHowMany && bound(index) <= greatest; ++index) {
        bands.starts.push_back(index == 0 ? std::min(least, bound(0)) : bound(index));
        bands.labels.push_back(
            concat(numberText(bound(index)), " to under ", numberText(bound(index + 1))));
    }
    return bands;
}

} // namespace

std::optional<std::size_t> Bands::find(double number) const {
    if (starts.empty() || !(number >= starts.front() && number <= greatest))
        return std::nullopt;
    return std::ranges::upper_bound(starts, number) - starts.begin() - 1;
}

Bands bandsOf(std::span<const double> numbers) {
    constexpr std::size_t mostDistinct = 24;
    std::set<double> distinct;
    for (const double number : numbers) {
        if (std::isfinite(number))
            distinct.insert(number);
        if (distinct.size() > mostDistinct + 1) // Keeps the least and the greatest.
            distinct.erase(std::next(distinct.begin()));
    }
    if (distinct.size() > mostDistinct)
        return bandsOfWidth(*distinct.begin(), *distinct.rbegin());
    Bands bands;
    for (const double number : distinct) {
        bands.starts.push_back(bands.greatest = number);
        bands.labels.push_back(numberText(number));
    }
    return bands;
}

std::optional<std::pair<double, double>> usualRange(std::span<const double> clocks) {
    constexpr double yearOne = -62'135'596'800;
    constexpr double year10000 = 253'402'300'800;
    std::vector<double> dates;
    std::ranges::copy_if(clocks, std::back_inserter(dates),
                         [](double it) { return it >= yearOne && it < year10000; });
    if (dates.empty())
        return std::nullopt;
    const auto ranked = [&](std::ptrdiff_t rank) {
        std::ranges::nth_element(dates, dates.begin() + rank);
        return dates[rank];
    };
    const std::ptrdiff_t few = std::ssize(dates) / 10;
    const double low = ranked(few);
    const double high = ranked(std::ssize(dates) - 1 - few);
    const double reach = std::max(2 * (high - low), 366 * day);
    std::pair range(low, high);
    for (const double date : dates)
        if (date >= low - reach && date <= high + reach)
            range = {std::min(range.first, date), std::max(range.second, date)};
    return range;
}

Bands periodsOf(std::span<const double> clocks, PeriodLength length) {
    const std::optional<std::pair<double, double>> range = usualRange(clocks);
    if (!range)
        return {};
    const double least = range->first;
    const double greatest = range->second;
    constexpr std::ptrdiff_t beforeWeeks = 4;
    const bool isFitting = length == PeriodLength::Fitting;
    const double mostPeriods = isFitting ? 48 : 400;
    const Period& period =
        *std::find_if(periods.begin() + (isFitting ? 0 : beforeWeeks + static_cast<int>(length)),
                      periods.end() - 1, [&](const Period& it) {
                          return greatest - least <= mostPeriods * it.seconds;
                      });

    Bands bands{.greatest = greatest, .period = period.name};
    const auto add = [&](double start, std::string label) {
        bands.starts.push_back(start);
        bands.labels.push_back(std::move(label));
    };
    double start = startOf(period, least);
    double earliest = start;
    for (const double clock : clocks) {
        if ((clock < earliest || clock > bands.greatest) && formatDate(clock)) {
            earliest = std::min(earliest, clock);
            bands.greatest = std::max(bands.greatest, clock);
        }
    }
    if (earliest < start)
        add(earliest, "earlier");
    while (start <= greatest) {
        add(start, labelOf(period, start));
        start = startOf(period, start + 1.5 * period.seconds);
    }
    if (bands.greatest >= start)
        add(start, "later");
    return bands;
}

} // namespace dltl::core
