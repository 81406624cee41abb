// A table that is worked out from the editor's result, while it is in view.
#pragma once

#include "state/browsing.h"
#include "widgets/cells.h"

#include <QWidget>

namespace dltl::ui {

class LineLabel;
class TableView;

struct ResultTable {
    QList<Cell> headers;
    QList<QList<Cell>> rows;
    QString note; ///< Under the rows, or in their place.
    std::function<void(Browsing&, LiveCheck&, int row)> use;
};

class ResultTablePanel : public QWidget {
public:
    /// Runs off the window's thread.
    using Finder = ResultTable (*)(const core::ResultPtr&, core::Evaluator&, core::Job&);
    enum class UsedBy { Click, DoubleClick };

    ResultTablePanel(const Document& document, LiveCheck& live, Browsing& browsing, Lanes& lanes,
                     const QString& name, Finder finder, UsedBy usedBy);

    void setWatched(bool isWatched);

private:
    void follow();
    void adopt(ResultTable content);
    void use(const QModelIndex& index);

    LiveCheck& live_;
    Browsing& browsing_;
    Finder finder_;
    TableView* table_;
    LineLabel* note_;
    bool isWatched_ = false;
    core::ResultPtr basis_;
    ResultTable content_;
    Lane lane_;
};

/// What the violating traces share. A row filters the list of traces.
ResultTable sharedFactors(const core::ResultPtr& result, core::Evaluator& evaluator,
                          core::Job& job);
/// Simpler formulas. A row goes into the editor.
ResultTable similarRules(const core::ResultPtr& result, core::Evaluator& evaluator, core::Job& job);

} // namespace dltl::ui
