// Boxes and arrows, their layout, and how they are painted.
#pragma once

#include "base/job.h"

#include <QFont>
#include <QPainterPath>
#include <QPalette>

#include <memory>
#include <optional>
#include <vector>

class QPainter;

namespace dltl::ui {

struct Box {
    QString title;    ///< It is wrapped, and cut if it is long.
    QString subtitle; ///< One small line.
    QString tip;
    bool isSquare = false;
    bool isBold = false;
    std::optional<int> category; ///< For its colour.
    bool isMarked = false;
};

struct Arrow {
    int from = 0;
    int to = 0;
    QString label;
    bool isDashed = false;
    bool isMarked = false;
    bool isSideways = false; ///< Its ends may share a column, which makes the diagram narrower.
};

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

struct Diagram {
    std::vector<Box> boxes;
    std::vector<Arrow> arrows;
    Layout layout;

    /// -1 if there is none.
    int boxAt(QPointF place) const;
};

using DiagramPtr = std::shared_ptr<const Diagram>;

/// From left to right, by Graphviz, which gets only numbers. It may run off the window's thread.
/// Throws Cancelled, or a Failure.
Layout layOut(const Diagram& diagram, const QFont& font, const core::Job& job);

/// The font of subtitles and of arrows' labels.
QFont smallFontOf(const QFont& font);

void paintDiagram(QPainter& painter, const Diagram& diagram, const QPalette& palette);

} // namespace dltl::ui
