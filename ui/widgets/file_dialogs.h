// Asks for a file without blocking, so that checks go on meanwhile.
#pragma once

#include "state/document.h"
#include "state/notices.h"

#include <QStringList>

#include <functional>

class QPicture;
class QWidget;

namespace dltl::ui {

struct FileQuestion {
    QString title;
    QString start;       ///< A folder, or a proposed file.
    QStringList filters; ///< As in "Chart (*.png)". A name with no suffix gets the chosen one's.
};

void askToOpen(QWidget& parent, const FileQuestion& question,
               const std::function<void(const QStringList&)>& use);
void askForFolder(QWidget& parent, const FileQuestion& question,
                  const std::function<void(const QString&)>& use);
void askToSave(QWidget& parent, const FileQuestion& question,
               const std::function<void(const QString&)>& use);

/// As SVG or PNG, by the suffix, and as private as the `sources` that it shows.
void savePicture(const QPicture& picture, const QString& path,
                 const std::vector<std::string>& sources);
/// Asks where to save it, as SVG or PNG, and does so on the lane. `noun` is such as "Chart".
void exportPicture(const QPicture& picture, const QString& noun, QWidget& parent,
                   const Document& document, Lane& lane, Notices& notices);

} // namespace dltl::ui
