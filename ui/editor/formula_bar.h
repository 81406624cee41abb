// The editor, with the rule that it shows above it and the result below.
#pragma once

#include "state/idle_parts_search.h"
#include "state/requests.h"
#include "state/rule_checks.h"

#include <QWidget>

class QToolButton;

namespace dltl::ui {

class Actions;
class FormulaEdit;
class LineLabel;

/// The text is a draft: a rule changes only when the user updates it.
class FormulaBar : public QWidget {
public:
    FormulaBar(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
               RuleChecks& ruleChecks, const IdlePartsSearch& idleParts, Lanes& lanes,
               Notices& notices, Requests& requests, Actions& actions);

private:
    void addActions();
    void followInsertions();
    void showRule();
    void showDiagnostics();
    void showChoice();
    void showMessage();
    void addRule();
    void updateRule();

    Document& document_;
    const CurrentAnalysis& analysis_;
    LiveCheck& live_;
    RuleChecks& ruleChecks_;
    const IdlePartsSearch& idleParts_;
    Lanes& lanes_;
    Notices& notices_;
    Requests& requests_;
    Actions& actions_;
    FormulaEdit* editor_;
    LineLabel* title_;
    LineLabel* choice_;
    LineLabel* message_;
    QToolButton* update_ = nullptr;
    QWidget* chooser_ = nullptr;
};

} // namespace dltl::ui
