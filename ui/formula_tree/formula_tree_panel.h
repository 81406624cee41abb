// How the formula was read. Picking a part colours the traces by it.
#pragma once

#include <QWidget>

namespace dltl::ui {

class Workbench;

class FormulaTreePanel : public QWidget {
public:
    explicit FormulaTreePanel(Workbench& workbench);
};

} // namespace dltl::ui
