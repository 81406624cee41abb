// Measured values as a histogram, whose bars part at the limit.
#pragma once

#include "findings/measures.h"
#include "report/breakdown.h"

namespace dltl::core {

struct Distribution {
    std::string title;
    Breakdown bars;
    // Bar i reaches from `start + i * width` to the next. The outer ones also take what lies
    // beyond.
    double start = 0;
    double width = 1;
    bool hasMoreBelow = false;
    bool hasMoreAbove = false;
    double tickShift = 0; ///< Puts a whole number under the middle of its own bar.
    std::optional<double> limit;
    double step = 1; ///< A round amount by which to move the limit.
};

/// It has no bars if nothing was measured.
Distribution distributionOf(Measures measures, const EventLog& log);

/// 1, 2 or 5 times a power of ten: the least that is not below the number.
double roundStepFor(double number);

} // namespace dltl::core
