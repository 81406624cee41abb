// A table that is worked out from the editor's result, while it is in view.
#pragma once

#include "state/live_check.h"
#include "widgets/cells.h"

#include <QWidget>

namespace dltl::ui {

class LineLabel;
class TableView;
class Workbench;

struct Findings {
    QList<Cell> headers;
    QList<QList<Cell>> rows;
    QString note; ///< Under the rows, or in their place.
    std::function<void(Workbench&, int row)> use;
};

class FindingsPanel : public QWidget {
public:
    /// Runs off the window's thread, with the checker set as it was for the result.
    using Finder = Findings (*)(const CheckedPtr&, core::Checker&, core::Job&);
    enum class UsedBy { Click, DoubleClick };

    FindingsPanel(Workbench& workbench, const QString& name, Finder finder, UsedBy usedBy);

    void setWatched(bool isWatched);

private:
    void follow();
    void adopt(Findings findings);
    void use(const QModelIndex& index);

    Workbench& workbench_;
    Finder finder_;
    TableView* table_;
    LineLabel* note_;
    bool isWatched_ = false;
    CheckedPtr basis_;
    Findings findings_;
    std::shared_ptr<core::Checker> checker_;
    Lane lane_;
};

/// What the violating traces share. A row filters the list of traces.
Findings sharedFactors(const CheckedPtr& checked, core::Checker& checker, core::Job& job);
/// Simpler formulas. A row goes into the editor.
Findings similarRules(const CheckedPtr& checked, core::Checker& checker, core::Job& job);

} // namespace dltl::ui
