// The layout of boxes and arrows, and how they are painted.
#pragma once

#include "base/job.h"
#include "views/diagrams/diagram.h"

#include <QFont>
#include <QPainterPath>
#include <QPalette>

#include <memory>

class QPainter;

namespace dltl::ui {

/// It depends on the texts and on what is joined, but not on colours or marks.
struct Layout {
    struct PlacedBox {
        QRectF rect;
        QStringList lines;
        QString subtitle;
    };
    struct PlacedArrow {
        QPainterPath path;
        QPointF tip;
        QRectF labelRect;
        QString label;
    };

    QFont font;
    QSizeF size;
    std::vector<PlacedBox> boxes;
    std::vector<PlacedArrow> arrows;
};

/// At most one of them is not -1.
struct DiagramPart {
    int box = -1;
    int arrow = -1;
};

struct PlacedDiagram : core::Diagram {
    Layout layout;

    /// An arrow counts within `reach` of its line.
    DiagramPart partAt(QPointF place, double reach) const;
};

using DiagramPtr = std::shared_ptr<const PlacedDiagram>;

/// By Graphviz, unless the layout of `earlier`, which may be null, still fits. It may run off the
/// window's thread. Throws Cancelled, or a Failure.
DiagramPtr layOut(core::Diagram diagram, const QFont& font, const DiagramPtr& earlier,
                  const core::Job& job);

/// The font of subtitles and of arrows' labels.
QFont smallFontOf(const QFont& font);

void paintDiagram(QPainter& painter, const PlacedDiagram& diagram, const QPalette& palette);

} // namespace dltl::ui
