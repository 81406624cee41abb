#include "help/manual_window.h"

#include "help/manual_page.h"
#include "widgets/controls.h"
#include "widgets/icons.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QScreen>
#include <QShortcut>
#include <QToolButton>

namespace dltl::ui {
namespace {

enum PageRole { PageFileRole = Qt::UserRole, PageTextRole };

/// What an analyst reads comes first, and the rest follows by name.
QStringList pageFiles() {
    QStringList files = {"tutorial.md", "cookbook.md",  "language.md",    "workbench.md",
                         "rules.md",    "analysis.md",  "process-map.md", "models.md",
                         "graphs.md",   "formats.md",   "console.md",     "propositions.md",
                         "limits.md",   "installing.md"};
    files += QDir(":/dltl/docs").entryList();
    files.removeDuplicates();
    return files;
}

} // namespace

ManualWindow::ManualWindow()
    : search_(searchField("manualSearch", "Search the manual")),
      contents_(named(new QListWidget, "manualContents", "Pages")),
      noMatch_(new EmptyState(*contents_->viewport())), page_(new ManualPage) {
    setObjectName("manual");
    setAttribute(Qt::WA_QuitOnClose, false);
    setWindowIcon(icon("workbench"));
    setWindowTitle("Manual – DLTL Workbench");
    const int line = fontMetrics().height();
    resize(QSize(62 * line, 46 * line).boundedTo(screen()->availableSize() * 0.9));

    contents_->setSpacing(line / 8);
    for (const QString& file : pageFiles()) {
        const QString text =
            page_->loadResource(QTextDocument::MarkdownResource, QUrl(file)).toString();
        auto* item = new QListWidgetItem(text.section('\n', 0, 0).mid(2), contents_);
        item->setData(PageFileRole, file);
        item->setData(PageTextRole, text.simplified());
    }
    auto* back = new QToolButton;
    back->setIcon(icon("left"));
    back->setText("Back");
    back->setToolTip("Back (Alt+Left)");
    back->setAutoRaise(true);
    back->setEnabled(false);
    auto* side = new QWidget;
    side->setFixedWidth(15 * line);
    stack(*side, {toolRow({back, search_}), contents_}, contents_);
    auto* both = new QHBoxLayout(this);
    both->setContentsMargins({});
    both->setSpacing(0);
    both->addWidget(side);
    both->addWidget(page_);

    connect(back, &QToolButton::clicked, page_, &QTextBrowser::backward);
    connect(page_, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    connect(page_, &QTextBrowser::sourceChanged, this, [this] {
        for (int row = 0; row < contents_->count(); ++row)
            if (contents_->item(row)->data(PageFileRole) == page_->page())
                contents_->setCurrentRow(row);
    });
    connect(contents_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr && item->data(PageFileRole) != page_->page()) {
            page_->go(item->data(PageFileRole).toString());
            page_->find(search_->text());
        }
    });
    connect(search_, &QLineEdit::textChanged, this, &ManualWindow::listMatchingPages);
    connect(search_, &QLineEdit::returnPressed, this, &ManualWindow::findNext);
    new QShortcut(QKeySequence::Find, this, [this] { search_->setFocus(); });
    new QShortcut(QKeySequence::Back, this, [this] { page_->backward(); });
    new QShortcut(QKeySequence::Cancel, this, [this] { close(); });
}

void ManualWindow::showPage(const QString& link) {
    search_->clear();
    show();
    page_->go(link);
    page_->setFocus();
    raise();
    activateWindow();
}

void ManualWindow::listMatchingPages() {
    for (int row = 0; row < contents_->count(); ++row) {
        QListWidgetItem& item = *contents_->item(row);
        item.setHidden(
            !item.data(PageTextRole).toString().contains(search_->text(), Qt::CaseInsensitive));
    }
    if (contents_->currentItem()->isHidden())
        goToNextPage();
    noMatch_->say(contents_->currentItem()->isHidden() ? "No page has that text." : "");
    page_->moveCursor(QTextCursor::Start);
    page_->find(search_->text());
}

void ManualWindow::goToNextPage() {
    for (int step = 1; step < contents_->count(); ++step)
        if (const int row = (contents_->currentRow() + step) % contents_->count();
            !contents_->item(row)->isHidden())
            return contents_->setCurrentRow(row);
}

void ManualWindow::findNext() {
    if (search_->text().isEmpty() || page_->find(search_->text()))
        return;
    goToNextPage();
    page_->moveCursor(QTextCursor::Start);
    page_->find(search_->text());
}

} // namespace dltl::ui
