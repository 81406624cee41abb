// A trace's events side by side, coloured by truth. Its cost follows the pixels, not the events.
#pragma once

#include "insight/explanation.h"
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
    StripLayout(const QRect& box, core::EventRange events, int widestCell);

    const QRect& box() const { return box_; }
    core::EventRange events() const { return events_; }
    double cellWidth() const { return box_.width() / static_cast<double>(events_.size()); }

    /// At least a pixel wide.
    QRect rectOf(core::EventIndex event) const;
    /// Those that share the pixel; none outside the strip.
    core::EventRange eventsAt(int x) const;

private:
    QRect box_;
    core::EventRange events_;
};

class Strip {
public:
    Strip(const Listing& listing, const Colouring& colouring, std::size_t trace, const QRect& box,
          int lineHeight);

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
    bool hasBreach(core::EventRange events) const;
    void paintCells(QPainter& painter, const QPalette& palette) const;
    void paintBars(QPainter& painter, const QPalette& palette) const;
    void paintBreaches(QPainter& painter, const QPalette& palette) const;

    const Listing& listing_;
    const Colouring& colouring_;
    int lineHeight_;
    StripLayout layout_;
};

/// Shortens each word, so that "Receive Goods" and "Receive Invoice" stay apart, as "Rec.Goo." and
/// "Rec.Inv.". For the window's thread only.
QString shortName(std::string_view name, const QFontMetrics& metrics, int width);

/// For one of the result's breaches.
QString breachTip(const core::Result& result, core::EventIndex event);

} // namespace dltl::ui
