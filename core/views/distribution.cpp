#include "views/distribution.h"

#include "base/text.h"
#include "log/display.h"

namespace dltl::core {

Distribution distributionOf(Measures measures, const EventLog& log) {
    constexpr double aboutHowMany = 40;
    Distribution found{.title = std::move(measures.title),
                       .bars = {.note = std::move(measures.note)},
                       .limit = measures.limit};
    std::vector<Measured>& all = measures.all;
    if (all.empty())
        return found;

    // A long tail would squeeze all the rest into one bar.
    const auto percentile = [&](std::ptrdiff_t percent) {
        const auto place = all.begin() + ((std::ssize(all) - 1) * percent + 50) / 100;
        std::ranges::nth_element(all, place, {}, &Measured::value);
        return place->value;
    };
    const double anchor = found.limit.value_or(0);
    double low = std::min(percentile(2), found.limit.value_or(HUGE_VAL));
    double high = std::min(percentile(99), low + 3 * (percentile(80) - low));
    high = found.limit  ? std::max(high, anchor + (anchor - low) / 2)
           : high > low ? high
                        : percentile(99);
    low = low > 0 && low < high / 3 ? 0 : low;
    found.width = std::max(
        roundStepFor((high > low ? high - low : std::max(std::abs(low), 1.0)) / aboutHowMany),
        measures.isWhole ? 1.0 : 0.0);
    found.step = found.width >= 1 ? std::max(1.0, std::pow(10, std::floor(std::log10(found.width))))
                                  : found.width;

    if (measures.isWhole && found.width == 1)
        found.tickShift = measures.limitGoesWithAbove ? 0.5 : -0.5;

    const auto barOf = [&](double value) {
        const double place = (value - anchor) / found.width;
        // Nothing lies below 0 in a delay, so that bar takes both of its ends.
        return measures.limitGoesWithAbove ||
                       (value == 0 && low == 0 && (!measures.isWhole || found.width > 1) &&
                        found.limit != 0)
                   ? std::floor(place)
                   : std::ceil(place) - 1;
    };
    // What lies below gets a bar of its own, apart from the usual values.
    found.hasMoreBelow = barOf(percentile(0)) < barOf(low);
    const std::size_t barsBelow = found.hasMoreBelow ? 1 : 0;
    const double first = barOf(low) - static_cast<double>(barsBelow);
    const double last =
        std::max(barOf(high), found.limit ? 0 : first) + (measures.isWhole && found.limit ? 1 : 0);
    if (!(last - first < 4 * aboutHowMany))
        return found; // The numbers are too large to tell apart.
    found.start = anchor + first * found.width;
    std::vector<TraceGroup>& bars = found.bars.groups;
    bars.resize(static_cast<std::size_t>(last - first) + 1);
    for (const auto& [event, outcome, value] : all) {
        const double place = barOf(value);
        found.hasMoreAbove = found.hasMoreAbove || place > last;
        TraceGroup& bar = bars[static_cast<std::size_t>(std::clamp(place, first, last) - first)];
        bar.tally.add(outcome);
        bar.traces.push_back(static_cast<std::uint32_t>(log.traceOf(event)));
        if (!satisfies(outcome))
            bar.findings.push_back(event);
    }

    for (std::size_t i = 0; i < bars.size(); ++i) {
        const double edge = found.start + static_cast<double>(i) * found.width;
        const double whole = measures.isWhole ? 1 : 0;
        const bool hasZero = edge == 0 && i == barsBelow && low == 0 && found.width > 1;
        const std::string from =
            hasZero ? "0"
                    : readableNumber(std::max(edge + (measures.limitGoesWithAbove ? 0 : whole),
                                              low == 0 ? 0 : -HUGE_VAL));
        const std::string to =
            readableNumber(edge + found.width - (measures.limitGoesWithAbove ? whole : 0));
        bars[i].label = i + 1 == bars.size() && found.hasMoreAbove ? from + " or more"
                        : i == 0 && found.hasMoreBelow             ? to + " or less"
                        : from == to                               ? to
                                                                   : concat(from, " to ", to);
    }
    return found;
}

double roundStepFor(double number) {
    const double unit = std::pow(10, std::floor(std::log10(number)));
    return unit * (number > 5 * unit ? 10 : number > 2 * unit ? 5 : number > unit ? 2 : 1);
}

} // namespace dltl::core
