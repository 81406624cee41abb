#include "events/event_cells.h"

#include "log/display.h"
#include "state/workbench.h"
#include "widgets/text.h"

namespace dltl::ui {

Cell valueCell(const core::Column& column, core::EventIndex event) {
    return {qt(core::valueText(column, column.at(event))),
            column.isCoded() || column.holdsDates() ? Cell::Plain : Cell::Number};
}

void insertCondition(Workbench& workbench, const core::Column& column, core::EventIndex event) {
    const core::EventLog& log = workbench.browsing.listing()->events();
    emit workbench.insertionRequested([&](std::string_view before) {
        return core::conditionSnippet(column, column.at(event), log, before);
    });
}

} // namespace dltl::ui
