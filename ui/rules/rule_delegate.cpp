#include "rules/rule_delegate.h"

#include "log/display.h"
#include "widgets/text.h"
#include "widgets/verdict_marks.h"

#include <QLineEdit>
#include <QPainter>

namespace dltl::ui {
namespace {

void paintCounts(QPainter& painter, QRect box, const core::Tally& counts, const QPalette& palette) {
    const QFontMetrics metrics = painter.fontMetrics();
    const std::size_t total = counts.total();
    // As wide as the largest count, so that the bars line up, unless there are three to fit in.
    const int countWidth = metrics.horizontalAdvance(number(total)) + 4;
    const auto takeRight = [&](int width) {
        box.setRight(box.right() - width);
        return QRect(box.right() + 1, box.top(), width, box.height());
    };
    const QList<core::Outcome> verdicts = outcomesShown(counts.vacuous() > 0);
    std::for_each(verdicts.rbegin(), verdicts.rend(), [&](core::Outcome verdict) {
        const QString count = number(counts.of(verdict));
        painter.drawText(
            takeRight(counts.vacuous() > 0 ? metrics.horizontalAdvance(count) + 4 : countWidth),
            Qt::AlignVCenter, count);
        paintMark(painter, takeRight(metrics.height()), markOf(verdict), palette);
    });
    const int percentWidth = metrics.horizontalAdvance("99.9%") + 8;
    if (box.width() > percentWidth)
        painter.drawText(takeRight(percentWidth).adjusted(0, 0, -4, 0),
                         Qt::AlignVCenter | Qt::AlignRight | Qt::TextDontClip,
                         qt(core::percentText(counts.satisfied(), total)));
    paintTallyBar(painter, QRect(box.left(), box.center().y() - 2, box.width(), 6), counts,
                  palette);
}

} // namespace

QSize RuleDelegate::sizeHint(const QStyleOptionViewItem& option,
                             const QModelIndex& /*index*/) const {
    return {0, 2 * option.fontMetrics.height() + 10};
}

/// A result that arrives while the name is being edited must not replace it, or unselect it.
void RuleDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const {
    if (const auto* field = static_cast<QLineEdit*>(editor);
        field->text().isEmpty() && !field->isModified())
        CellDelegate::setEditorData(editor, index);
}

void RuleDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                        const QModelIndex& /*index*/) const {
    editor->setGeometry(option.rect.adjusted(2, 1, -2, 3 - option.rect.height() / 2));
}

void RuleDelegate::paintContent(QPainter& painter, const QStyleOptionViewItem& option,
                                const QModelIndex& index, const Cell& cell) const {
    const int line = option.fontMetrics.height();
    QStyleOptionViewItem top = option;
    top.rect = option.rect.adjusted(-4, 4, 0, 4 + line - option.rect.height());
    CellDelegate::paintContent(painter, top, index, {.text = cell.text, .icon = cell.icon});

    const QRect below = top.rect.translated(0, line + 1).adjusted(6, 0, -2, 0);
    QFont small = option.font;
    small.setPointSizeF(small.pointSizeF() * 0.92);
    painter.setFont(small);
    painter.setPen(mutedColour(option.palette));
    if (cell.share)
        return paintCounts(painter, below, *cell.share, option.palette);
    painter.drawText(
        below, Qt::AlignVCenter | Qt::TextSingleLine,
        painter.fontMetrics().elidedText(inOneLine(cell.aside), Qt::ElideRight, below.width()));
}

} // namespace dltl::ui
