#include "widgets/file_dialogs.h"

#include "base/output_files.h"

#include <QBuffer>
#include <QFileDialog>
#include <QImage>
#include <QPainter>
#include <QPicture>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace dltl::ui {
namespace {

QFileDialog* dialogFor(QWidget& parent, const FileQuestion& question) {
    auto* dialog = new QFileDialog(parent.window(), question.title, question.start);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(question.filters);
    return dialog;
}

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

void askToOpen(QWidget& parent, const FileQuestion& question,
               const std::function<void(const QStringList&)>& use) {
    QFileDialog* dialog = dialogFor(parent, question);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QFileDialog::filesSelected, &parent, use);
    dialog->open();
}

void askForFolder(QWidget& parent, const FileQuestion& question,
                  const std::function<void(const QString&)>& use) {
    QFileDialog* dialog = dialogFor(parent, question);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setFilter(QDir::AllDirs | QDir::Hidden | QDir::NoDotAndDotDot); // Such as .venv
    // While a path is typed, Qt's dialog selects a parent too, and then never emits fileSelected.
    QObject::connect(dialog, &QFileDialog::filesSelected, &parent,
                     [use](const QStringList& folders) { use(folders.last()); });
    dialog->open();
}

void askToSave(QWidget& parent, const FileQuestion& question,
               const std::function<void(const QString&)>& use) {
    QFileDialog* dialog = dialogFor(parent, question);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto followFilter = [dialog](const QString& filter) {
        static const QRegularExpression firstSuffix(R"(\*\.([\w.]+))");
        dialog->setDefaultSuffix(firstSuffix.match(filter).captured(1));
    };
    followFilter(question.filters.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, followFilter);
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, use);
    dialog->open();
}

void savePicture(const QPicture& picture, const QString& path,
                 const std::vector<std::string>& sources) {
    QBuffer bytes;
    (path.endsWith(".svg", Qt::CaseInsensitive) ? writeSvg : writePng)(bytes, picture);
    core::writeFile(path.toStdString(), bytes.data().toStdString(), {sources});
}

void exportPicture(const QPicture& picture, const QString& noun, QWidget& parent,
                   const Document& document, Lane& lane, Notices& notices) {
    const auto save = [picture, sources = document.log()->events->files(), &lane,
                       &notices](const QString& path) {
        lane.runNext([=] { savePicture(picture, path, sources); }, notices.onFailure("export"),
                     [path, &notices] { emit notices.mentioned("Saved " + path); });
    };
    askToSave(parent,
              {"Export the " + noun,
               document.proposedPath('-' + noun.toLower()),
               {"PNG picture (*.png)", "SVG drawing (*.svg)"}},
              save);
}

} // namespace dltl::ui
