// The model's verdict on the editor's formula, and the switch between the log and the model's runs.
#pragma once

#include "state/modelling.h"

#include <QWidget>

class QToolButton;

namespace dltl::ui {

class Actions;
class LineLabel;

/// It shows only while the workspace has a model.
class ModelBar : public QWidget {
public:
    ModelBar(Document& document, const LiveCheck& live, Modelling& modelling, Actions& actions);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();
    QString verdictText() const;

    Document& document_;
    const LiveCheck& live_;
    Modelling& modelling_;
    Actions& actions_;
    LineLabel* verdict_;
    LineLabel* problem_;
    LineLabel* shown_;
    QWidget* problemRow_;
    QWidget* shownRow_;
    QToolButton* showRun_;
    QToolButton* showLog_;
    QToolButton* reload_;
};

} // namespace dltl::ui
