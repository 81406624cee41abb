// The report as one page. It keeps to the HTML that QTextDocument lays out too, for the PDF.
#pragma once

#include "report/report.h"
#include "report/svg_charts.h"

namespace dltl::core {

/// The width, in pixels, for which the page is made.
inline constexpr int reportWidth = 700;

/// Gives what stands in the page for a picture.
using Embedder = std::function<Markup(const Picture&)>;

/// Without an embedder, the pictures are in the page itself.
std::string htmlOf(const Report& report, const Embedder& embed = {});

} // namespace dltl::core
