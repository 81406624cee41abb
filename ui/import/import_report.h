// What loading a log decided, changed or left out.
#pragma once

#include "log/import/import.h"

#include <QWidget>

namespace dltl::ui {

class Actions;
class MessageList;
class Workbench;

/// Core's messages name the console's flags. This names the import page's fields instead.
QString withFieldNames(QString message);

void showReport(MessageList& list, const core::ImportReport& report);

/// Its window title counts the warnings.
class ImportReportPanel : public QWidget {
public:
    ImportReportPanel(Workbench& workbench, Actions& actions);
};

} // namespace dltl::ui
