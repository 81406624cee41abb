// The process map of the traces in the browser, coloured by where the violating ones go.
#pragma once

#include "map/map_scene.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QSlider;

namespace dltl::ui {

class Actions;
class Canvas;
class EmptyState;
class LineLabel;
class Workbench;

class MapPanel : public QWidget {
public:
    MapPanel(Workbench& workbench, Actions& actions);

    void setWatched(bool isWatched);

protected:
    void changeEvent(QEvent* event) override;

private:
    void arrange();
    void addActions();
    void redraw(int delayMilliseconds = 0);
    void adopt(MapScenePtr scene, const QString& excuse);
    void showSliders();
    void showAnswer();
    void showMenu(DiagramPart part, QPoint onScreen);

    Workbench& workbench_;
    Actions& actions_;
    Canvas* canvas_;
    EmptyState* excuse_;
    QSlider* activities_;
    QSlider* paths_;
    LineLabel* activityCount_;
    LineLabel* pathCount_;
    QComboBox* labels_;
    QLineEdit* question_;
    QLabel* answer_;
    QLabel* finding_;
    QLabel* swatch_;
    QWidget* legend_;
    MapChoices choices_;
    MapScenePtr scene_;
    bool isWatched_ = false;
    Lane lane_;
    Lane exportLane_;
};

} // namespace dltl::ui
