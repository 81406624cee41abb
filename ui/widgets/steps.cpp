#include "widgets/steps.h"

#include "log/display.h"
#include "views/timeline.h"
#include "widgets/text.h"

#include <QListView>
#include <QPainter>

namespace dltl::ui {
namespace {

QFont codeLook(const QFont& font) {
    return scaledFont(font, 0.85);
}

/// The width that any of the log's codes takes.
int codeWidth(const QFontMetrics& metrics) {
    return metrics.height() * 2;
}

void paintCode(QPainter& painter, const QRect& box, const core::ActivityProfile& activity,
               const QPalette& palette) {
    painter.save();
    paintRounded(painter, box, 3, activityColour(activity.hue, palette));
    painter.setFont(codeLook(painter.font()));
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, qt(activity.code));
    painter.restore();
}

class LegendDelegate : public QStyledItemDelegate {
public:
    LegendDelegate(QObject* parent, const OpenLogPtr& log)
        : QStyledItemDelegate(parent), log_(log) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const core::ActivityProfile& activity =
            log_->profile.activities[log_->profile.commonestActivities[index.row()]];
        const QRect code(option.rect.topLeft() + QPoint(6, 1),
                         QSize(codeWidth(option.fontMetrics), option.rect.height() - 2));
        painter->setFont(option.font);
        paintCode(*painter, code, activity, option.palette);
        painter->setPen(mutedColour(option.palette));
        painter->drawText(option.rect.adjusted(code.width() + 10, 0, 0, 0),
                          Qt::AlignVCenter | Qt::TextSingleLine, index.data().toString());
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {codeWidth(option.fontMetrics) +
                    option.fontMetrics.horizontalAdvance(index.data().toString()) + 18,
                option.fontMetrics.height() + 4};
    }

private:
    const OpenLogPtr& log_;
};

class Legend : public QListView {
public:
    explicit Legend(const Document& document) {
        named(this, "Legend");
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setSelectionMode(NoSelection);
        setFlow(LeftToRight);
        setWrapping(true);
        setResizeMode(Adjust);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setItemDelegate(new LegendDelegate(this, log_));
        setModel(names_);
        setViewportMargins(0, topMargin, 0, 0);
        setFixedHeight(fontMetrics().height() + 6);
        connect(&document, &Document::logChanged, this, [this, &document] {
            constexpr std::size_t mostNames = 200;
            log_ = document.log();
            names_->show(
                {{"Activity"}},
                log_ ? std::min(log_->profile.commonestActivities.size(), mostNames) : 0,
                [log = log_](int row, int /*column*/) {
                    return Cell{inOneLine(
                        qt(log->profile.activities[log->profile.commonestActivities[row]].name))};
                });
        });
    }

protected:
    void updateGeometries() override {
        QListView::updateGeometries();
        const int row = fontMetrics().height() + 4;
        if (isVisible())
            setFixedHeight(std::clamp(contentsSize().height(), row, 3 * row) + topMargin + 2);
    }

private:
    static constexpr int topMargin = 6;

    OpenLogPtr log_;
    GridModel* names_ = new GridModel(this);
};

} // namespace

void StepsDelegate::paintContent(QPainter& painter, const QStyleOptionViewItem& option,
                                 const QModelIndex& index, const Cell& /*cell*/) const {
    const auto [log, trace, result] = subjectAt_(index.row());
    const core::Column* activities = core::activityColumn(*log->events);
    if (activities == nullptr)
        return;
    const core::BitVector* marked = result != nullptr ? &result->breaches : nullptr;
    const int line = option.fontMetrics.height();
    const QFontMetrics small(codeLook(option.font));
    const auto suffixOf = [](const core::Step& step) {
        return step.isFold              ? '+' + number(step.events.size())
               : step.events.size() > 1 ? "×" + number(step.events.size())
                                        : "";
    };
    const auto isMarked = [&](const core::Step& step) {
        return marked != nullptr &&
               marked->findFirst(step.events.begin, step.events.end) != core::BitVector::npos;
    };
    const auto widthOf = [&](const core::Step& step) {
        return (step.isFold ? 6 : codeWidth(option.fontMetrics)) + (isMarked(step) ? line - 2 : 0) +
               small.horizontalAdvance(suffixOf(step)) + 2;
    };

    const int room = option.rect.width() - 8;
    std::vector<core::Step> steps;
    for (int most = std::max(5, room / codeWidth(option.fontMetrics)), needed = room + 1;
         needed > room && most >= 5; most -= std::max(1, (needed - room) / (3 * line))) {
        steps = core::stepsOf(
            log->events->eventsOf(trace), *log->events,
            [marked](core::EventIndex event) { return marked != nullptr && (*marked)[event]; },
            most);
        needed = 0;
        for (const core::Step& step : steps)
            needed += widthOf(step);
    }

    painter.setClipRect(option.rect, Qt::IntersectClip);
    QRect box(option.rect.left() + 6, option.rect.center().y() - line / 2 - 1, 0, line + 3);
    for (const core::Step& step : steps) {
        box.setWidth(widthOf(step) - 2);
        QRect rest = box;
        if (isMarked(step)) {
            const Truth mark = markOf(result->outcomes->of(trace));
            paintRounded(painter, box.adjusted(-1, -1, 1, 1), 4, truthTint(mark, option.palette),
                         truthColour(mark, option.palette));
            paintMark(painter, QRect(box.topLeft(), QSize(line - 1, box.height())), mark,
                      option.palette);
            rest.setLeft(rest.left() + line - 2);
        }
        if (!step.isFold) {
            paintCode(
                painter, QRect(rest.topLeft(), QSize(codeWidth(option.fontMetrics), rest.height())),
                log->profile.activities[activities->codes[step.events.begin]], option.palette);
            rest.setLeft(rest.left() + codeWidth(option.fontMetrics));
        }
        painter.setFont(codeLook(option.font));
        painter.setPen(mutedColour(option.palette));
        painter.drawText(rest, Qt::AlignCenter | Qt::TextSingleLine, suffixOf(step));
        painter.setFont(option.font);
        box.moveLeft(box.right() + 3);
    }
}

int idWidth(const OpenLog& log, const QFontMetrics& metrics) {
    const int needed =
        metrics.horizontalAdvance(inOneLine(qt(log.events->traceId(log.profile.longestId))));
    return std::clamp(needed + metrics.height() / 3 + 12, 4 * metrics.height(),
                      15 * metrics.height());
}

QWidget* makeLegend(const Document& document) {
    return new Legend(document);
}

} // namespace dltl::ui
