// The log's atoms and attributes. A double click types one.
#pragma once

#include "state/document.h"
#include "state/lane.h"

#include <QWidget>

class QLineEdit;
class QTabWidget;

namespace dltl::ui {

class TableView;
class Workbench;

class LogPanel : public QWidget {
public:
    explicit LogPanel(Workbench& workbench);

private:
    void follow();
    void showAtoms(const OpenLogPtr& log, const std::vector<core::AtomId>& atoms);
    void showAttributes(const OpenLogPtr& log);
    QString excuse(bool isEmpty) const;

    Workbench& workbench_;
    QTabWidget* tabs_;
    QLineEdit* search_;
    TableView* atoms_;
    TableView* attributes_;
    Lane lane_;
};

} // namespace dltl::ui
