// The macros, and a form for the selected one.
#pragma once

#include <QWidget>

namespace dltl::ui {

class Actions;
class LineLabel;
class MacroForm;
class TableView;
class Workbench;

class MacroPanel : public QWidget {
public:
    MacroPanel(Workbench& workbench, Actions& actions);

private:
    void startNew();
    void showMacros();
    void showExpansionCount();

    Workbench& workbench_;
    Actions& actions_;
    TableView* table_;
    MacroForm* form_;
    LineLabel* expansions_;
};

} // namespace dltl::ui
