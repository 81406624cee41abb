// Which traces everything is about, with a chip for each filter.
#pragma once

#include "formula/formula.h"
#include "state/scoping.h"

#include <QWidget>

class QHBoxLayout;

namespace dltl::ui {

class Actions;
class LineLabel;

class ScopeBar : public QWidget {
public:
    ScopeBar(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
             Lanes& lanes, Actions& actions);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();
    void showChips();
    QWidget* chipFor(const std::vector<core::FormulaPtr>& filters, std::size_t index);

    Document& document_;
    const CurrentAnalysis& analysis_;
    const Scoping& scoping_;
    Lanes& lanes_;
    Actions& actions_;
    LineLabel* size_;
    QWidget* chips_;
    QWidget* clear_ = nullptr;
};

} // namespace dltl::ui
