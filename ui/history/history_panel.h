// The formulas checked before, to search and take up again.
#pragma once

#include "state/history.h"

#include <QWidget>

class QLineEdit;

namespace dltl::ui {

class Actions;
class TableView;

class HistoryPanel : public QWidget {
public:
    HistoryPanel(LiveCheck& live, History& history, Actions& actions);

private:
    void follow();

    LiveCheck& live_;
    History& history_;
    QLineEdit* search_;
    TableView* table_;
};

} // namespace dltl::ui
