// "New Rule": a template is picked and filled in, and its result shows before it is added.
#pragma once

#include "insight/ranking.h"
#include "state/live_check.h"
#include "state/requests.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;

namespace dltl::ui {

class ConstraintFields;
class FormulaEdit;
class LineLabel;
class TableView;

/// A log must be open. It closes if another is.
class RuleForm : public QDialog {
public:
    RuleForm(Document& document, const CurrentAnalysis& analysis, LiveCheck& live, Lanes& lanes,
             Requests& requests, QWidget& parent);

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
    /// The constraint, unless its formula has been edited.
    core::Rule rule() const;
    void addRule();

    Document& document_;
    const CurrentAnalysis& analysis_;
    LiveCheck& live_;
    Requests& requests_;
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
    std::string formula_; ///< What the editor holds, unless it has been edited.
    std::string constraint_;
    std::string description_;
    Lane lane_;
    Lane rankingLane_;
};

} // namespace dltl::ui
