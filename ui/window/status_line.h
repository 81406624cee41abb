// The status bar: the open log, work under way, and passing remarks.
#pragma once

#include "state/document.h"
#include "state/notices.h"

#include <QStatusBar>

namespace dltl::ui {

class StatusLine : public QStatusBar {
public:
    StatusLine(const Document& document, const Lanes& lanes, const Notices& notices,
               QAction* cancel);
};

} // namespace dltl::ui
