#include "widgets/views.h"

#include "base/csv_cell.h"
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
#include <QPushButton>
#include <QScrollBar>

namespace dltl::ui {
namespace {

constexpr int mostCopiedRows = 1000;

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

EmptyState::EmptyState(QWidget& view) : sentence_(plainLabel()), button_(new QPushButton) {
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
    connect(button_, &QPushButton::clicked, this, [this] { std::function<void()>{run_}(); });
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

    const auto copy = [this](int first, int last) {
        if (first >= 0)
            QGuiApplication::clipboard()->setText(tableAsText(*grid_, first, last));
    };
    addAction("Copy Row", QKeySequence::Copy, this, [=, this] {
        copy(selectedRow(), selectedRow());
    })->setShortcutContext(Qt::WidgetShortcut);
    QAction* copyAll = addAction("Copy Table", QKeySequence("Ctrl+Shift+C"), this, [=, this] {
        copy(0, std::min(grid_->rowCount(), mostCopiedRows) - 1);
    });
    copyAll->setShortcutContext(Qt::WidgetShortcut);
    connect(grid_, &GridModel::modelReset, this, [this, copyAll] {
        copyAll->setText(grid_->rowCount() > mostCopiedRows
                             ? "Copy the First " + number(mostCopiedRows) + " Rows"
                             : "Copy Table");
    });
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void TableView::fitColumns(int mostCharacters) {
    constexpr int sampledRows = 30;
    constexpr int mostFitted = 80;
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    const int rows = grid_->rowCount();
    for (int column = 0; column < std::min(grid_->columnCount(), mostFitted); ++column) {
        const auto header = grid_->headerData(column, Qt::Horizontal, cellRole).value<Cell>();
        QFont headerFont = font();
        headerFont.setBold((header.style & Cell::Bold) != 0);
        int width = QFontMetrics(headerFont).horizontalAdvance(inOneLine(header.text)) + 18;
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
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && onActivated && currentIndex().isValid())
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

QString tableAsText(const QAbstractItemModel& model, int firstRow, int lastRow) {
    QString text;
    const auto addLine = [&](const auto& cellAt) {
        for (int column = 0; column < model.columnCount(); ++column)
            text += qt(core::spreadsheetCell(cellAt(column).toString().toStdString(), '\t')) +
                    (column + 1 < model.columnCount() ? '\t' : '\n');
    };
    addLine([&](int column) { return model.headerData(column, Qt::Horizontal, Qt::EditRole); });
    for (int row = firstRow; row <= lastRow; ++row)
        addLine([&](int column) { return model.index(row, column).data(); });
    return text;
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

} // namespace dltl::ui
