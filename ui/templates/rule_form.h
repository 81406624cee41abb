// "New Rule": a template is picked and filled in, and its result shows before it is added.
#pragma once

#include "rules/ranking.h"
#include "state/lane.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;

namespace dltl::ui {

class ConstraintFields;
class FormulaEdit;
class LineLabel;
class TableView;
class Workbench;

/// A log must be open. It closes if another is.
class RuleForm : public QDialog {
public:
    RuleForm(Workbench& workbench, QWidget& parent);

    /// Picks its template and its activities.
    void startFrom(const core::Constraint& constraint);

private:
    void arrange(QWidget* buttons);
    void followFields();
    void showConstraint(const core::Constraint& constraint);
    void withdraw(const QString& reason);
    void rank(const core::Constraint& open);
    void showRanking(core::Ranking ranking);
    void checkFormula();
    void addRule();

    Workbench& workbench_;
    QListWidget* templates_;
    ConstraintFields* fields_;
    QLabel* sentence_;
    LineLabel* passing_;
    LineLabel* failing_;
    TableView* table_;
    FormulaEdit* editor_;
    LineLabel* result_;
    QLabel* remark_;
    QLineEdit* name_;
    QPushButton* add_ = nullptr;
    core::Ranking ranking_;
    core::Translation translation_; ///< What the editor holds, unless it has been edited.
    std::string description_;
    std::shared_ptr<core::Checker> checker_;
    std::shared_ptr<core::Checker> rankingChecker_;
    Lane lane_;
    Lane rankingLane_;
};

} // namespace dltl::ui
