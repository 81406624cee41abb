#include "calendar/time_span.h"

#include "base/limits.h"
#include "base/number_text.h"
#include "base/text.h"

#include <array>
#include <cmath>

namespace dltl::core {
namespace {

constexpr auto unitNames = std::to_array<std::string_view>(
    {"seconds", "minutes", "hours", "working minutes", "working hours", "days", "working days",
     "weeks", "months", "years"});

std::string_view singularOf(std::string_view plural) {
    return plural.substr(0, plural.size() - 1);
}

} // namespace

double TimeSpan::seconds() const {
    const double length = unit == TimeUnit::Seconds                                       ? 1
                          : unit == TimeUnit::Minutes || unit == TimeUnit::WorkingMinutes ? 60
                                                                                          : 3'600;
    return std::rint(count * length * 1e6) / 1e6; // So that 1.1 hours equal 66 minutes.
}

std::string TimeSpan::fault() const {
    if (!(count >= 0) || !std::isfinite(count))
        return "a span of time cannot be negative";
    if (goesByDates() && count != std::floor(count))
        return concat(nameOf(unit),
                      " go by dates, and so must be whole; for a part of one, use a smaller unit");
    const std::size_t most = unit == TimeUnit::Years ? limits::spanCount / 100 : limits::spanCount;
    if (!isElapsed() && count > static_cast<double>(most))
        return concat("the span is over the limit of ", grouped(most), ' ', nameOf(unit));
    return {};
}

std::string_view nameOf(TimeUnit unit) {
    return unitNames[static_cast<std::size_t>(unit)];
}

std::optional<TimeUnit> timeUnitNamed(std::string_view name) {
    for (std::size_t i = 0; i < unitNames.size(); ++i)
        if (name == unitNames[i] || name == singularOf(unitNames[i]))
            return static_cast<TimeUnit>(i);
    return std::nullopt;
}

std::string spanText(TimeSpan span) {
    const std::string text = formatFloat(span.count);
    std::string_view count = text;
    removeSuffix(count, ".0");
    return concat(count, ' ', span.count == 1 ? singularOf(nameOf(span.unit)) : nameOf(span.unit));
}

} // namespace dltl::core
