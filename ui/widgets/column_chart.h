// A column for each group, which can be clicked, and perhaps a limit, which can be dragged.
#pragma once

#include "views/charts/column_scale.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QWidget>

class QPicture;

namespace dltl::ui {

using DistributionPtr = std::shared_ptr<const core::Distribution>;

class ColumnChart : public QWidget {
public:
    using Height = core::ColumnHeight;
    enum class Axis { Labels, Numbers };

    ColumnChart(const QString& name, Height height, Axis axis);

    /// `data` may be null. With no bars, it shows `whyEmpty`.
    void setData(DistributionPtr data, const QString& whyEmpty = {});
    const DistributionPtr& data() const { return data_; }
    /// Where a number lies on the axis.
    double placeOf(double value) const;
    QRectF cellOf(int bar) const;
    /// With its title.
    QPicture picture() const;

    std::function<void(const core::TraceGroup&)> onPicked;
    /// The limit can be dragged while this is set.
    std::function<void(double)> onLimitMoved;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int barCount() const { return static_cast<int>(data_->bars.groups.size()); }
    QRectF area() const;
    int barAt(QPointF place) const;
    bool isOnLimit(QPointF place) const;
    void moveLimit(double value);
    QString describe(int bar) const { return qt(columnText(data_->bars.groups[bar], height_)); }
    void paintChart(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;
    void paintBar(QPainter& painter, int bar) const;
    void paintAxis(QPainter& painter) const;
    void paintLimit(QPainter& painter) const;

    Height height_;
    Axis axis_;
    DistributionPtr data_ = std::make_shared<const core::Distribution>();
    DistributionPtr waiting_; ///< It came during a drag, under which the axis must keep still.
    std::optional<double> limit_;
    double top_ = 1;
    int current_ = -1;
    bool isDragging_ = false;
    EmptyState* emptyState_ = new EmptyState(*this);
};

} // namespace dltl::ui
