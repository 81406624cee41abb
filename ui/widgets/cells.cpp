#include "widgets/cells.h"

#include "insight/counts_text.h"
#include "widgets/text.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace dltl::ui {
namespace {

constexpr int padding = 6;
constexpr const char* staleProperty = "isStale";

QFont fontOf(const Cell& cell, const QFont& usual) {
    QFont font = (cell.style & Cell::Code) != 0 ? codeFont(usual) : usual;
    font.setBold((cell.style & Cell::Bold) != 0);
    if ((cell.style & Cell::Small) != 0)
        font.setPointSizeF(font.pointSizeF() * 0.88);
    return font;
}

Qt::Alignment alignmentOf(const Cell& cell) {
    return Qt::AlignVCenter | ((cell.style & Cell::MarkOnly) != 0 ? Qt::AlignHCenter
                               : (cell.style & Cell::Number) != 0 ? Qt::AlignRight
                                                                  : Qt::AlignLeft);
}

/// Cuts a piece off the left of the box.
QRect take(QRect& box, int width, int gap) {
    const QRect piece(box.topLeft(), QSize(width, box.height()));
    box.setLeft(box.left() + width + gap);
    return piece;
}

} // namespace

QList<Cell> tallyHeaders() {
    return {{"Pass rate", Cell::Number, "Of the traces that passed or failed"},
            {"Passed", Cell::Number},
            {"N/A", Cell::Number, "Not applicable"},
            {"Pending", Cell::Number},
            {"Unknown", Cell::Number},
            {"Failed", Cell::Number}};
}

QList<Cell> tallyCells(const core::Tally& tally) {
    QList<Cell> cells = {{qt(core::passRateText(tally)), Cell::Number}};
    for (const core::Outcome outcome : core::allOutcomes)
        cells.append({number(tally.of(outcome)),
                      Cell::Number | (tally.of(outcome) == 0 ? Cell::Muted : Cell::Plain)});
    return cells;
}

QVariant cellData(const Cell& cell, int role) {
    switch (role) {
    case cellRole:
        return QVariant::fromValue(cell);
    case Qt::DisplayRole:
    case Qt::EditRole:
        return cell.text;
    case Qt::AccessibleDescriptionRole:
        return cell.aside.isEmpty() ? cell.tip : cell.aside;
    case Qt::ToolTipRole:
        return plainTip(cell.tip);
    case Qt::TextAlignmentRole:
        return alignmentOf(cell).toInt();
    default:
        return {};
    }
}

void GridModel::show(QList<Cell> headers, std::size_t rowCount, CellAt cellAt) {
    beginResetModel();
    headers_ = std::move(headers);
    rowCount_ = static_cast<int>(rowCount);
    cellAt_ = std::move(cellAt);
    endResetModel();
}

void GridModel::show(QList<Cell> headers, QList<QList<Cell>> rows) {
    const qsizetype count = rows.size();
    show(std::move(headers), count,
         [all = std::move(rows)](int row, int column) { return all[row].value(column); });
}

void GridModel::refresh(QList<Cell> headers) {
    headers_ = std::move(headers);
    if (columnCount() > 0)
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    if (rowCount() > 0 && columnCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int GridModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : rowCount_;
}

int GridModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(headers_.size());
}

QVariant GridModel::data(const QModelIndex& index, int role) const {
    return index.isValid() ? cellData(cellAt_(index.row(), index.column()), role) : QVariant();
}

QVariant GridModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= headers_.size())
        return {};
    if (role == Qt::FontRole && (headers_[section].style & Cell::Bold) != 0) {
        QFont bold;
        bold.setBold(true);
        return bold;
    }
    // The spaces line a header up with the padded cells below it.
    return role == Qt::DisplayRole ? ' ' + inOneLine(headers_[section].text) + ' '
                                   : cellData(headers_[section], role);
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    const auto cell = index.data(cellRole).value<Cell>();
    painter->save();
    paintCellBackground(*painter, option.rect, *option.widget,
                        option.state.testFlag(QStyle::State_Selected), cell.tint);
    painter->setOpacity(isStale(*option.widget) ? staleOpacity : 1);
    paintCell(*painter, option, index);
    painter->restore();
}

void CellDelegate::paintCell(QPainter& painter, const QStyleOptionViewItem& option,
                             const QModelIndex& index) const {
    const auto cell = index.data(cellRole).value<Cell>();
    painter.setFont(fontOf(cell, option.font));
    painter.setPen((cell.style & Cell::Muted) != 0 ? mutedColour(option.palette)
                                                   : option.palette.color(QPalette::Text));
    paintContent(painter, option, index, cell);
}

void CellDelegate::paintContent(QPainter& painter, const QStyleOptionViewItem& option,
                                const QModelIndex& /*index*/, const Cell& cell) const {
    const int line = option.fontMetrics.height();
    QRect box = option.rect.adjusted(padding, 0, -padding, 0);
    if (cell.mark && (cell.style & Cell::MarkOnly) != 0)
        return paintMark(painter, option.rect, *cell.mark, option.palette);
    if (cell.mark)
        paintMark(painter, take(box, line - 2, 3), *cell.mark, option.palette);
    if (!cell.icon.isEmpty()) {
        const QRect place = take(box, line, padding);
        icon(cell.icon).paint(&painter,
                              {place.left(), place.center().y() - line / 2 + 1, line, line});
    }
    if (!cell.lead.isEmpty()) {
        painter.save();
        painter.setFont(option.font);
        painter.setPen(mutedColour(option.palette));
        painter.drawText(take(box, option.fontMetrics.horizontalAdvance(cell.lead), padding + 2),
                         Qt::AlignVCenter, cell.lead);
        painter.restore();
    }
    if (cell.share) {
        const int width = box.width() - option.fontMetrics.horizontalAdvance("99.9%") - padding;
        const QRect place = take(box, std::max(width, 0), 0);
        paintTallyBar(painter, QRect(place.left(), place.center().y() - 2, place.width(), 6),
                      *cell.share, option.palette);
    }
    const QString text = painter.fontMetrics().elidedText(
        inOneLine(cell.text), (cell.style & Cell::KeepsEnd) != 0 ? Qt::ElideMiddle : Qt::ElideRight,
        box.width());
    QRect used;
    painter.drawText(box, alignmentOf(cell).toInt() | Qt::TextSingleLine, text, &used);
    if (cell.aside.isEmpty())
        return;
    box.setLeft(used.right() + padding + 2);
    painter.setFont(option.font);
    painter.setPen(mutedColour(option.palette));
    painter.drawText(
        box, Qt::AlignVCenter | Qt::TextSingleLine,
        option.fontMetrics.elidedText(inOneLine(cell.aside), Qt::ElideRight, box.width()));
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const auto cell = index.data(cellRole).value<Cell>();
    const QFontMetrics& usual = option.fontMetrics;
    int width =
        2 * padding + 2 + (cell.mark || !cell.icon.isEmpty() ? usual.height() + padding : 0);
    if ((cell.style & Cell::MarkOnly) == 0)
        width += QFontMetrics(fontOf(cell, option.font)).horizontalAdvance(inOneLine(cell.text));
    if (!cell.aside.isEmpty())
        width += padding + 2 + usual.horizontalAdvance(inOneLine(cell.aside));
    return {width, rowHeightFor(usual)};
}

bool CellDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view,
                             const QStyleOptionViewItem& option, const QModelIndex& index) {
    const auto cell = index.data(cellRole).value<Cell>();
    if (!cell.tip.isEmpty() || sizeHint(option, index).width() <= option.rect.width())
        return QStyledItemDelegate::helpEvent(event, view, option, index);
    QToolTip::showText(event->globalPos(),
                       plainTip(cell.aside.isEmpty() ? cell.text : cell.text + '\n' + cell.aside),
                       view->viewport(), option.rect);
    return true;
}

int rowHeightFor(const QFontMetrics& metrics) {
    return metrics.height() * 3 / 2 + 1;
}

void paintCellBackground(QPainter& painter, const QRect& rect, const QWidget& view, bool isSelected,
                         std::optional<Truth> tint) {
    const QPalette& palette = view.palette();
    const QColor text = palette.color(QPalette::Text);
    const QColor base =
        tint && !isStale(view) ? truthTint(*tint, palette) : palette.color(QPalette::Base);
    painter.fillRect(rect, isSelected ? mixed(base, text, 0.09) : base);
    if (!isSelected)
        return;
    const QColor edge = mixed(base, text, view.hasFocus() ? 0.85 : 0.35);
    painter.fillRect(rect.adjusted(0, 0, 0, 1 - rect.height()), edge);
    painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), edge);
}

void setStale(QAbstractItemView& view, bool isStale) {
    view.setProperty(staleProperty, isStale);
    view.viewport()->update();
}

bool isStale(const QWidget& view) {
    return view.property(staleProperty).toBool();
}

} // namespace dltl::ui
