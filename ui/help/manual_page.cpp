#include "help/manual_page.h"

#include "widgets/theme.h"

#include <QEvent>
#include <QFile>
#include <QFontDatabase>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

namespace dltl::ui {
namespace {

constexpr QLatin1String manualFolder("qrc:/dltl/docs/");

/// As GitHub makes it, since the same links must work there.
QString anchorOf(const QString& heading) {
    return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-');
}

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
        anchor.setAnchorNames({anchorOf(block.text())});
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

} // namespace

ManualPage::ManualPage() {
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

void ManualPage::go(const QString& link) {
    setSource(QUrl(manualFolder + link), QTextDocument::MarkdownResource);
}

/// A link that leaves the manual, to the web or the source code, becomes plain text.
QVariant ManualPage::loadResource(int /*type*/, const QUrl& name) {
    QFile file(":/dltl/docs/" + name.fileName());
    if (!file.open(QIODevice::ReadOnly))
        return {};
    static const QRegularExpression leaving(R"(\[([^\]]*)\]\((\.\./|https:)[^)]*\))");
    // GitHub needs a bar in a table's code escaped, and Qt would show the backslash.
    return QString::fromUtf8(file.readAll()).replace(leaving, "\\1").replace("\\|", "|");
}

void ManualPage::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        styleDocument(*document(), palette(), font());
}

} // namespace dltl::ui
