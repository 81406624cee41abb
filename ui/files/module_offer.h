#pragma once

#include <QString>

namespace dltl::ui {

class Workbench;

/// Asks whether to run a Python file that was opened or dropped, and under which name.
void offerModule(Workbench& workbench, const QString& path);

} // namespace dltl::ui
