// The process map of the traces in the browser, coloured by where the violating ones go.
#pragma once

#include "map/map_scene.h"
#include "state/requests.h"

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

class MapPanel : public QWidget {
public:
    MapPanel(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
             Browsing& browsing, Lanes& lanes, Notices& notices, Requests& requests,
             Actions& actions);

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

    Document& document_;
    const CurrentAnalysis& analysis_;
    LiveCheck& live_;
    Browsing& browsing_;
    Lanes& lanes_;
    Notices& notices_;
    Requests& requests_;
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
