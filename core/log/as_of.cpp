#include "log/as_of.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace dltl::core {

std::optional<double> latestButStragglers(const Column& time, std::size_t eventCount) {
    constexpr double longestGap = 30 * secondsPerDay;
    constexpr double never = -std::numeric_limits<double>::infinity();
    std::vector<double> present;
    const bool isPlain = !time.isCoded() && !time.hasMissing() && time.holdsDates();
    for (EventIndex event = 0; !isPlain && event < eventCount; ++event)
        if (const Value value = time.at(event); value.isNumber() && std::isfinite(value.real()))
            present.push_back(value.real());
    const std::span<const double> times = isPlain ? time.numbers : present;

    // Only the latest times matter, so later passes skip the stretches that have none of them.
    constexpr std::size_t timesInStretch = 32;
    const auto stretchAt = [&](std::size_t place) {
        const std::span rest = times.subspan(place * timesInStretch);
        return rest.first(std::min(rest.size(), timesInStretch));
    };
    std::vector<double> latestOfStretch((times.size() + timesInStretch - 1) / timesInStretch);
    double latest = never;
    for (std::size_t place = 0; place < latestOfStretch.size(); ++place) {
        double own = never;
        for (const double each : stretchAt(place))
            own = std::max(own, each);
        latest = std::max(latest, latestOfStretch[place] = own);
    }
    const auto forEachWithin = [&](double reach, const auto& use) {
        for (std::size_t place = 0; place < latestOfStretch.size(); ++place)
            if (latest - latestOfStretch[place] <= reach)
                for (const double each : stretchAt(place))
                    if (latest - each <= reach)
                        use(each);
    };
    if (latest == never)
        return std::nullopt;
    const std::size_t mostStragglers = time.holdsDates() ? eventCount / 1'000 : 0;
    const auto countWithin = [&](double reach) {
        std::size_t count = 0;
        forEachWithin(reach, [&](double) { ++count; });
        return count;
    };
    // Counting is much quicker than sorting them into periods.
    constexpr double mostPeriods = 130'000; // Over 10,000 years.
    double reach = longestGap;
    while (reach < mostPeriods * longestGap && countWithin(reach) <= mostStragglers)
        reach *= 2;
    if (reach == longestGap)
        return latest;

    // Periods count back from the latest time. A long gap can only lie between two of them, so the
    // times within one need no sorting.
    struct Period {
        std::size_t count = 0;
        double first = std::numeric_limits<double>::infinity();
        double last = never;
    };
    std::vector<Period> periods;
    forEachWithin(reach, [&](double each) {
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
    const std::optional<double> latest = remembered(this, [&] {
        const Column* time = column(Role::Time);
        return time != nullptr ? latestButStragglers(*time, eventCount()) : std::nullopt;
    });
    return latest ? *latest + origin_.objects.overrun : latest;
}

} // namespace dltl::core
