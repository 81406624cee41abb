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
    double heat = 0; ///< From 0 to 1: how much it has of the colour of violations.
};

struct Arrow {
    int from = 0;
    int to = 0;
    QString label;
    bool isDashed = false;
    bool isMarked = false;
    bool isSideways = false; ///< Its ends may share a column, which makes the diagram narrower.
    QString tip;
    double width = 1; ///< The layout keeps wider arrows shorter and straighter.
    double heat = 0;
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

/// At most one of them is not -1.
struct DiagramPart {
    int box = -1;
    int arrow = -1;
};

struct Diagram {
    /// It runs from its first box at the top to its second at the bottom, and not from left to
    /// right.
    bool isFlow = false;
    std::vector<Box> boxes;
    std::vector<Arrow> arrows;
    Layout layout;

    /// An arrow counts within `reach` of its line.
    DiagramPart partAt(QPointF place, double reach) const;
};

using DiagramPtr = std::shared_ptr<const Diagram>;

/// By Graphviz, which gets only numbers. It may run off the window's thread.
/// Throws Cancelled, or a Failure.
Layout layOut(const Diagram& diagram, const QFont& font, const core::Job& job);

/// Whether the layout of one serves the other.
bool isLaidOutAlike(const Diagram& one, const Diagram& other);

/// The font of subtitles and of arrows' labels.
QFont smallFontOf(const QFont& font);

void paintDiagram(QPainter& painter, const Diagram& diagram, const QPalette& palette);

} // namespace dltl::ui
