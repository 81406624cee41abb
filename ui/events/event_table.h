// The selected trace: a row for each event, with its attributes and the truth of each sub-formula.
#pragma once

#include "state/inspection.h"
#include "state/requests.h"
#include "widgets/views.h"

namespace dltl::ui {

class EventTable : public TableView {
public:
    EventTable(Browsing& browsing, Inspection& inspection, Requests& requests);

private:
    /// An attribute, a part of the formula, or with neither the position.
    struct Column {
        const core::Column* attribute = nullptr;
        std::optional<std::size_t> part;
        bool operator==(const Column&) const = default;
    };

    std::vector<Column> wantedColumns() const;
    void follow();
    Cell headerOf(const Column& column) const;
    Cell cellAt(int row, const Column& column) const;

    Browsing& browsing_;
    Inspection& inspection_;
    Requests& requests_;
    OpenLogPtr log_;
    core::ResultPtr result_;
    core::EventRange events_;
    std::vector<Column> columns_;
    bool isFollowing_ = false; ///< The selection is being set from the workbench's.
};

} // namespace dltl::ui
