#include "import/import_report.h"

#include "import/option_fields.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QAction>
#include <QToolButton>

namespace dltl::ui {

QString withFieldNames(core::Diagnostic diagnostic) {
    diagnostic.message = diagnostic.worded([](std::string_view option, std::string_view value) {
        return ("“" + (value.empty() ? fieldLabel(option) : choiceLabel(option, value)) + "”")
            .toStdString();
    });
    return sentenceOf(diagnostic);
}

void showReport(MessageList& list, const core::ImportReport& report) {
    list.clear();
    for (const bool wantsWarnings : {true, false})
        for (const auto& [topic, count, message, summary] : report.findings)
            if ((message.severity != core::Severity::Note) == wantsWarnings)
                list.add(message.severity, withFieldNames(message));
}

ImportReportPanel::ImportReportPanel(const Document& document, Actions& actions) {
    auto* list = new MessageList("Import report");
    auto* path = new LineLabel("logPath", LineLabel::Tone::Muted);
    QAction* change = actions["file.options"];
    stack(*this, {toolRow({path, nullptr, buttonFor(change, "Change the Options…")}), list}, list);

    const auto follow = [=, this, &document] {
        const OpenLogPtr& log = document.log();
        const core::ImportReport report = log ? log->report : core::ImportReport{};
        showReport(*list, report);
        path->say(log ? qt(log->source.path) : "");
        list->emptyState().say(list->count() > 0 ? ""
                               : log             ? "The log was read as it stands."
                                                 : "No log is open.");
        const std::size_t warnings = report.warningCount();
        setWindowTitle(warnings == 0 ? "Import" : "Import (" + number(warnings) + ')');
    };
    connect(&document, &Document::logChanged, this, follow);
    follow();
}

} // namespace dltl::ui
