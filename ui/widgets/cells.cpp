#include "widgets/cells.h"

#include "report/log_profile.h"
#include "widgets/text.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <numeric>

namespace dltl::ui {
namespace {

constexpr int padding = 6;
constexpr const char* staleProperty = "isStale";

QFont fontOf(const Cell& cell, const QFont& usual) {
    const QFont font = boldFont(cell.is(Cell::Code) ? codeFont(usual) : usual, cell.is(Cell::Bold));
    return cell.is(Cell::Small) ? scaledFont(font, 0.88) : font;
}

Qt::Alignment alignmentOf(const Cell& cell) {
    return Qt::AlignVCenter | (cell.is(Cell::MarkOnly) ? Qt::AlignHCenter
                               : cell.is(Cell::Number) ? Qt::AlignRight
                                                       : Qt::AlignLeft);
}

QRect cutOffLeft(QRect& box, int width, int gap) {
    const QRect piece(box.topLeft(), QSize(width, box.height()));
    box.setLeft(box.left() + width + gap);
    return piece;
}

} // namespace

Cell cellFrom(const core::TextCell& cell) {
    const auto& [text, style, tip, icon, lead, aside, mark, tint, share, bar, value] = cell;
    return {qt(text), style, qt(tip), qt(icon), qt(lead), qt(aside), mark, tint, share, bar, value};
}

Cell cellIn(const QModelIndex& index) {
    return index.data(cellRole).value<Cell>();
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

    std::vector<Cell> keys;
    for (int row = 0; sortColumn_ >= 0 && sortColumn_ < headers_.size() && row < rowCount_; ++row)
        keys.push_back(cellAt_(row, sortColumn_));
    order_.resize(keys.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, [&](int one, int other) {
        const Cell& a = keys[sortOrder_ == Qt::AscendingOrder ? one : other];
        const Cell& b = keys[sortOrder_ == Qt::AscendingOrder ? other : one];
        return a.value || b.value
                   ? a.value < b.value
                   : core::sortsNaturallyBefore(a.text.toStdString(), b.text.toStdString());
    });
    endResetModel();
}

void GridModel::sort(int column, Qt::SortOrder order) {
    sortColumn_ = column;
    sortOrder_ = order;
    show(headers_, rowCount_, cellAt_);
}

void GridModel::show(QList<Cell> headers, QList<QList<Cell>> rows) {
    const qsizetype count = rows.size();
    show(std::move(headers), count,
         [all = std::move(rows)](int row, int column) { return all[row].value(column); });
}

void GridModel::showTable(const core::CellTable& table, std::shared_ptr<const void> owner) {
    QList<Cell> headers;
    std::ranges::transform(table.headers, std::back_inserter(headers), cellFrom);
    show(std::move(headers), table.rowCount,
         [cellAt = table.cellAt, kept = std::move(owner)](int row, int column) {
             return cellFrom(cellAt(row, column));
         });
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
    return index.isValid() ? cellData(cellAt_(sourceRow(index.row()), index.column()), role)
                           : QVariant();
}

QVariant GridModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= headers_.size())
        return {};
    return cellData(headers_[section], role);
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    const Cell cell = cellIn(index);
    painter->save();
    paintCellBackground(*painter, option.rect, *option.widget,
                        option.state.testFlag(QStyle::State_Selected),
                        cell.bar ? std::nullopt : cell.tint);
    painter->setOpacity(isStale(*option.widget) ? staleOpacity : 1);
    paintCell(*painter, option, index);
    painter->restore();
}

void CellDelegate::paintCell(QPainter& painter, const QStyleOptionViewItem& option,
                             const QModelIndex& index) const {
    const Cell cell = cellIn(index);
    QFont font = fontOf(cell, option.font);
    font.setUnderline(cell.is(Cell::Link) && option.state.testFlag(QStyle::State_HasFocus));
    painter.setFont(font);
    painter.setPen(cell.is(Cell::Link)    ? accentColour(option.palette)
                   : cell.is(Cell::Muted) ? mutedColour(option.palette)
                                          : option.palette.color(QPalette::Text));
    paintContent(painter, option, index, cell);
}

void CellDelegate::paintContent(QPainter& painter, const QStyleOptionViewItem& option,
                                const QModelIndex& /*index*/, const Cell& cell) const {
    const int line = option.fontMetrics.height();
    QRect box = option.rect.adjusted(padding, 0, -padding, 0);
    if (cell.mark && cell.is(Cell::MarkOnly))
        return paintMark(painter, option.rect, *cell.mark, option.palette);
    if (cell.mark)
        paintMark(painter, cutOffLeft(box, line - 2, 3), *cell.mark, option.palette);
    if (!cell.icon.isEmpty()) {
        const QRect place = cutOffLeft(box, line, padding);
        icon(cell.icon).paint(&painter,
                              {place.left(), place.center().y() - line / 2 + 1, line, line});
    }
    if (!cell.lead.isEmpty()) {
        painter.save();
        painter.setFont(option.font);
        painter.setPen(mutedColour(option.palette));
        painter.drawText(
            cutOffLeft(box, option.fontMetrics.horizontalAdvance(cell.lead), padding + 2),
            Qt::AlignVCenter, cell.lead);
        painter.restore();
    }
    if (cell.share || cell.bar) {
        const int textWidth = cell.text.isEmpty()
                                  ? 0
                                  : std::max(option.fontMetrics.horizontalAdvance("99.9%"),
                                             painter.fontMetrics().horizontalAdvance(cell.text)) +
                                        padding;
        const QRect place = cutOffLeft(box, std::max(box.width() - textWidth, 0), 0);
        QRectF bar =
            QRect(place.left(), place.center().y() - line / 4 + 1, place.width(), line / 2);
        if (cell.share)
            paintTallyBar(painter, bar, *cell.share, option.palette);
        if (cell.bar > 0) {
            bar.setWidth(std::min(bar.width(), std::max(2.0, std::round(bar.width() * *cell.bar))));
            painter.fillRect(bar, cell.tint ? truthColour(*cell.tint, option.palette)
                                            : neutralColour(option.palette));
        }
    }
    if (cell.is(Cell::Wraps))
        return painter.drawText(
            box, Qt::AlignVCenter,
            inTwoLines(inOneLine(cell.text), painter.font(), box.width() + 1, Qt::ElideRight)
                .join('\n'));
    const QString text = painter.fontMetrics().elidedText(
        inOneLine(cell.text), cell.is(Cell::KeepsEnd) ? Qt::ElideMiddle : Qt::ElideRight,
        box.width());
    QRect used;
    painter.drawText(box, alignmentOf(cell).toInt() | Qt::TextSingleLine, text, &used);
    if (cell.aside.isEmpty())
        return;
    box.setLeft(used.right() + padding + 2);
    painter.setFont(option.font);
    paintLine(painter, box, Qt::AlignVCenter, inOneLine(cell.aside), mutedColour(option.palette));
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Cell cell = cellIn(index);
    const QFontMetrics& usual = option.fontMetrics;
    int width =
        2 * padding + 2 + (cell.mark || !cell.icon.isEmpty() ? usual.height() + padding : 0);
    if (!cell.is(Cell::MarkOnly))
        width += QFontMetrics(fontOf(cell, option.font)).horizontalAdvance(inOneLine(cell.text));
    if (cell.share || cell.bar)
        width += 5 * usual.height();
    if (!cell.aside.isEmpty())
        width += padding + 2 + usual.horizontalAdvance(inOneLine(cell.aside));
    return {width, rowHeightFor(usual)};
}

bool CellDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view,
                             const QStyleOptionViewItem& option, const QModelIndex& index) {
    const Cell cell = cellIn(index);
    if (!cell.tip.isEmpty() || sizeHint(option, index).width() <= option.rect.width())
        return QStyledItemDelegate::helpEvent(event, view, option, index);
    QToolTip::showText(event->globalPos(),
                       plainTip(cell.aside.isEmpty() ? cell.text : cell.text + '\n' + cell.aside),
                       view->viewport(), option.rect);
    return true;
}

int rowHeightFor(const QFontMetrics& metrics) {
    return metrics.height() * 5 / 3;
}

void paintCellBackground(QPainter& painter, const QRect& rect, const QWidget& view, bool isSelected,
                         std::optional<Truth> tint) {
    const QPalette& palette = view.palette();
    const QColor base =
        tint && !isStale(view) ? truthTint(*tint, palette) : palette.color(QPalette::Base);
    painter.fillRect(rect, isSelected ? mixed(base, accentColour(palette), 0.13) : base);
    if (!isSelected)
        return painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0),
                                mixed(base, lineColour(palette), 0.5));
    const QColor edge = mixed(base, accentColour(palette), view.hasFocus() ? 0.9 : 0.3);
    painter.fillRect(rect.adjusted(0, 0, 0, 1 - rect.height()), edge);
    painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), edge);
}

void setStale(QWidget& view, bool isStale) {
    view.setProperty(staleProperty, isStale);
    const auto* area = qobject_cast<QAbstractScrollArea*>(&view);
    (area != nullptr ? area->viewport() : &view)->update();
}

bool isStale(const QWidget& view) {
    return view.property(staleProperty).toBool();
}

} // namespace dltl::ui
