// Every value of the selected event.
#pragma once

#include "log/column.h"
#include "state/browsing.h"
#include "state/requests.h"

#include <QWidget>

namespace dltl::ui {

class TableView;

class DetailsPanel : public QWidget {
public:
    DetailsPanel(const Browsing& browsing, Requests& requests);

private:
    void follow();

    const Browsing& browsing_;
    Requests& requests_;
    TableView* table_;
    std::vector<const core::Column*> columns_; ///< Of each row.
};

} // namespace dltl::ui
