// The window's tables and trees, which look and behave alike.
#pragma once

#include "base/diagnostic.h"
#include "widgets/cells.h"

#include <QListWidget>
#include <QTableView>
#include <QTreeView>

class QLabel;
class QPushButton;

namespace dltl::ui {

/// A sentence and a button, in the middle of a view that has nothing to show.
class EmptyState : public QWidget {
public:
    explicit EmptyState(QWidget& view);

    /// An empty sentence hides it.
    void say(const QString& sentence, const QString& button = {}, std::function<void()> run = {});

private:
    QLabel* sentence_;
    QPushButton* button_;
    std::function<void()> run_;
};

/// Rows of one height, so that their number costs nothing.
class TableView : public QTableView {
public:
    explicit TableView(const QString& name);

    GridModel& grid() { return *grid_; }
    EmptyState& emptyState() { return *emptyState_; }

    /// Each column as wide as its first rows need, but no wider than so many characters.
    void fitColumns(int mostCharacters = 30);
    /// For a narrow panel: each row's two cells go one above the other, with no header.
    void stackColumns();

    /// Selects the row and brings it into view, without scrolling sideways.
    void showRow(int row);
    /// -1 if none is selected.
    int selectedRow() const;

    /// On a double click, or on Enter.
    std::function<void(const QModelIndex&)> onActivated;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    GridModel* grid_;
    EmptyState* emptyState_;
};

class TreeView : public QTreeView {
public:
    explicit TreeView(const QString& name);

    EmptyState& emptyState() { return *emptyState_; }

protected:
    void drawBranches(QPainter* painter, const QRect& rect,
                      const QModelIndex& index) const override;

private:
    EmptyState* emptyState_;
};

/// The header and the rows, split by tabs, and safe to paste into a spreadsheet.
QString tableAsText(const QAbstractItemModel& model, int firstRow, int lastRow);

/// Messages with an icon each, wrapped so that all of their words show.
class MessageList : public QListWidget {
public:
    explicit MessageList(const QString& name);

    EmptyState& emptyState() { return *emptyState_; }
    void add(core::Severity severity, const QString& text);

private:
    EmptyState* emptyState_;
};

} // namespace dltl::ui
