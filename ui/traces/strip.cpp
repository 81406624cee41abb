#include "traces/strip.h"

#include "log/display.h"
#include "widgets/text.h"

#include <QCache>
#include <QFontMetrics>
#include <QPainter>
#include <QRegularExpression>

namespace dltl::ui {
namespace {

QString shorten(const QString& name, const QFontMetrics& metrics, int width) {
    constexpr qsizetype mostWords = 4;
    constexpr qsizetype fewestLetters = 3;
    static const QRegularExpression between("[ _]+");
    const QStringList words = name.split(between, Qt::SkipEmptyParts);
    if (words.size() < 2 || words.size() > mostWords || metrics.horizontalAdvance(name) <= width)
        return metrics.elidedText(name, Qt::ElideRight, width);

    QString shortened;
    for (qsizetype letters = 12; letters >= fewestLetters; --letters) {
        shortened.clear();
        for (const QString& word : words)
            shortened += word.size() > letters + 1 && !word[letters].isLowSurrogate()
                             ? word.first(letters) + '.'
                             : word + ' ';
        if (metrics.horizontalAdvance(shortened.trimmed()) <= width)
            return shortened.trimmed();
    }
    return metrics.elidedText(shortened.trimmed(), Qt::ElideRight, width);
}

} // namespace

StripLayout::StripLayout(const QRect& box, core::EventRange events, int widestCell)
    : box_(box), events_(events) {
    box_.setWidth(static_cast<int>(std::clamp<qint64>(
        static_cast<qint64>(events.size()) * widestCell, 1, std::max(box.width(), 1))));
}

QRect StripLayout::rectOf(core::EventIndex event) const {
    const auto edge = [&](std::size_t place) {
        return static_cast<int>(place * box_.width() / events_.size());
    };
    const int left = edge(event - events_.begin);
    return {box_.left() + left, box_.top(), std::max(edge(event - events_.begin + 1) - left, 1),
            box_.height()};
}

core::EventRange StripLayout::eventsAt(int x) const {
    if (x < box_.left() || x > box_.right())
        return {};
    // The first event that starts at or after a pixel.
    const auto firstFrom = [&](int pixel) {
        return static_cast<core::EventIndex>(
            events_.begin + (pixel * events_.size() + box_.width() - 1) / box_.width());
    };
    const core::EventIndex end = firstFrom(x - box_.left() + 1);
    return {std::min(firstFrom(x - box_.left()), end - 1), end};
}

Strip::Strip(const Listing& listing, const Colouring& colouring, std::size_t trace,
             const QRect& box, int lineHeight)
    : listing_(listing), colouring_(colouring), lineHeight_(lineHeight),
      layout_(box, listing.events().eventsOf(trace), 9 * lineHeight) {}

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
    QFont font = painter.font();
    font.setPointSizeF(font.pointSizeF() * 0.88);
    painter.setFont(font);
    painter.setPen(palette.color(QPalette::Text));
    const QFontMetrics metrics(font);
    for (core::EventIndex event = layout_.events().begin; event < layout_.events().end; ++event) {
        const QRect cell = layout_.rectOf(event).adjusted(0, 0, -1, 0);
        const Truth truth = colouring_.at(event);
        const bool isKnown = truth != Truth::None;
        painter.fillRect(cell, truthTint(truth, palette));
        if (isKnown)
            painter.fillRect(cell.adjusted(0, cell.height() - 2, 0, 0),
                             truthColour(truth, palette));

        const int markWidth = isKnown ? lineHeight_ * 3 / 4 : 2;
        const QRect namePlace = cell.adjusted(markWidth + 1, 0, -1, -1);
        const bool hasName = layout_.cellWidth() - markWidth >= lineHeight_ * 2.6;
        if (isKnown || !hasName)
            paintMark(painter,
                      hasName ? QRect(cell.topLeft(), QSize(markWidth, cell.height())) : cell,
                      truth, palette);
        if (hasName)
            painter.drawText(
                namePlace, Qt::AlignVCenter | Qt::TextSingleLine,
                shortName(core::eventName(listing_.events(), event), metrics, namePlace.width()));
    }
}

/// With no room for marks, height tells the two apart: false is tall, and true is low.
void Strip::paintBars(QPainter& painter, const QPalette& palette) const {
    const QRect& box = layout_.box();
    const int gap = layout_.cellWidth() >= 4 ? 1 : 0;
    for (int x = box.left(); x <= box.right();) {
        const core::EventRange events = layout_.eventsAt(x);
        const QRect cell = layout_.rectOf(events.begin);
        const Truth truth =
            colouring_.covers(events) ? markOf(colouring_.worstIn(events)) : Truth::None;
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
           (hasBreach({*event, *event + 1}) ? '\n' + breachTip(*listing_.result, *event) : "");
}

QString breachTip(const core::Result& result, core::EventIndex event) {
    const core::Outcome outcome = result.outcomes->of(result.outcomes->log().traceOf(event));
    return outcome == core::Outcome::Failed
               ? "The rule is broken at this event"
               : "This event makes the trace " + wordFor(markOf(outcome));
}

QString shortName(std::string_view name, const QFontMetrics& metrics, int width) {
    constexpr std::size_t mostBytes = 200;
    static QCache<QString, QString> known(4000);
    const QString whole = inOneLine(qt(name.substr(0, mostBytes)));
    const QString key = QString::number(metrics.height() * 100'000 + width) + ' ' + whole;
    if (!known.contains(key))
        known.insert(key, new QString(shorten(whole, metrics, width)));
    return *known[key];
}

} // namespace dltl::ui
