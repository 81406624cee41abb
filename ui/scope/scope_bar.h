// Which traces everything is about, with a chip for each filter.
#pragma once

#include "formula/formula.h"

#include <QWidget>

class QHBoxLayout;

namespace dltl::ui {

class Actions;
class LineLabel;
class Workbench;

class ScopeBar : public QWidget {
public:
    ScopeBar(Workbench& workbench, Actions& actions);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();
    void showChips();
    QWidget* chipFor(const std::vector<core::FormulaPtr>& filters, std::size_t index);

    Workbench& workbench_;
    Actions& actions_;
    LineLabel* size_;
    QWidget* chips_;
    QWidget* clear_ = nullptr;
};

} // namespace dltl::ui
