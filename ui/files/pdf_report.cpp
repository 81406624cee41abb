#include "files/pdf_report.h"

#include "base/text.h"
#include "common/text.h"
#include "report/html_report.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgRenderer>
#include <QTextBlock>
#include <QTextCursor>

namespace dltl::ui {
namespace {

constexpr int pixelsPerInch = 96;
constexpr int footerHeight = 24;

QImage imageOf(const core::Picture& picture) {
    constexpr int sharpness = 3;
    QImage image(QSize(picture.width, picture.height) * sharpness, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    QSvgRenderer(QByteArray::fromStdString(picture.svg.bytes())).render(&painter);
    return image;
}

/// Qt has no style that keeps a heading with what follows it.
void keepHeadingsWithText(QTextDocument& document, const core::Job& job) {
    constexpr double roomBelow = 190; // For a chart.
    const double pageHeight = document.pageSize().height();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        job.throwIfCancelled();
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 1 &&
            std::fmod(document.documentLayout()->blockBoundingRect(block).top(), pageHeight) >
                pageHeight - roomBelow) {
            format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
            QTextCursor(block).setBlockFormat(format);
        }
    }
}

} // namespace

std::string pdfOf(const core::Report& report, const core::Job& job) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    writer.setTitle(qt(report.title()));
    writer.setCreator("DLTL Workbench " DLTL_VERSION);
    writer.setResolution(pixelsPerInch);
    writer.setPageLayout({QPageSize(QPageSize::A4),
                          QPageLayout::Portrait,
                          {16, 16, 16, 12},
                          QPageLayout::Millimeter});
    const double scale = writer.width() / static_cast<double>(core::reportWidth);
    const QSizeF page(core::reportWidth, std::floor(writer.height() / scale) - footerHeight);

    QTextDocument document;
    document.setUndoRedoEnabled(false);
    document.setUseDesignMetrics(true);
    document.setDocumentMargin(0);
    document.documentLayout()->setPaintDevice(&writer);
    std::vector<core::Picture> pictures;
    document.setHtml(qt(core::htmlOf(report, [&](const core::Picture& picture) {
        pictures.push_back(picture);
        return core::element("img", {{"src", core::concat("picture:", pictures.size() - 1)},
                                     {"width", core::concat(picture.width)},
                                     {"height", core::concat(picture.height)}});
    })));
    document.setResourceProvider(
        [&](const QUrl& name) { return QVariant(imageOf(pictures.at(name.path().toUInt()))); });
    document.setPageSize(page);
    keepHeadingsWithText(document, job);

    QPainter painter(&writer);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.scale(scale, scale);
    for (int i = 0; i < document.pageCount(); ++i) {
        job.throwIfCancelled();
        if (i > 0)
            writer.newPage();
        const QRectF shown(QPointF(0, i * page.height()), page);
        painter.save();
        painter.translate(0, -shown.top());
        painter.setClipRect(shown);
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = shown;
        context.palette.setColor(QPalette::Text, Qt::black); // Whatever the window's colours are.
        document.documentLayout()->draw(&painter, context);
        painter.restore();
        QFont small = painter.font();
        small.setPixelSize(10);
        painter.setFont(small);
        painter.setPen(Qt::darkGray);
        painter.drawText(QRectF(0, page.height(), page.width(), footerHeight),
                         Qt::AlignRight | Qt::AlignBottom,
                         QString("%1 of %2").arg(i + 1).arg(document.pageCount()));
    }
    painter.end();
    return file.data().toStdString();
}

} // namespace dltl::ui
