// The list of traces, with the controls that filter it.
#pragma once

#include "state/browsing.h"

#include <QWidget>

class QLineEdit;
class QToolButton;

namespace dltl::ui {

class Actions;
class LineLabel;
class TraceTable;
class Workbench;

class TraceBrowser : public QWidget {
public:
    TraceBrowser(Workbench& workbench, Actions& actions);

private:
    void addActions();
    void changeFilter(const std::function<void(TraceFilter&)>& change);
    void showGroup(int row);
    void showFilter();
    void showListing();
    void showNarrowing();

    Workbench& workbench_;
    Actions& actions_;
    TraceTable* table_;
    QLineEdit* search_;
    LineLabel* subset_;
    LineLabel* colouring_;
    QWidget* subsetRow_ = nullptr;
    QWidget* colouringRow_ = nullptr;
    QWidget* vacuous_ = nullptr; ///< Shown only if some trace is.
    QWidget* passing_ = nullptr; ///< Satisfied or vacuous. Shown only while it is the filter.
};

} // namespace dltl::ui
