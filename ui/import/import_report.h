// What loading a log decided, changed or left out.
#pragma once

#include "log/import/import.h"
#include "state/document.h"

#include <QWidget>

namespace dltl::ui {

class Actions;
class MessageList;

/// As a sentence that names the import page's fields, and not the console's flags.
QString withFieldNames(core::Diagnostic diagnostic);

void showReport(MessageList& list, const core::ImportReport& report);

/// Its window title counts the warnings.
class ImportReportPanel : public QWidget {
public:
    ImportReportPanel(const Document& document, Actions& actions);
};

} // namespace dltl::ui
