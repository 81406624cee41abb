// A recorded drawing as a file.
#pragma once

#include "state/notices.h"
#include "widgets/file_dialogs.h"

class QPicture;

namespace dltl::ui {

FileQuestion pictureQuestion(const QString& title, const QString& proposedPath);

/// Encodes and saves it on the lane: as SVG if the path ends so, and else as PNG.
void savePicture(const QPicture& picture, const QString& path, Lane& lane, Notices& notices);

} // namespace dltl::ui
