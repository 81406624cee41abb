// Shows a diagram, to be panned and zoomed with the mouse or the keys.
#pragma once

#include "canvas/diagram.h"

#include <QWidget>

#include <functional>

class QPicture;

namespace dltl::ui {

class Actions;

class Canvas : public QWidget {
public:
    explicit Canvas(const QString& name);

    /// Null for none. The view stays if it has been moved and the diagram is as large as the last.
    void setDiagram(DiagramPtr diagram);
    const DiagramPtr& diagram() const { return diagram_; }

    /// And keeps it fitted until the view is moved.
    void fit();
    void zoom(int steps) { zoomAround(rect().center(), steps); }
    /// From the diagram's coordinates to the widget's.
    QTransform view() const;

    /// All of the diagram, with a margin, and any caption below it.
    QPicture picture(const QString& caption = {}) const;

    /// On a double click on a box.
    std::function<void(int box)> onActivated;
    /// On a click on a box or an arrow, unless the view was dragged.
    std::function<void(DiagramPart, QPoint onScreen)> onClicked;
    std::function<void(DiagramPart, QPoint onScreen)> onMenu;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void zoomAround(QPointF place, double steps);
    void pan(QPointF distance);
    DiagramPart partAt(QPointF place) const;

    DiagramPtr diagram_;
    double scale_ = 1;
    QPointF origin_; ///< Where the diagram's corner is.
    QPointF grabbed_;
    QPointF pressed_;
    bool isDragged_ = false;
    bool isFitted_ = true;
};

/// Adds GROUP.zoomIn, GROUP.zoomOut and GROUP.fit. `noun` is what menus call the diagram.
void addZoomActions(Actions& actions, Canvas& canvas, const QString& group, const QString& noun);

} // namespace dltl::ui
