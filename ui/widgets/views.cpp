#include "widgets/views.h"

#include "base/csv_cell.h"
#include "base/text.h"
#include "widgets/cards.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>

namespace dltl::ui {
namespace {

constexpr int mostCopiedRows = 1000;

Cell headingOf(const QAbstractItemModel& model, int column) {
    return model.headerData(column, Qt::Horizontal, cellRole).value<Cell>();
}

/// Paints a row's first cell above its second.
class StackedDelegate : public CellDelegate {
public:
    using CellDelegate::CellDelegate;

protected:
    void paintCell(QPainter& painter, const QStyleOptionViewItem& option,
                   const QModelIndex& index) const override {
        QStyleOptionViewItem half = option;
        half.rect = option.rect.adjusted(0, 2, 0, -option.rect.height() / 2);
        CellDelegate::paintCell(painter, half, index.siblingAtColumn(0));
        half.rect.translate(0, half.rect.height());
        CellDelegate::paintCell(painter, half, index.siblingAtColumn(1));
    }
};

/// Shows all of a cell's text, after any icon.
class WrappingDelegate : public CellDelegate {
public:
    explicit WrappingDelegate(QTableView& table) : CellDelegate(&table), table_(table) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Cell cell = cellIn(index);
        const QRect room =
            textBox({0, 0, table_.columnWidth(index.column()), 0}, cell, option.fontMetrics);
        return {
            0,
            option.fontMetrics.boundingRect(room, Qt::TextWordWrap, inOneLine(cell.text)).height() +
                rowHeightFor(option.fontMetrics) - option.fontMetrics.height()};
    }

protected:
    void paintContent(QPainter& painter, const QStyleOptionViewItem& option,
                      const QModelIndex& index, const Cell& cell) const override {
        CellDelegate::paintContent(painter, option, index, {.icon = cell.icon});
        painter.drawText(textBox(option.rect, cell, option.fontMetrics),
                         Qt::AlignVCenter | Qt::TextWordWrap, inOneLine(cell.text));
    }

private:
    static QRect textBox(const QRect& all, const Cell& cell, const QFontMetrics& metrics) {
        return all.adjusted(cell.icon.isEmpty() ? 6 : metrics.height() + 12, 0, -4, 0);
    }

    const QTableView& table_;
};

/// Muted words over a line, whatever the style of the system.
class FlatHeader : public QHeaderView {
public:
    FlatHeader() : QHeaderView(Qt::Horizontal) {}

protected:
    void paintEvent(QPaintEvent* event) override {
        QHeaderView::paintEvent(event);
        QPainter(viewport())
            .fillRect(viewport()->rect().adjusted(length() - offset(), 0, 0, 0), palette().base());
    }

    void paintSection(QPainter* painter, const QRect& rect, int section) const override {
        const Cell cell = headingOf(*model(), section);
        const bool isSorted = isSortIndicatorShown() && sortIndicatorSection() == section;
        const QString arrow = !isSorted                                    ? ""
                              : sortIndicatorOrder() == Qt::AscendingOrder ? " ▴"
                                                                           : " ▾";
        const QRect box = rect.adjusted(6, 0, -6, 0);
        const QFont look = boldFont(font(), cell.is(Cell::Bold));
        painter->fillRect(rect, palette().base());
        painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), lineColour(palette()));
        painter->setFont(look);
        painter->setPen(look.bold() ? palette().color(QPalette::Text) : mutedColour(palette()));
        const QFontMetrics metrics(look);
        if (cell.is(Cell::Wraps))
            return painter->drawText(
                box, Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap,
                metrics.elidedText(inOneLine(cell.text), Qt::ElideRight, box.width() * 9 / 4));
        painter->drawText(box, cellData(cell, Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                          metrics.elidedText(inOneLine(cell.text), Qt::ElideRight,
                                             box.width() + 2 - metrics.horizontalAdvance(arrow)) +
                              arrow);
    }

    QSize sizeHint() const override {
        const bool wraps = count() > 0 && headingOf(*model(), count() - 1).is(Cell::Wraps);
        return {0, count() == 0 ? 0
                   : wraps      ? 3 * fontMetrics().height() + 4
                                : rowHeightFor(fontMetrics())};
    }
};

void setUp(QAbstractItemView& view, const QString& name) {
    named(&view, name);
    view.setItemDelegate(new CellDelegate(&view));
    view.setSelectionBehavior(QAbstractItemView::SelectRows);
    view.setSelectionMode(QAbstractItemView::SingleSelection);
    view.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view.setTabKeyNavigation(false);
    view.setFrameShape(QFrame::NoFrame);
}

} // namespace

EmptyState::EmptyState(QWidget& view)
    : sentence_(plainLabel()), button_(new Pill({}, Pill::Look::Primary)) {
    setObjectName("emptyState");
    sentence_->setAlignment(Qt::AlignCenter);
    sentence_->setWordWrap(true);
    auto* column = new QVBoxLayout(this);
    column->addStretch();
    column->addWidget(sentence_);
    column->addWidget(button_, 0, Qt::AlignHCenter);
    column->addStretch();
    (new QVBoxLayout(&view))->addWidget(this);
    view.layout()->setSizeConstraint(QLayout::SetNoConstraint);
    // The action may well replace itself.
    connect(button_, &Pill::clicked, this, [this] { std::function<void()>{run_}(); });
    hide();
}

void EmptyState::say(const QString& sentence, const QString& button, std::function<void()> run) {
    sentence_->setText(sentence);
    button_->setText(button);
    button_->setVisible(!button.isEmpty());
    run_ = std::move(run);
    setVisible(!sentence.isEmpty());
}

TableView::TableView(const QString& name)
    : grid_(new GridModel(this)), emptyState_(new EmptyState(*viewport())) {
    setUp(*this, name);
    setHorizontalHeader(new FlatHeader);
    QTableView::setModel(grid_);
    setShowGrid(false);
    setWordWrap(false);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(rowHeightFor(fontMetrics()));
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    horizontalHeader()->setMinimumSectionSize(fontMetrics().height());
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        if (onActivated)
            onActivated(index);
    });

    const auto copy = [this](const QItemSelection& rows) {
        std::string text = tableLine(*grid_, -1, '\t');
        int count = 0;
        for (const QItemSelectionRange& range : rows)
            for (int row = range.top(); row <= range.bottom() && ++count <= mostCopiedRows; ++row)
                text += tableLine(*grid_, row, '\t');
        if (count > mostCopiedRows)
            text += core::concat("Only the first ", core::grouped(mostCopiedRows),
                                 " rows were copied. Export the table for all.\n");
        if (count > 0)
            QGuiApplication::clipboard()->setText(qt(text));
    };
    addAction("Copy", QKeySequence::Copy, this, [=, this] {
        copy(selectionModel()->selection());
    })->setShortcutContext(Qt::WidgetShortcut);
    addAction("Copy the Table", QKeySequence("Ctrl+Shift+C"), this, [=, this] {
        copy({grid_->index(0, 0), grid_->index(grid_->rowCount() - 1, 0)});
    })->setShortcutContext(Qt::WidgetShortcut);
}

void TableView::contextMenuEvent(QContextMenuEvent* event) {
    showExportMenu(*this, event->globalPos());
}

void TableView::hideColumns(const std::vector<int>& hidden) {
    for (int column = 0; column < grid_->columnCount(); ++column)
        setColumnHidden(column, std::ranges::count(hidden, column) > 0);
}

void TableView::fitAround(int column, int mostCharacters) {
    fitColumns(mostCharacters);
    horizontalHeader()->setStretchLastSection(false);
    for (int each = 0; each < grid_->columnCount(); ++each)
        horizontalHeader()->setSectionResizeMode(each, each == column ? QHeaderView::Stretch
                                                                      : QHeaderView::Interactive);
}

void TableView::wrapColumn(int column) {
    setItemDelegateForColumn(column, new WrappingDelegate(*this));
    setWordWrap(true);
    setVerticalScrollMode(ScrollPerPixel);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this,
            &TableView::resizeRowsToContents, Qt::QueuedConnection);
    connect(grid_, &GridModel::modelReset, this, &TableView::resizeRowsToContents,
            Qt::QueuedConnection);
}

void TableView::sortWith(const std::function<void(int)>& sort) {
    QHeaderView* header = horizontalHeader();
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    // A click on the header would otherwise select a cell in each row.
    header->disconnect(SIGNAL(sectionPressed(int)), this);
    header->disconnect(SIGNAL(sectionEntered(int)), this);
    connect(header, &QHeaderView::sectionClicked, this, sort);
    addAction("Sort by This Column", QKeySequence("Ctrl+Shift+O"), this, [=, this] {
        const int column = std::max(currentIndex().column(), 0);
        header->setSortIndicator(column, header->sortIndicatorSection() == column &&
                                                 header->sortIndicatorOrder() == Qt::AscendingOrder
                                             ? Qt::DescendingOrder
                                             : Qt::AscendingOrder);
        sort(column);
    })->setShortcutContext(Qt::WidgetShortcut);
}

void TableView::makeSortable() {
    sortWith([this](int column) { grid_->sort(column, horizontalHeader()->sortIndicatorOrder()); });
}

void TableView::leadTo(const std::function<void(int, int)>& go) {
    onActivated = [=, this](const QModelIndex& index) {
        if (isVisible() && !isStale(*this))
            go(grid_->sourceRow(index.row()), index.column());
    };
    disconnect(this, &QTableView::doubleClicked, this, nullptr);
    connect(this, &QTableView::clicked, this, onActivated);
    viewport()->setCursor(Qt::PointingHandCursor);
}

void TableView::fitColumns(int mostCharacters) {
    constexpr int sampledRows = 30;
    constexpr int mostFitted = 80;
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    const int rows = grid_->rowCount();
    for (int column = 0; column < std::min(grid_->columnCount(), mostFitted); ++column) {
        const Cell header = headingOf(*grid_, column);
        const QString arrow = horizontalHeader()->isSortIndicatorShown() ? " ▾" : "";
        const QFontMetrics metrics(boldFont(font(), header.is(Cell::Bold)));
        int width = metrics.horizontalAdvance(inOneLine(header.text) + arrow) + 14;
        const int samples = std::min(rows, sampledRows);
        for (int i = 0; i < samples; ++i) {
            const auto row = static_cast<int>(qint64{i} * (rows - 1) / std::max(samples - 1, 1));
            width = std::max(width,
                             itemDelegate()->sizeHint(option, grid_->index(row, column)).width());
        }
        setColumnWidth(column, std::min(width, mostCharacters * fontMetrics().averageCharWidth()));
    }
}

void TableView::stackColumns() {
    horizontalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 6);
    setItemDelegate(new StackedDelegate(this));
    connect(grid_, &GridModel::modelReset, this, [this] { hideColumn(0); });
}

void TableView::showRow(int row) {
    if (row < 0 || row >= grid_->rowCount())
        return selectionModel()->clear();
    const int sideways = horizontalScrollBar()->value();
    const QModelIndex index = grid_->index(row, std::max(currentIndex().column(), 0));
    executeDelayedItemsLayout();
    const int top = rowViewportPosition(row);
    if (top < 0 || top + rowHeight(row) > viewport()->height())
        scrollTo(index, PositionAtCenter);
    if (row != selectedRow())
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect |
                                                     QItemSelectionModel::Rows);
    horizontalScrollBar()->setValue(sideways);
}

int TableView::selectedRow() const {
    const QItemSelection selection = selectionModel()->selection();
    return selection.isEmpty() ? -1 : selection.first().top();
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if (isEnter(*event) && onActivated && currentIndex().isValid())
        return onActivated(currentIndex());
    if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)
        return showRow(event->key() == Qt::Key_Home ? 0 : grid_->rowCount() - 1);
    // Qt would search every row for the letter, and hold the window meanwhile.
    if (!event->text().isEmpty() && grid_->rowCount() > mostCopiedRows)
        return event->ignore();
    QTableView::keyPressEvent(event);
}

TreeView::TreeView(const QString& name) : emptyState_(new EmptyState(*viewport())) {
    setUp(*this, name);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(fontMetrics().height() - 2);
}

void TreeView::drawBranches(QPainter* painter, const QRect& rect, const QModelIndex& index) const {
    paintCellBackground(*painter, rect, *this, selectionModel()->isSelected(index));
    if (!model()->hasChildren(index) || !itemsExpandable())
        return;
    QStyleOption arrow;
    arrow.initFrom(this);
    arrow.rect = rect.adjusted(rect.width() - indentation(), 0, 0, 0);
    arrow.state |=
        QStyle::State_Children | (isExpanded(index) ? QStyle::State_Open : QStyle::State_None);
    style()->drawPrimitive(QStyle::PE_IndicatorBranch, &arrow, painter, this);
}

std::string tableLine(const QAbstractItemModel& model, int row, char separator) {
    std::string line;
    for (int column = 0; column < model.columnCount(); ++column) {
        const QVariant cell = row < 0 ? model.headerData(column, Qt::Horizontal, Qt::EditRole)
                                      : model.index(row, column).data();
        line += core::spreadsheetCell(cell.toString().toStdString(), separator) +
                (column + 1 < model.columnCount() ? separator : '\n');
    }
    return line;
}

void showExportMenu(QWidget& widget, QPoint onScreen) {
    widget.setFocus();
    QMenu* menu = transientMenu(widget);
    menu->addActions(widget.actions());
    menu->addActions(widget.window()->findChildren<QAction*>("export.focused"));
    menu->popup(onScreen);
}

MessageList::MessageList(const QString& name) : emptyState_(new EmptyState(*viewport())) {
    named(this, name);
    setFrameShape(QFrame::NoFrame);
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setSpacing(3);
    setIconSize(QSize(1, 1) * fontMetrics().height());
    setResizeMode(QListView::Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void MessageList::add(core::Severity severity, const QString& text) {
    constexpr qsizetype longest = 1000;
    addItem(new QListWidgetItem(icon(iconOf(severity)), text.left(longest)));
}

void MessageList::showReport(const core::ImportReport& report) {
    clear();
    for (const bool wantsWarnings : {true, false})
        for (const auto& [topic, count, message, summary] : report.findings)
            if ((message.severity != core::Severity::Note) == wantsWarnings)
                add(message.severity, withFieldNames(message));
}

} // namespace dltl::ui
