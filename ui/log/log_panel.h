// The log's atoms and attributes. A double click types one.
#pragma once

#include "state/document.h"
#include "state/notices.h"
#include "state/requests.h"

#include <QWidget>

class QLineEdit;
class QTabWidget;

namespace dltl::ui {

class TableView;

class LogPanel : public QWidget {
public:
    LogPanel(const Document& document, Lanes& lanes, Notices& notices, Requests& requests);

private:
    void follow();
    void showAtoms(const OpenLogPtr& log, const std::vector<core::AtomId>& atoms);
    void showAttributes(const OpenLogPtr& log);
    QString excuse(bool isEmpty) const;

    const Document& document_;
    Notices& notices_;
    Requests& requests_;
    QTabWidget* tabs_;
    QLineEdit* search_;
    TableView* atoms_;
    TableView* attributes_;
    Lane lane_;
};

} // namespace dltl::ui
