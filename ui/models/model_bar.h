// The model's verdict on the editor's formula, and the switch between the log and the model's runs.
#pragma once

#include <QWidget>

class QToolButton;

namespace dltl::ui {

class Actions;
class LineLabel;
class Workbench;

/// It shows only while the workspace has a model.
class ModelBar : public QWidget {
public:
    ModelBar(Workbench& workbench, Actions& actions);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();
    QString verdictText() const;

    Workbench& workbench_;
    Actions& actions_;
    LineLabel* verdict_;
    LineLabel* doubt_;
    LineLabel* shown_;
    QWidget* doubtRow_;
    QWidget* shownRow_;
    QToolButton* showRun_;
    QToolButton* showLog_;
    QToolButton* reload_;
};

} // namespace dltl::ui
