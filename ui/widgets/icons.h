// The bundled icons, which take their colour from the palette whenever they are painted.
#pragma once

#include <QIcon>

namespace dltl::ui {

/// `name` is that of a file in resources/icons.
QIcon icon(const QString& name);

} // namespace dltl::ui
