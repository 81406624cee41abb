#include "log/as_of.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dltl::core {

std::optional<double> latestButStragglers(const Column& time, std::size_t eventCount) {
    constexpr double longestGap = 30 * secondsPerDay;
    const auto forEachTime = [&](const auto& use) {
        if (!time.isCoded() && !time.hasMissing() && time.holdsDates()) {
            std::ranges::for_each(time.numbers, use);
            return;
        }
        for (EventIndex event = 0; event < eventCount; ++event)
            if (const Value value = time.at(event); value.isNumber() && std::isfinite(value.real()))
                use(value.real());
    };
    constexpr double never = -std::numeric_limits<double>::infinity();
    double latest = never;
    forEachTime([&](double each) { latest = std::max(each, latest); });
    if (latest == never)
        return std::nullopt;
    const std::size_t mostStragglers = time.holdsDates() ? eventCount / 1'000 : 0;
    const auto countWithin = [&](double reach) {
        std::size_t count = 0;
        forEachTime([&](double each) { count += latest - each <= reach ? 1 : 0; });
        return count;
    };
    // Only the last events matter, and counting is much quicker than sorting them into periods.
    constexpr double mostPeriods = 130'000; // Over 10,000 years.
    double reach = longestGap;
    while (reach < mostPeriods * longestGap && countWithin(reach) <= mostStragglers)
        reach *= 2;
    if (reach == longestGap)
        return latest;

    // Back from the latest. None is long enough to hold such a gap, so nothing needs sorting.
    struct Period {
        std::size_t count = 0;
        double first = std::numeric_limits<double>::infinity();
        double last = never;
    };
    std::vector<Period> periods;
    forEachTime([&](double each) {
        if (latest - each > reach)
            return;
        const auto place =
            static_cast<std::size_t>(std::min((latest - each) / longestGap, mostPeriods));
        if (place >= periods.size())
            periods.resize(place + 1);
        Period& period = periods[place];
        period = {period.count + 1, std::min(period.first, each), std::max(period.last, each)};
    });
    std::erase_if(periods, [](const Period& period) { return period.count == 0; });
    for (std::size_t i = 0, later = 0;
         i + 1 < periods.size() && (later += periods[i].count) <= mostStragglers; ++i)
        if (periods[i].first - periods[i + 1].last > longestGap)
            latest = periods[i + 1].last;
    return latest;
}

std::optional<double> EventLog::asOf() const {
    if (origin_.asOf)
        return origin_.asOf;
    const std::lock_guard lock(mutex_);
    if (const Column* time = column(Role::Time); !asOf_)
        asOf_ =
            time != nullptr ? latestButStragglers(*time, eventCount()) : std::optional<double>();
    return *asOf_ ? **asOf_ + origin_.objects.overrun : *asOf_;
}

} // namespace dltl::core
