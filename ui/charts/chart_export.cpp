#include "charts/chart_export.h"

namespace dltl::ui {

QPicture pictureOf(ChartPtr chart) {
    Plot plot;
    plot.layOutForExport(std::move(chart));
    QPicture picture;
    {
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        plot.render(&painter, plot.rect(), plot.rect());
    }
    picture.setBoundingRect(plot.rect());
    return picture;
}

} // namespace dltl::ui
