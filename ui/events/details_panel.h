// Every value of the selected event.
#pragma once

#include "log/column.h"

#include <QWidget>

namespace dltl::ui {

class TableView;
class Workbench;

class DetailsPanel : public QWidget {
public:
    explicit DetailsPanel(Workbench& workbench);

private:
    void follow();

    Workbench& workbench_;
    TableView* table_;
    std::vector<const core::Column*> columns_; ///< Of each row.
};

} // namespace dltl::ui
