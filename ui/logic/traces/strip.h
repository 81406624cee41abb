// A trace's events side by side, coloured by truth. Its cost follows the pixels, not the events.
#pragma once

#include "insight/explanation.h"
#include "state/inspection.h"
#include "views/strip_layout.h"

class QPainter;
class QPalette;

namespace dltl::ui {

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
    core::StripLayout layout_;
};

} // namespace dltl::ui
