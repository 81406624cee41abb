#include "charts/chart_export.h"

#include "base/output_files.h"

#include <QBuffer>
#include <QSvgGenerator>

namespace dltl::ui {
namespace {

void save(const QByteArray& bytes, const QString& path) {
    core::OutputFiles file;
    file.open(path.toStdString());
    file.write(bytes.toStdString());
    file.commit();
}

} // namespace

Lane::Work savingChart(ChartPtr chart, const QString& path) {
    Plot plot;
    plot.setData(std::move(chart));
    plot.layOutForExport();
    const auto drawOn = [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        plot.render(&painter, plot.rect(), plot.rect());
    };

    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QBuffer buffer;
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(plot.logicalDpiY());
        svg.setSize(plot.size());
        svg.setViewBox(plot.rect());
        svg.setTitle("Chart");
        svg.setDescription("Made with DLTL Workbench");
        drawOn(svg);
        return [bytes = buffer.data(), path](core::Job&, const Lane::Post&) { save(bytes, path); };
    }

    constexpr int mostDoubledPixels = 4'000'000;
    const int scale = plot.width() * plot.height() <= mostDoubledPixels ? 2 : 1;
    QImage image(plot.size() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    drawOn(image);
    return [image, path](core::Job&, const Lane::Post&) {
        QBuffer buffer;
        if (!image.save(&buffer, "PNG"))
            throw core::Failure("the chart is too large for a PNG file; save it as SVG");
        save(buffer.data(), path);
    };
}

} // namespace dltl::ui
