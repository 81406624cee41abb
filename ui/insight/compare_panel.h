// Two rules side by side: the table of their verdicts, and the traces on which they differ.
#pragma once

#include "state/browsing.h"
#include "state/rule_checks.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace dltl::core {
class Comparison;
}

namespace dltl::ui {

class LineLabel;
class TableView;

class ComparePanel : public QWidget {
public:
    ComparePanel(const Document& document, const RuleChecks& ruleChecks, const LiveCheck& live,
                 Browsing& browsing, Lanes& lanes);

    void setWatched(bool isWatched);

private:
    using ComparisonPtr = std::shared_ptr<const core::Comparison>;

    void listRules();
    /// Null if there are none, or not yet.
    core::RuleResultsPtr resultsOf(const QComboBox& choice) const;
    void compare();
    void adopt(ComparisonPtr comparison, const QString& note);
    void listCell(const QModelIndex& index);
    void listTraces(bool first, bool second);
    void showTrace(const QModelIndex& index);

    const Document& document_;
    const RuleChecks& ruleChecks_;
    const LiveCheck& live_;
    Browsing& browsing_;
    std::array<QComboBox*, 2> choices_;
    TableView* table_;
    TableView* traces_;
    LineLabel* note_;
    QLabel* equivalence_;
    bool isWatched_ = false;
    ComparisonPtr comparison_;
    Lane lane_;
};

} // namespace dltl::ui
