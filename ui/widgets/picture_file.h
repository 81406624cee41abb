// A recorded drawing as a file.
#pragma once

#include "state/document.h"
#include "state/notices.h"
#include "widgets/file_dialogs.h"

class QPicture;

namespace dltl::ui {

/// Asks where to save it, as SVG or PNG, and does so on the lane. `noun` is such as "Chart".
void exportPicture(const QPicture& picture, const QString& noun, QWidget& parent,
                   const Document& document, Lane& lane, Notices& notices);

} // namespace dltl::ui
