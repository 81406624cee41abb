#include "widgets/picture_file.h"

#include "base/output_files.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>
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
    svg.setTitle("DLTL Workbench");
    svg.setDescription("Made with DLTL Workbench");
    QPainter(&svg).drawPicture(0, 0, picture);
}

void writePng(QIODevice& file, const QPicture& picture) {
    constexpr qint64 mostDoubledPixels = 4'000'000;
    const QSize size = picture.boundingRect().size();
    const int scale = qint64{size.width()} * size.height() <= mostDoubledPixels ? 2 : 1;
    QImage image(size * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    QPainter(&image).drawPicture(0, 0, picture);
    if (!image.save(&file, "PNG"))
        throw core::Failure("the picture is too large for a PNG file; save it as SVG");
}

} // namespace

void exportPicture(const QPicture& picture, const QString& noun, QWidget& parent,
                   const Document& document, Lane& lane, Notices& notices) {
    const auto save = [picture, source = document.log()->source.path, &lane,
                       &notices](const QString& path) {
        lane.append(
            [=, &notices](core::Job&, const Lane::Post& post) {
                QBuffer bytes;
                (path.endsWith(".svg", Qt::CaseInsensitive) ? writeSvg : writePng)(bytes, picture);
                core::writeFile(path.toStdString(), bytes.data().toStdString(), {source});
                post([path, &notices] { emit notices.mentioned("Saved " + path); });
            },
            notices.onFailure("export"));
    };
    askToSave(parent,
              {"Export the " + noun,
               document.proposedPath('-' + noun.toLower()),
               {"PNG picture (*.png)", "SVG drawing (*.svg)"}},
              save);
}

} // namespace dltl::ui
