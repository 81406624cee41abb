// One model and one delegate for the window's tables: a panel only says what each cell holds.
#pragma once

#include "widgets/theme.h"

#include <QAbstractTableModel>
#include <QStyledItemDelegate>

#include <functional>
#include <optional>

namespace dltl::ui {

struct Cell {
    enum Style {
        Plain = 0,
        Number = 1,
        Code = 2,
        Muted = 4,
        Bold = 8,
        MarkOnly = 16,
        Small = 32,
        KeepsEnd = 64, ///< Is cut in the middle, since its end tells it from its neighbours.
        Link = 128,
        Wraps = 256, ///< Over two lines, or three in a heading.

    };

    QString text;
    int style = Plain;
    QString tip; ///< Plain text. Without one, the cell's own text is shown if it does not fit.
    QString icon;
    QString lead;  ///< A muted number before the text.
    QString aside; ///< Muted words after the text.
    std::optional<Truth> mark;
    std::optional<Truth> tint;
    std::optional<core::Tally> share; ///< Drawn as a bar.
    std::optional<double>
        bar; ///< From 0 to 1, in the colour of `tint` or else in none of an outcome's.
    std::optional<double> value; ///< What it sorts by, if not its text.
};

/// A dash for none. Unless `style` says otherwise, any other count is a link.
Cell countCell(std::size_t count, int style = Cell::Link);
/// The percentage, with a bar.
Cell shareCell(std::size_t part, std::size_t whole, std::optional<Truth> colour = {});

/// For a table with a rule in each row: its pass rate, and the count of each outcome.
QList<Cell> tallyHeaders();
QList<Cell> tallyCells(const core::Tally& tally);

inline constexpr int cellRole = Qt::UserRole;

/// What a model's `data` returns for this cell.
QVariant cellData(const Cell& cell, int role);

class GridModel : public QAbstractTableModel {
public:
    using CellAt = std::function<Cell(int row, int column)>;

    using QAbstractTableModel::QAbstractTableModel;

    /// `cellAt` is asked only for the cells in view, and must hold on to what it reads.
    void show(QList<Cell> headers, std::size_t rowCount, CellAt cellAt);
    void show(QList<Cell> headers, QList<QList<Cell>> rows);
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
