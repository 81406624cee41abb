// The table of the selected trace's events, under an overview of the whole trace.
#pragma once

#include <QWidget>

namespace dltl::ui {

class Actions;
class Workbench;

class EventsPanel : public QWidget {
public:
    EventsPanel(Workbench& workbench, Actions& actions);
};

} // namespace dltl::ui
