// Where each event of a trace lies, in a strip of so many pixels.
#pragma once

#include "views/timeline.h"

#include <QRect>

namespace dltl::core {

class StripLayout {
public:
    /// With `steps`, each of those gets a cell, and not each event.
    StripLayout(const QRect& box, EventRange events, int widestCell, std::vector<Step> steps = {});

    const QRect& box() const { return box_; }
    EventRange events() const { return events_; }
    std::size_t cellCount() const { return steps_.empty() ? events_.size() : steps_.size(); }
    Step stepAt(std::size_t cell) const;
    double cellWidth() const { return box_.width() / static_cast<double>(cellCount()); }

    /// At least a pixel wide.
    QRect rectOf(EventIndex event) const;
    /// Those that share the pixel; none outside the strip.
    EventRange eventsAt(int x) const;

private:
    QRect box_;
    EventRange events_;
    std::vector<Step> steps_;
};

/// None if each event has room for its code, or if a fold would hide a difference in colour.
std::vector<Step> foldedSteps(const EventLog& log, EventRange events,
                              const std::function<int(EventIndex)>& colourAt, int width,
                              int lineHeight);

} // namespace dltl::core
