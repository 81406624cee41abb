// The manual in a window of its own, to keep beside the work: its pages, and a search of them all.
#include "panels.h"

#include "views/manual_pages.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/views.h"

#include <QEvent>
#include <QFile>
#include <QFontDatabase>
#include <QLineEdit>
#include <QListWidget>
#include <QScreen>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolButton>

namespace dltl::ui {
namespace {

enum PageRole { PageFileRole = Qt::UserRole, PageTextRole };

constexpr QLatin1String manualFolder("qrc:/dltl/docs/");

void styleBlock(const QTextBlock& block, const QPalette& palette, double line) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const auto isCode = [](const QTextBlock& other) {
        return other.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
    };
    if (format.headingLevel() > 0) {
        format.setTopMargin(block.blockNumber() == 0 ? 0 : 1.2 * line);
        format.setBottomMargin(0.4 * line);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({qt(core::anchorOfHeading(block.text().toStdString()))});
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(anchor);
    } else if (isCode(block)) {
        format.setBackground(
            mixed(palette.color(QPalette::Base), palette.color(QPalette::Text), 0.06));
        format.setNonBreakableLines(false);
        format.setTopMargin(0);
        format.setBottomMargin(isCode(block.next()) ? 0 : 0.8 * line);
    }
    cursor.setBlockFormat(format);
}

void styleTable(QTextTable& table, const QPalette& palette, double line) {
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellPadding(line / 4);
    format.setBottomMargin(line / 2);
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat ruled = cell.format().toTableCellFormat();
            ruled.setBottomBorder(1);
            ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            ruled.setBottomBorderBrush(lineColour(palette));
            cell.setFormat(ruled);
        }
    }
}

/// Qt's own look is cramped, and has fixed colours and sizes. It also gives headings no anchors.
void styleDocument(QTextDocument& document, const QPalette& palette, const QFont& font) {
    const double line = QFontMetricsF(font).height();
    document.setDocumentMargin(line);
    QTextCursor cursor(&document);
    cursor.beginEditBlock();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        styleBlock(block, palette, line);
        for (auto [start, length, format] : block.textFormats()) {
            if (format.fontFixedPitch() ||
                format.fontFamilies().toStringList().contains(
                    QFontDatabase::systemFont(QFontDatabase::FixedFont).family()))
                format.setFont(codeFont(font));
            if (format.hasProperty(QTextFormat::AnchorHref))
                format.setForeground(truthColour(Truth::True, palette));
            cursor.setPosition(block.position() + start);
            cursor.setPosition(block.position() + start + length, QTextCursor::KeepAnchor);
            cursor.setCharFormat(format);
        }
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleTable(*table, palette, line);
    cursor.endEditBlock();
}

/// Shows a page of the manual, which is compiled into the program.
class ManualPage : public QTextBrowser {
public:
    ManualPage() {
        setObjectName("manualPage");
        setOpenLinks(false);
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            go(link.path().isEmpty() ? page() + link.toString() : link.toString());
        });
        connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
            page_ = url.fileName(); // source() still gives the earlier one.
            styleDocument(*document(), palette(), font());
            if (url.hasFragment())
                scrollToAnchor(url.fragment());
        });
    }

    /// `link` is as between the pages: "console.md#macros".
    void go(const QString& link) {
        setSource(QUrl(manualFolder + link), QTextDocument::MarkdownResource);
    }

    /// The page's file name.
    const QString& page() const { return page_; }

    QVariant loadResource(int /*type*/, const QUrl& name) override {
        QFile file(":/dltl/docs/" + name.fileName());
        if (!file.open(QIODevice::ReadOnly))
            return {};
        return qt(core::withoutGitHubForms(file.readAll().toStdString()));
    }

protected:
    void changeEvent(QEvent* event) override {
        QTextBrowser::changeEvent(event);
        if (event->type() == QEvent::PaletteChange)
            styleDocument(*document(), palette(), font());
    }

private:
    QString page_;
};

class ManualWindow : public QWidget {
public:
    ManualWindow() {
        setObjectName("manual");
        setAttribute(Qt::WA_QuitOnClose, false);
        setWindowIcon(icon("workbench"));
        setWindowTitle("Manual – DLTL Workbench");
        const int line = fontMetrics().height();
        resize(QSize(62 * line, 46 * line).boundedTo(screen()->availableSize() * 0.9));

        contents_->setSpacing(line / 8);
        for (const std::string& name : core::manualPagesIn(":/dltl/docs")) {
            const QString file = qt(name);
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
        connect(contents_, &QListWidget::currentItemChanged, this,
                [this](const QListWidgetItem* item) {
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

    /// Comes to the front, at a page such as "language.md".
    void showPage(const QString& link) {
        search_->clear();
        show();
        page_->go(link);
        page_->setFocus();
        raise();
        activateWindow();
    }

private:
    void listMatchingPages() {
        for (int row = 0; row < contents_->count(); ++row) {
            QListWidgetItem& item = *contents_->item(row);
            item.setHidden(
                !item.data(PageTextRole).toString().contains(search_->text(), Qt::CaseInsensitive));
        }
        if (contents_->currentItem()->isHidden())
            goToNextPage();
        noMatch_->say(contents_->currentItem()->isHidden() ? "No page has that text." : "");
        findFirst();
    }

    void goToNextPage() {
        for (int step = 1; step < contents_->count(); ++step)
            if (const int row = (contents_->currentRow() + step) % contents_->count();
                !contents_->item(row)->isHidden())
                return contents_->setCurrentRow(row);
    }

    void findFirst() {
        page_->moveCursor(QTextCursor::Start);
        page_->find(search_->text());
    }

    void findNext() {
        if (search_->text().isEmpty() || page_->find(search_->text()))
            return;
        goToNextPage();
        findFirst();
    }

    QLineEdit* search_ = searchField("manualSearch", "Search the manual");
    QListWidget* contents_ = named(new QListWidget, "manualContents", "Pages");
    EmptyState* noMatch_ = new EmptyState(*contents_->viewport());
    ManualPage* page_ = new ManualPage;
};

} // namespace

void showManual(std::unique_ptr<QWidget>& window, const QString& link) {
    if (window == nullptr)
        window = std::make_unique<ManualWindow>();
    static_cast<ManualWindow&>(*window).showPage(link);
}

} // namespace dltl::ui
