// A case's activities as a row of coloured codes, and the legend of those.
#pragma once

#include "analysis/result.h"
#include "state/document.h"
#include "widgets/cells.h"

namespace dltl::ui {

/// Paints a column as strips. The cell's own text, the full names, is what gets copied.
class StepsDelegate : public CellDelegate {
public:
    struct Subject {
        const OpenLog* log = nullptr;
        std::size_t trace = 0;
        const core::Result* result = nullptr; ///< Its breaches are marked. It may be null.
    };

    StepsDelegate(QObject* parent, std::function<Subject(int row)> subjectAt)
        : CellDelegate(parent), subjectAt_(std::move(subjectAt)) {}

protected:
    void paintContent(QPainter& painter, const QStyleOptionViewItem& option,
                      const QModelIndex& index, const Cell& cell) const override;

private:
    std::function<Subject(int row)> subjectAt_;
};

/// For a column of case ids, so that it cuts none of any usual length.
int idWidth(const OpenLog& log, const QFontMetrics& metrics);

/// The commonest activities first. It scrolls if they take more than three lines.
QWidget* makeLegend(const Document& document);

} // namespace dltl::ui
