// Each rule, with whether the model allows a run that violates it.
#pragma once

#include "state/modelling.h"

#include <QWidget>

namespace dltl::ui {

class Actions;
class TableView;

class ModelPanel : public QWidget {
public:
    ModelPanel(const Document& document, LiveCheck& live, Modelling& modelling, Actions& actions);

private:
    void listRules();
    void openRule(const QModelIndex& index);

    const Document& document_;
    LiveCheck& live_;
    Modelling& modelling_;
    Actions& actions_;
    TableView* table_;
};

} // namespace dltl::ui
