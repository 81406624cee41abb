#include "charts/chart_export.h"

#include "base/output_files.h"

#include <QBuffer>
#include <QPicture>
#include <QSvgGenerator>

namespace dltl::ui {
namespace {

void writeSvg(QIODevice& file, const QPicture& picture) {
    QSvgGenerator svg;
    svg.setOutputDevice(&file);
    svg.setResolution(picture.logicalDpiY());
    svg.setSize(picture.boundingRect().size());
    svg.setViewBox(picture.boundingRect());
    svg.setTitle("Chart");
    svg.setDescription("Made with DLTL Workbench");
    QPainter(&svg).drawPicture(0, 0, picture);
}

void writePng(QIODevice& file, const QPicture& picture) {
    constexpr int mostDoubledPixels = 4'000'000;
    const QSize size = picture.boundingRect().size();
    const int scale = size.width() * size.height() <= mostDoubledPixels ? 2 : 1;
    QImage image(size * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    QPainter(&image).drawPicture(0, 0, picture);
    if (!image.save(&file, "PNG"))
        throw core::Failure("the chart is too large for a PNG file; save it as SVG");
}

} // namespace

Lane::Work savingChart(ChartPtr chart, const QString& path) {
    // Qt Charts draws only on the window's thread, so the drawing is recorded, and replayed off it.
    Plot plot;
    plot.layOutForExport(std::move(chart));
    QPicture picture;
    {
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        plot.render(&painter, plot.rect(), plot.rect());
    }
    picture.setBoundingRect(plot.rect());
    return [picture, path](core::Job&, const Lane::Post&) {
        QBuffer bytes;
        (path.endsWith(".svg", Qt::CaseInsensitive) ? writeSvg : writePng)(bytes, picture);
        core::writeFile(path.toStdString(), bytes.data().toStdString());
    };
}

} // namespace dltl::ui
