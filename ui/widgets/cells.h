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
};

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

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QList<Cell> headers_;
    int rowCount_ = 0;
    CellAt cellAt_;
};

/// Shows the selection by shade and outline, so that the colours of truth stay readable in it.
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
void setStale(QAbstractItemView& view, bool isStale);
bool isStale(const QWidget& view);

} // namespace dltl::ui

Q_DECLARE_METATYPE(dltl::ui::Cell)
