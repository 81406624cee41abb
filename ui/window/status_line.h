// The status bar: the open log, work under way, and passing remarks.
#pragma once

#include <QStatusBar>

namespace dltl::ui {

class Workbench;

class StatusLine : public QStatusBar {
public:
    StatusLine(Workbench& workbench, QAction* cancel);
};

} // namespace dltl::ui
