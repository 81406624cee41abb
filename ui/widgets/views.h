// The window's tables and trees, which look and behave alike.
#pragma once

#include "base/diagnostic.h"
#include "table/import_report.h"
#include "widgets/cells.h"

#include <QListWidget>
#include <QTableView>
#include <QTreeView>

class QLabel;

namespace dltl::ui {

class Pill;

/// A sentence and a button, in the middle of a view that has nothing to show.
class EmptyState : public QWidget {
public:
    explicit EmptyState(QWidget& view);

    /// An empty sentence hides it.
    void say(const QString& sentence, const QString& button = {}, std::function<void()> run = {});

private:
    QLabel* sentence_;
    Pill* button_;
    std::function<void()> run_;
};

/// Rows of one height, so that their number costs nothing.
class TableView : public QTableView {
public:
    explicit TableView(const QString& name);

    GridModel& grid() { return *grid_; }
    EmptyState& emptyState() { return *emptyState_; }

    /// Those that are not listed are shown.
    void hideColumns(const std::vector<int>& hidden);
    /// Each column as wide as its first rows need, but no wider than so many characters.
    void fitColumns(int mostCharacters = 30);
    /// The same, and that column takes the room that is left.
    void fitAround(int column, int mostCharacters = 30);
    /// For a few rows: each gets as high as the words in that column need.
    void wrapColumn(int column);
    /// By a click on a heading. Rows then go by `GridModel::sourceRow`.
    void makeSortable();
    /// For a table that is sorted elsewhere: a click on a heading calls this.
    void sortWith(const std::function<void(int column)>& sort);
    /// Its rows lead somewhere: one click or Enter calls this, with the source row.
    void leadTo(const std::function<void(int row, int column)>& go);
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
    void contextMenuEvent(QContextMenuEvent* event) override;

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

/// Safe to open in a spreadsheet, and with its line break. Row -1 is the header.
std::string tableLine(const QAbstractItemModel& model, int row, char separator);

/// Offers the window's command that exports the widget, which must have the focus by then.
void showExportMenu(QWidget& widget, QPoint onScreen);

/// Messages with an icon each, wrapped so that all of their words show.
class MessageList : public QListWidget {
public:
    explicit MessageList(const QString& name);

    EmptyState& emptyState() { return *emptyState_; }
    void add(core::Severity severity, const QString& text);
    /// In place of all others, the warnings first.
    void showReport(const core::ImportReport& report);

private:
    EmptyState* emptyState_;
};

} // namespace dltl::ui
