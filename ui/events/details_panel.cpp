// Every value of the selected event.
#include "panels.h"

#include "events/event_cells.h"
#include "log/column.h"
#include "log/display.h"
#include "state/browsing.h"
#include "state/requests.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

namespace dltl::ui {
namespace {

class DetailsPanel : public QWidget {
public:
    DetailsPanel(const Browsing& browsing, Requests& requests)
        : browsing_(browsing), requests_(requests) {
        stack(*this, {table_, hintRow("Double-click a value to test for it.")}, table_);
        table_->stackColumns();
        table_->onActivated = [this](const QModelIndex& index) {
            if (const auto event = browsing_.selectedEvent())
                insertCondition(browsing_, requests_, *columns_[index.row()], *event);
        };
        connect(&browsing, &Browsing::selectionChanged, this, &DetailsPanel::follow);
        follow();
    }

private:
    void follow() {
        const auto event = browsing_.selectedEvent();
        const ListingPtr listing = browsing_.listing();
        columns_.clear();
        if (event) {
            const core::EventLog& log = listing->events();
            for (const core::Column& column : log.columns())
                if (!core::repeatsAnAttribute(column, log))
                    columns_.push_back(&column);
            std::ranges::stable_partition(columns_, [&](const core::Column* column) {
                return !column->at(*event).is(core::Value::Kind::None);
            });
        }
        table_->grid().show(
            {{"Attribute"}, {"Value"}}, columns_.size(),
            [listing, at = event.value_or(0), columns = columns_](int row, int column) {
                if (column == 0)
                    return Cell{qt(core::headingOf(*columns[row])), Cell::Muted | Cell::Small};
                return columns[row]->at(at).is(core::Value::Kind::None)
                           ? Cell{"no value", Cell::Muted}
                           : Cell{valueCell(*columns[row], at).text};
            });

        table_->emptyState().say(event ? "" : "The values of the selected event appear here.");
    }

    const Browsing& browsing_;
    Requests& requests_;
    TableView* table_ = new TableView("Event details");
    std::vector<const core::Column*> columns_; ///< Of each row.
};

} // namespace

QWidget* makeDetailsPanel(const Browsing& browsing, Requests& requests) {
    return new DetailsPanel(browsing, requests);
}

} // namespace dltl::ui
