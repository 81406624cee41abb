// Two rules side by side: the table of their verdicts, and the traces on which they differ.
#pragma once

#include "state/live_check.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace dltl::core {
class Comparison;
}

namespace dltl::ui {

class LineLabel;
class TableView;
class Workbench;

class ComparePanel : public QWidget {
public:
    explicit ComparePanel(Workbench& workbench);

    void setWatched(bool isWatched);

private:
    using ComparisonPtr = std::shared_ptr<const core::Comparison>;

    void listRules();
    /// Nothing if the editor is meant, and has no formula with a result.
    std::optional<std::string> formulaOf(const QComboBox& choice) const;
    void compare();
    void adopt(ComparisonPtr comparison, const QString& note);
    void listCell(const QModelIndex& index);
    void listTraces(bool first, bool second);
    void showTrace(const QModelIndex& index);

    Workbench& workbench_;
    std::array<QComboBox*, 2> choices_;
    TableView* table_;
    TableView* traces_;
    LineLabel* note_;
    QLabel* equivalence_;
    bool isWatched_ = false;
    ComparisonPtr comparison_;
    std::shared_ptr<core::Checker> checker_;
    Lane lane_;
};

} // namespace dltl::ui
