// The log's atoms and attributes. A double click types one.
#pragma once

#include "state/document.h"

#include <QWidget>

class QLineEdit;
class QTabBar;

namespace dltl::ui {

class TableView;
class Workbench;

class LogPanel : public QWidget {
public:
    explicit LogPanel(Workbench& workbench);

private:
    void follow();
    void showRows(const OpenLogPtr& log, bool areAtoms, const std::vector<std::uint32_t>& items);

    Workbench& workbench_;
    QTabBar* kind_;
    QLineEdit* search_;
    TableView* table_;
    Lane lane_;
};

} // namespace dltl::ui
