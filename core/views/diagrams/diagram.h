// Boxes and arrows, before they have a place.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace dltl::core {

struct Diagram {
    struct Box {
        std::string title;    ///< It is wrapped, and cut if it is long.
        std::string subtitle; ///< One small line.
        std::string tip;
        bool isSquare = false;
        bool isBold = false;
        std::optional<int> category; ///< For its colour.
        bool isMarked = false;
        double heat = 0; ///< From 0 to 1: how much it has of the colour of violations.
    };

    struct Arrow {
        std::size_t from = 0;
        std::size_t to = 0;
        std::string label;
        bool isDashed = false;
        bool isMarked = false;
        bool isSideways = false; ///< Its ends may share a column, which makes the diagram narrower.
        std::string tip;
        double width = 1; ///< The layout keeps wider arrows shorter and straighter.
        double heat = 0;
    };

    /// It runs from its first box at the top to its second at the bottom, and not from left to
    /// right.
    bool isFlow = false;
    std::vector<Box> boxes;
    std::vector<Arrow> arrows;
};

} // namespace dltl::core
