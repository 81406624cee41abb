// How the formula was read. Picking a part colours the traces by it.
#pragma once

#include "state/inspection.h"

#include <QWidget>

namespace dltl::ui {

class FormulaTreePanel : public QWidget {
public:
    FormulaTreePanel(const LiveCheck& live, const Browsing& browsing, Inspection& inspection);
};

} // namespace dltl::ui
