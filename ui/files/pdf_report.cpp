#include "files/pdf_report.h"

#include "base/text.h"
#include "views/page_cuts.h"
#include "widgets/text.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgRenderer>
#include <QTextBlock>
#include <QTextLayout>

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

/// What a page must not end in: a line, a short paragraph, or a heading with what follows it. A
/// rule's heading stays with all up to its result, which is the first picture.
std::vector<core::PageBand> unbrokenBands(const QTextDocument& document, double longest,
                                          const core::Job& job) {
    std::vector<core::PageBand> bands;
    double headingTop = 0;
    bool followsHeading = false;
    bool awaitsPicture = false;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        job.throwIfCancelled();
        const QRectF box = document.documentLayout()->blockBoundingRect(block);

        if (box.height() <= longest)
            bands.emplace_back(box.top(), box.bottom());
        else
            for (int i = 0; i < block.layout()->lineCount(); ++i)
                bands.emplace_back(box.top() + block.layout()->lineAt(i).y(),
                                   box.top() + block.layout()->lineAt(i).rect().bottom());
        if (const int level = block.blockFormat().headingLevel(); level > 0) {
            headingTop = box.top();
            followsHeading = true;
            awaitsPicture = level == 2;
        } else if (followsHeading && block.length() > 1) {
            constexpr double twoRows = 70;
            bands.emplace_back(headingTop, std::min(box.bottom(), headingTop + 3.5 * longest));
            followsHeading = awaitsPicture
                                 ? !block.text().contains(QChar::ObjectReplacementCharacter)
                                 : box.bottom() - headingTop <= twoRows;
        }
    }
    return bands;
}

} // namespace

ReportPages::ReportPages(const core::Report& report, QPaintDevice& device, double pageHeight,
                         const core::Job& job)
    : pageHeight_(pageHeight) {
    document_.setUndoRedoEnabled(false);
    document_.setUseDesignMetrics(true);
    document_.setDocumentMargin(0);
    document_.documentLayout()->setPaintDevice(&device);
    document_.setHtml(qt(core::htmlOf(report, [this](const core::Picture& picture) {
        pictures_.push_back(picture);
        return core::element("img", {{"src", core::concat("picture:", pictures_.size() - 1)},
                                     {"width", core::concat(picture.width)},
                                     {"height", core::concat(picture.height)}});
    })));
    document_.setResourceProvider(
        [this](const QUrl& name) { return QVariant(imageOf(pictures_.at(name.path().toUInt()))); });
    document_.setTextWidth(core::reportWidth);
    document_.size(); // Which lays all of it out.
    // Qt's own paging cannot keep a heading with its text, and loses text once breaks are added.
    const double height = pageHeight - footerHeight;
    cuts_ = core::pageCutsAround(unbrokenBands(document_, height / 4, job), height);
}

void ReportPages::paint(QPainter& painter, std::size_t page) const {
    const QRectF shown(0, cuts_[page], core::reportWidth, cuts_[page + 1] - cuts_[page]);
    painter.save();
    painter.translate(0, -shown.top());
    painter.setClipRect(shown);
    QAbstractTextDocumentLayout::PaintContext context;
    context.clip = shown.adjusted(0, 1, 0, -1);          // Lines that only touch it are not drawn.
    context.palette.setColor(QPalette::Text, Qt::black); // Whatever the window's colours are.
    document_.documentLayout()->draw(&painter, context);
    painter.restore();
    QFont small = painter.font();
    small.setPixelSize(10);
    painter.setFont(small);
    painter.setPen(Qt::darkGray);
    painter.drawText(QRectF(0, 0, core::reportWidth, pageHeight_), Qt::AlignRight | Qt::AlignBottom,
                     QString("%1 of %2").arg(page + 1).arg(count()));
}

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
    const ReportPages pages(report, writer, std::floor(writer.height() / scale), job);
    QPainter painter(&writer);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.scale(scale, scale);
    for (std::size_t page = 0; page < pages.count(); ++page) {
        job.throwIfCancelled();
        if (page > 0)
            writer.newPage();
        pages.paint(painter, page);
    }
    painter.end();
    return file.data().toStdString();
}

} // namespace dltl::ui
