#include "logic/traces/strip.h"

#include "log/display.h"
#include "views/result_words.h"
#include "widgets/text.h"

#include <QFontMetrics>
#include <QPainter>

namespace dltl::ui {

Strip::Strip(const Listing& listing, const Colouring& colouring, std::size_t trace,
             const QRect& box, int lineHeight, bool mayFold)
    : listing_(listing), colouring_(colouring), lineHeight_(lineHeight),
      layout_(box, listing.events().eventsOf(trace), 9 * lineHeight,
              mayFold ? core::foldedSteps(
                            listing.events(), listing.events().eventsOf(trace),
                            [&](core::EventIndex event) {
                                return static_cast<int>(colouring.at(event));
                            },
                            box.width(), lineHeight)
                      : std::vector<core::Step>()) {}

void Strip::paint(QPainter& painter, const QPalette& palette,
                  std::optional<core::EventIndex> selected) const {
    painter.save();
    layout_.cellWidth() >= lineHeight_ * 0.7 ? paintCells(painter, palette)
                                             : paintBars(painter, palette);
    paintBreaches(painter, palette);
    if (selected && layout_.events().begin <= *selected && *selected < layout_.events().end) {
        painter.setPen(palette.color(QPalette::Text));
        painter.setBrush(Qt::NoBrush);
        const QRect cell = layout_.rectOf(*selected);
        painter.drawRect(cell.adjusted(-1, -1, cell.width() > 3 ? -1 : 0, 0));
    }
    painter.restore();
}

bool Strip::hasBreach(core::EventRange events) const {
    return listing_.result &&
           listing_.result->breaches.findFirst(events.begin, events.end) != core::BitVector::npos;
}

void Strip::paintCells(QPainter& painter, const QPalette& palette) const {
    const bool hasCodes = layout_.cellWidth() >= lineHeight_;
    const QFont font =
        scaledFont(painter.font(), layout_.cellWidth() >= 1.6 * lineHeight_ ? 0.85 : 0.66);
    painter.setPen(palette.color(QPalette::Text));
    const QFontMetrics metrics(font);
    const QFont usual = painter.font();
    bool hasNames = activityAt(layout_.events().begin) != nullptr;
    for (core::EventIndex event = layout_.events().begin; hasNames && event < layout_.events().end;
         ++event)
        hasNames =
            metrics.horizontalAdvance(inOneLine(qt(activityAt(event)->name))) <=
            layout_.cellWidth() - (layout_.cellWidth() < 2.6 * lineHeight_ ? 2 : lineHeight_);

    for (std::size_t place = 0; place < layout_.cellCount(); ++place) {
        const core::Step step = layout_.stepAt(place);
        const core::EventIndex event = step.events.begin;
        const QRect cell = layout_.rectOf(event).adjusted(0, 0, -1, 0);
        const Truth truth = colouring_.at(event);
        painter.fillRect(cell, truthTint(truth, palette));
        if (truth != Truth::None)
            painter.fillRect(cell.adjusted(0, cell.height() - 2, 0, 0),
                             truthColour(truth, palette));

        // The name goes beside the mark or, with less room, its code above the mark.
        const core::ActivityProfile* activity = activityAt(event);
        const bool hasWords = hasCodes && activity != nullptr;
        const bool isStacked = hasWords && (layout_.cellWidth() < 2.6 * lineHeight_ ||
                                            layout_.cellCount() < layout_.events().size());
        const QRect markPlace =
            isStacked  ? cell.adjusted(0, cell.height() / 2 - 1, 0, -1)
            : hasWords ? QRect(cell.topLeft(), QSize(lineHeight_ * 3 / 4, cell.height()))
                       : cell;
        painter.setFont(usual);
        const QString count = isStacked && !step.isFold && step.events.size() > 1
                                  ? "×" + number(step.events.size())
                                  : "";
        paintMark(painter, markPlace.adjusted(0, 0, -metrics.horizontalAdvance(count), 0), truth,
                  palette);
        const QRect wordsPlace = isStacked ? cell.adjusted(0, 0, 0, -cell.height() / 2)
                                           : cell.adjusted(markPlace.width() + 1, 0, -1, -1);
        painter.setFont(font);
        if (hasWords)
            painter.drawText(
                wordsPlace, (isStacked ? Qt::AlignCenter : Qt::AlignVCenter) | Qt::TextSingleLine,
                step.isFold ? '+' + number(step.events.size())
                            : inOneLine(qt(hasNames ? activity->name : activity->code)));
        painter.drawText(markPlace.adjusted(0, 0, -1, 0), Qt::AlignRight | Qt::AlignVCenter, count);
    }
}

const core::ActivityProfile* Strip::activityAt(core::EventIndex event) const {
    const core::Column* activities = core::activityColumn(listing_.events());
    return activities != nullptr ? &listing_.log->profile.activities[activities->codes[event]]
                                 : nullptr;
}

/// With no room for marks, height tells the two apart: false is tall, and true is low.
void Strip::paintBars(QPainter& painter, const QPalette& palette) const {
    const QRect& box = layout_.box();
    const int gap = layout_.cellWidth() >= 4 ? 1 : 0;
    for (int x = box.left(); x <= box.right();) {
        const core::EventRange events = layout_.eventsAt(x);
        const QRect cell = layout_.rectOf(events.begin);
        const Truth truth = events.size() == 1 || !colouring_.covers(events)
                                ? colouring_.at(events.begin)
                                : markOf(colouring_.worstIn(events));
        const int drop = truth == Truth::False ? 3 : box.height() * 3 / 5;
        painter.fillRect(cell.adjusted(0, drop, -gap, 0), truthColour(truth, palette));
        x = cell.right() + 1;
    }
}

void Strip::paintBreaches(QPainter& painter, const QPalette& palette) const {
    constexpr int half = 4;
    const core::EventRange events = layout_.events();
    if (!hasBreach(events))
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette.color(QPalette::Text));
    for (std::size_t from = events.begin;;) {
        const std::size_t breach = listing_.result->breaches.findFirst(from, events.end);
        if (breach == core::BitVector::npos)
            break;
        const QRectF cell = layout_.rectOf(static_cast<core::EventIndex>(breach));
        const QPointF tip(cell.center().x(), cell.top() + 3);
        const QPointF corners[] = {tip, tip + QPointF(-half, -5), tip + QPointF(half, -5)};
        painter.drawPolygon(corners, 3);
        const core::EventRange next = layout_.eventsAt(static_cast<int>(tip.x()) + half);
        from = std::max<std::size_t>(breach + 1, next.empty() ? events.end : next.begin);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void Strip::paintExplanation(QPainter& painter, const QPalette& palette,
                             const core::Explanation& explanation) const {
    constexpr double radius = 3.5;
    if (listing_.events().traceOf(layout_.events().begin) != explanation.trace)
        return;
    const auto below = [&](core::EventIndex event) {
        const QRectF cell = layout_.rectOf(event);
        return QPointF(cell.center().x(), cell.bottom() + 2);
    };
    const QColor colour = palette.color(QPalette::Text);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const core::Explanation::Link& link : explanation.links) {
        painter.setPen(QPen(colour, 2, link.isMet ? Qt::SolidLine : Qt::DotLine));
        painter.drawLine(below(link.trigger), below(link.partner));
    }
    painter.setPen(palette.color(QPalette::Base));
    painter.setBrush(colour);
    for (const core::EventIndex event : explanation.events)
        painter.drawEllipse(below(event) - QPointF(0, 1), radius + 0.5, radius + 0.5);
    painter.restore();
}

std::optional<core::EventIndex> Strip::eventAt(int x) const {
    const core::EventRange events = layout_.eventsAt(x);
    if (hasBreach(events))
        return listing_.result->breaches.findFirst(events.begin, events.end);
    for (core::EventIndex event = events.begin; event < events.end; ++event)
        if (colouring_.at(event) == Truth::False)
            return event;
    return events.empty() ? std::nullopt : std::optional(events.begin);
}

QString Strip::tipAt(int x) const {
    const auto event = eventAt(x);
    if (!event)
        return {};
    const Truth truth = colouring_.at(*event);
    return "Event " + number(listing_.events().positionOf(*event)) + ": " +
           qt(core::eventName(listing_.events(), *event)) +
           (truth == Truth::None ? "" : "\nThe formula is " + wordFor(truth) + " here") +
           (hasBreach({*event, *event + 1}) ? '\n' + qt(core::breachText(*listing_.result, *event))
                                            : "");
}

} // namespace dltl::ui
