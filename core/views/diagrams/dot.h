// What Graphviz's dot reads and writes. It gets only sizes and numbers, never users' text.
#pragma once

#include "views/diagrams/diagram.h"

#include <QPointF>
#include <QSizeF>

#include <array>
#include <map>

namespace dltl::core {

/// In points, for each box and each arrow of a diagram.
struct DotSizes {
    std::vector<QSizeF> boxes;
    std::vector<QSizeF> labels;
};

struct DotPlaces {
    struct Route {
        QPointF start;
        std::vector<std::array<QPointF, 3>> curves; ///< Two control points, and the end.
        QPointF tip;
        QPointF label; ///< Its centre.
    };

    QSizeF size;
    std::map<std::size_t, QPointF> boxes; ///< Their centres.
    std::map<std::size_t, Route> arrows;
};

std::string dotSourceOf(const Diagram& diagram, const DotSizes& sizes);

/// Of `dot -Tjson0 -y`; nothing if that is no layout.
std::optional<DotPlaces> readDotOutput(const std::string& json);

/// Whether the layout of one serves the other.
bool isLaidOutAlike(const Diagram& one, const Diagram& other);

} // namespace dltl::core
