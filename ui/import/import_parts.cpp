#include "import/import_parts.h"

#include "base/text.h"
#include "log/import/import.h"
#include "panels.h"
#include "state/document.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QAction>
#include <QToolButton>

namespace dltl::ui {

void showReport(MessageList& list, const core::ImportReport& report) {
    list.clear();
    for (const bool wantsWarnings : {true, false})
        for (const auto& [topic, count, message, summary] : report.findings)
            if ((message.severity != core::Severity::Note) == wantsWarnings)
                list.add(message.severity, withFieldNames(message));
}

/// Its window title counts the warnings.
QWidget* makeImportReportPanel(const Document& document, Actions& actions) {
    auto* panel = new QWidget;
    auto* list = new MessageList("Import report");
    auto* path = new LineLabel("logPath", LineLabel::Tone::Muted);
    QAction* change = actions["file.options"];
    stack(*panel, {toolRow({path, nullptr, buttonFor(change, "Change the Options…")}), list}, list);

    const auto follow = [=, &document] {
        const OpenLogPtr& log = document.log();
        const core::ImportReport report = log ? log->report : core::ImportReport{};
        showReport(*list, report);
        path->say(log ? qt(log->source.path) : "");
        list->emptyState().say(list->count() > 0 ? ""
                               : log             ? "The log was read as it stands."
                                                 : "No log is open.");
        const std::size_t warnings = report.warningCount();
        panel->setWindowTitle(warnings == 0 ? "Import" : "Import (" + number(warnings) + ')');
    };
    QObject::connect(&document, &Document::logChanged, panel, follow);
    follow();
    return panel;
}

} // namespace dltl::ui
