// The report on A4 pages.
#pragma once

#include "report/html_report.h"

#include <QTextDocument>

class QPainter;

namespace dltl::ui {

/// The report, laid out for a device and cut into pages. It may be used off the window's thread.
class ReportPages {
public:
    /// A page is `core::reportWidth` wide.
    ReportPages(const core::Report& report, QPaintDevice& device, double pageHeight,
                const core::Job& job);

    std::size_t count() const { return cuts_.size() - 1; }
    void paint(QPainter& painter, std::size_t page) const;

private:
    std::vector<core::Picture> pictures_;
    QTextDocument document_;
    double pageHeight_;
    std::vector<double> cuts_; ///< Where each page starts, and the last one ends.
};

/// The bytes of the file.
std::string pdfOf(const core::Report& report, const core::Job& job);

} // namespace dltl::ui
