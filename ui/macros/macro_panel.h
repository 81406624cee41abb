// The macros, and a form for the selected one.
#pragma once

#include "state/live_check.h"
#include "state/requests.h"

#include <QWidget>

namespace dltl::ui {

class Actions;
class LineLabel;
class MacroForm;
class TableView;

class MacroPanel : public QWidget {
public:
    MacroPanel(Document& document, const LiveCheck& live, Lanes& lanes, Requests& requests,
               Actions& actions);

private:
    void startNew();
    void showMacros();
    void showExpansionCount();

    Document& document_;
    const LiveCheck& live_;
    Requests& requests_;
    Actions& actions_;
    TableView* table_;
    MacroForm* form_;
    LineLabel* expansions_;
};

} // namespace dltl::ui
