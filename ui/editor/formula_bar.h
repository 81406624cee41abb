// The editor, with the rule that it shows above it and the result below.
#pragma once

#include <QWidget>

class QToolButton;

namespace dltl::ui {

class Actions;
class FormulaEdit;
class LineLabel;
class Workbench;

/// The text is a draft: a rule changes only when the user updates it.
class FormulaBar : public QWidget {
public:
    FormulaBar(Workbench& workbench, Actions& actions);

private:
    void addActions();
    void followInsertions();
    void showRule();
    void showFindings();
    void showChoice();
    void showMessage();
    void addRule();

    Workbench& workbench_;
    Actions& actions_;
    FormulaEdit* editor_;
    LineLabel* title_;
    LineLabel* choice_;
    LineLabel* message_;
    QToolButton* update_ = nullptr;
    QWidget* chooser_ = nullptr;
};

} // namespace dltl::ui
