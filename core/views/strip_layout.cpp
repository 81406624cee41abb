#include "views/strip_layout.h"

#include <algorithm>
#include <map>

namespace dltl::core {

StripLayout::StripLayout(const QRect& box, EventRange events, int widestCell,
                         std::vector<Step> steps)
    : box_(box), events_(events), steps_(std::move(steps)) {
    box_.setWidth(static_cast<int>(std::clamp<qint64>(static_cast<qint64>(cellCount()) * widestCell,
                                                      1, std::max(box.width(), 1))));
}

Step StripLayout::stepAt(std::size_t cell) const {
    const auto event = static_cast<EventIndex>(events_.begin + cell);
    return steps_.empty() ? Step{{event, event + 1}} : steps_[cell];
}

QRect StripLayout::rectOf(EventIndex event) const {
    const std::size_t cell = steps_.empty()
                                 ? event - events_.begin
                                 : std::ranges::upper_bound(steps_, event, {}, [](const Step& it) {
                                       return it.events.end;
                                   }) - steps_.begin();
    const auto edge = [&](std::size_t place) {
        return static_cast<int>(place * box_.width() / cellCount());
    };
    return {box_.left() + edge(cell), box_.top(), std::max(edge(cell + 1) - edge(cell), 1),
            box_.height()};
}

EventRange StripLayout::eventsAt(int x) const {
    if (x < box_.left() || x > box_.right())
        return {};
    // The first cell that starts at or after a pixel.
    const auto firstFrom = [&](int pixel) {
        return (pixel * cellCount() + box_.width() - 1) / box_.width();
    };
    const std::size_t last = firstFrom(x - box_.left() + 1) - 1;
    return {stepAt(std::min(firstFrom(x - box_.left()), last)).events.begin,
            stepAt(last).events.end};
}

std::vector<Step> foldedSteps(const EventLog& log, EventRange events,
                              const std::function<int(EventIndex)>& colourAt, int width,
                              int lineHeight) {
    constexpr std::size_t longestFolded = 2'000;
    if (events.size() * lineHeight * 4 / 3 <= static_cast<std::size_t>(std::max(width, 0)) ||
        events.size() > longestFolded)
        return {};
    std::map<int, std::size_t> counts;
    for (EventIndex event = events.begin; event < events.end; ++event)
        ++counts[colourAt(event)];
    const int usual =
        std::ranges::max_element(counts, {}, [](const auto& it) { return it.second; })->first;
    std::vector<Step> steps = stepsOf(
        events, log, [&](EventIndex event) { return colourAt(event) != usual; },
        std::max(5, width / (2 * lineHeight)));
    for (const Step& step : steps)
        for (EventIndex event = step.events.begin; event < step.events.end; ++event)
            if (colourAt(event) != colourAt(step.events.begin))
                return {};
    return steps;
}

} // namespace dltl::core
