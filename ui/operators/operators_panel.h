// Every operator in plain words. A double click types it.
#pragma once

#include <QWidget>

namespace dltl::ui {

class Workbench;

class OperatorsPanel : public QWidget {
public:
    explicit OperatorsPanel(Workbench& workbench);
};

} // namespace dltl::ui
