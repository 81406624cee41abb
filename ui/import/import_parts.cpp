#include "import/import_parts.h"

#include "widgets/views.h"

namespace dltl::ui {

void showReport(MessageList& list, const core::ImportReport& report) {
    list.clear();
    for (const bool wantsWarnings : {true, false})
        for (const auto& [topic, count, message, summary] : report.findings)
            if ((message.severity != core::Severity::Note) == wantsWarnings)
                list.add(message.severity, withFieldNames(message));
}

} // namespace dltl::ui
