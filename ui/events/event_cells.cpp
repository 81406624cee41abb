#include "events/event_cells.h"

#include "log/display.h"
#include "widgets/text.h"

namespace dltl::ui {

Cell valueCell(const core::Column& column, core::EventIndex event) {
    return {qt(core::valueText(column, column.at(event))),
            column.isCoded() || column.holdsDates() ? Cell::Plain : Cell::Number};
}

void insertCondition(const Browsing& browsing, Requests& requests, const core::Column& column,
                     core::EventIndex event) {
    const core::EventLog& log = browsing.listing()->events();
    emit requests.insertionRequested([&](std::string_view before) {
        return core::conditionSnippet(column, column.at(event), log, before);
    });
}

} // namespace dltl::ui
