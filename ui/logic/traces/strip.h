// A trace's events side by side, coloured by truth. Its cost follows the pixels, not the events.
#pragma once

#include "insight/explanation.h"
#include "report/timeline.h"
#include "state/inspection.h"

#include <QRect>
#include <QString>

class QFontMetrics;
class QPainter;
class QPalette;

namespace dltl::ui {

/// Where each event lies.
class StripLayout {
public:
    /// With `steps`, each of those gets a cell, and not each event.
    StripLayout(const QRect& box, core::EventRange events, int widestCell,
                std::vector<core::Step> steps = {});

    const QRect& box() const { return box_; }
    core::EventRange events() const { return events_; }
    std::size_t cellCount() const { return steps_.empty() ? events_.size() : steps_.size(); }
    core::Step stepAt(std::size_t cell) const;
    double cellWidth() const { return box_.width() / static_cast<double>(cellCount()); }

    /// At least a pixel wide.
    QRect rectOf(core::EventIndex event) const;
    /// Those that share the pixel; none outside the strip.
    core::EventRange eventsAt(int x) const;

private:
    QRect box_;
    core::EventRange events_;
    std::vector<core::Step> steps_;
};

class Strip {
public:
    Strip(const Listing& listing, const Colouring& colouring, std::size_t trace, const QRect& box,
          int lineHeight, bool mayFold);

    void paint(QPainter& painter, const QPalette& palette,
               std::optional<core::EventIndex> selected) const;

    /// Nothing, if it is of another trace.
    void paintExplanation(QPainter& painter, const QPalette& palette,
                          const core::Explanation& explanation) const;

    /// Of those that share the pixel, one that breaks the rule or else one that is false.
    std::optional<core::EventIndex> eventAt(int x) const;
    /// Plain text.
    QString tipAt(int x) const;

private:
    /// Null if the log has none.
    const core::ActivityProfile* activityAt(core::EventIndex event) const;
    bool hasBreach(core::EventRange events) const;
    void paintCells(QPainter& painter, const QPalette& palette) const;
    void paintBars(QPainter& painter, const QPalette& palette) const;
    void paintBreaches(QPainter& painter, const QPalette& palette) const;

    const Listing& listing_;
    const Colouring& colouring_;
    int lineHeight_;
    StripLayout layout_;
};

} // namespace dltl::ui
