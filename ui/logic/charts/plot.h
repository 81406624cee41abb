// A chart that can be scrolled, zoomed, clicked and stepped through with the keys.
#pragma once

#include "views/charts/chart_frame.h"

#include <QChartView>
#include <QPicture>

namespace dltl::ui {

using ChartPtr = std::shared_ptr<const core::Chart>;

class Plot : public QChartView {
    Q_OBJECT

public:
    Plot();

    /// The view stays where it is if the chart has the same shape as the last.
    void setData(ChartPtr data);
    const ChartPtr& data() const { return data_; }
    const core::MarkGrid& grid() const { return grid_; }
    void setStale(bool isStale);
    bool isStale() const { return isStale_; }

    void scrollTo(int firstRow, int firstColumn);
    bool isZoomed() const { return mostColumns_ < grid_.columns.total; }
    void zoomOut();

    /// Draws the title and the note too, and takes the size that shows every mark.
    void layOutForExport(ChartPtr data);

signals:
    void viewChanged();
    /// With the verdict of the part of a bar that was hit.
    void picked(int mark, dltl::core::VerdictFilter verdict);

protected:
    bool viewportEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int captionHeight() const { return hasCaption_ ? 7 * fontMetrics().height() / 2 : 0; }
    core::ChartFrame frameOf(const core::Chart& shown) const;
    void layOut();

    ChartPtr data_ = std::make_shared<const core::Chart>();
    core::MarkGrid grid_;
    int mostColumns_ = 0;
    int current_ = -1;
    bool isStale_ = false;
    bool hasCaption_ = false;
    std::optional<QPointF> pressed_;
    std::optional<double> draggedTo_;
};

/// All of the chart, with its title. Qt Charts draws only on the window's thread, so the drawing is
/// recorded, to be replayed off it.
QPicture pictureOf(ChartPtr chart);

} // namespace dltl::ui
