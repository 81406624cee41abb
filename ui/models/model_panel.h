// Each rule, with whether the model allows a run that violates it.
#pragma once

#include <QWidget>

namespace dltl::ui {

class Actions;
class TableView;
class Workbench;

class ModelPanel : public QWidget {
public:
    ModelPanel(Workbench& workbench, Actions& actions);

private:
    void listRules();
    void openRule(const QModelIndex& index);

    Workbench& workbench_;
    Actions& actions_;
    TableView* table_;
};

} // namespace dltl::ui
