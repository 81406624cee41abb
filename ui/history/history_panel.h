// The formulas checked before, to search and take up again.
#pragma once

#include <QWidget>

class QLineEdit;

namespace dltl::ui {

class Actions;
class TableView;
class Workbench;

class HistoryPanel : public QWidget {
public:
    HistoryPanel(Workbench& workbench, Actions& actions);

private:
    void follow();

    Workbench& workbench_;
    QLineEdit* search_;
    TableView* table_;
};

} // namespace dltl::ui
