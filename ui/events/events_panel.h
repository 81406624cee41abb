// The table of the selected trace's events, under an overview of the whole trace.
#pragma once

#include "state/inspection.h"
#include "state/requests.h"

#include <QWidget>

namespace dltl::ui {

class Actions;

class EventsPanel : public QWidget {
public:
    EventsPanel(Browsing& browsing, Inspection& inspection, Requests& requests, Actions& actions);
};

} // namespace dltl::ui
