// The report on A4 pages.
#pragma once

#include "report/report.h"

namespace dltl::ui {

/// The bytes of the file. It may be called off the window's thread.
std::string pdfOf(const core::Report& report, const core::Job& job);

} // namespace dltl::ui
