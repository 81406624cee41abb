// One model and one delegate for the window's tables: a panel only says what each cell holds.
#pragma once

#include "widgets/theme.h"

#include <QAbstractTableModel>
#include <QStyledItemDelegate>

#include <functional>
#include <optional>

namespace dltl::ui {

using Cell = core::StyledCell<QString>;

Cell cellFrom(const core::TextCell& cell);

inline Cell countCell(std::size_t count, int style = Cell::Link) {
    return cellFrom(core::cellOfCount(count, style));
}

inline constexpr int cellRole = Qt::UserRole;

Cell cellIn(const QModelIndex& index);

/// What a model's `data` returns for this cell.
QVariant cellData(const Cell& cell, int role);

class GridModel : public QAbstractTableModel {
public:
    using CellAt = std::function<Cell(int row, int column)>;

    using QAbstractTableModel::QAbstractTableModel;

    /// `cellAt` is asked only for the cells in view, and must hold on to what it reads.
    void show(QList<Cell> headers, std::size_t rowCount, CellAt cellAt);
    void show(QList<Cell> headers, QList<QList<Cell>> rows);
    /// It holds on to `owner`, which has what the table reads.
    void showTable(const core::CellTable& table, std::shared_ptr<const void> owner = nullptr);
    void clear() { show({}, {}); }
    /// For when `cellAt` has come to give other answers, for as many rows and columns.
    void refresh(QList<Cell> headers);

    /// The row as `show` was given it, however the table is sorted.
    int sourceRow(int row) const { return order_.empty() ? row : order_[row]; }
    /// It holds for later rows too, unless they are thousands. A column of -1 undoes it.
    void sort(int column, Qt::SortOrder order) override;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QList<Cell> headers_;
    int rowCount_ = 0;
    CellAt cellAt_;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
    std::vector<int> order_; ///< Empty while it is not sorted.
};

/// Shows the selection by a light tint and an outline, so that the colours of truth stay readable
/// in it.
class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

protected:
    virtual void paintCell(QPainter& painter, const QStyleOptionViewItem& option,
                           const QModelIndex& index) const;
    virtual void paintContent(QPainter& painter, const QStyleOptionViewItem& option,
                              const QModelIndex& index, const Cell& cell) const;
};

int rowHeightFor(const QFontMetrics& metrics);
void paintCellBackground(QPainter& painter, const QRect& rect, const QWidget& view, bool isSelected,
                         std::optional<Truth> tint = {});

/// Dims what the view shows, because it is the result of an older formula.
void setStale(QWidget& view, bool isStale);
bool isStale(const QWidget& view);

} // namespace dltl::ui

Q_DECLARE_METATYPE(dltl::ui::Cell)
