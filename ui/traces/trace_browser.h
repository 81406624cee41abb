// The list of traces, with the controls that filter it.
#pragma once

#include "state/explaining.h"
#include "state/inspection.h"
#include "state/requests.h"

#include <QWidget>

class QLineEdit;
class QToolButton;

namespace dltl::ui {

class Actions;
class LineLabel;
class TraceTable;

class TraceBrowser : public QWidget {
public:
    TraceBrowser(Document& document, const Scoping& scoping, const LiveCheck& live,
                 Browsing& browsing, Inspection& inspection, const Explaining& explaining,
                 Requests& requests, Actions& actions);

private:
    void addActions();
    void changeFilter(const std::function<void(TraceFilter&)>& change);
    void showGroup(int row);
    void showFilter();
    void showListing();
    void showNarrowing();

    Document& document_;
    const Scoping& scoping_;
    const LiveCheck& live_;
    Browsing& browsing_;
    Inspection& inspection_;
    Requests& requests_;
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
