// The selected trace: a row for each event, with its attributes and the truth of each sub-formula.
#pragma once

#include "state/browsing.h"
#include "widgets/views.h"

namespace dltl::ui {

class Workbench;

class EventTable : public TableView {
public:
    explicit EventTable(Workbench& workbench);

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

    Workbench& workbench_;
    OpenLogPtr log_;
    CheckedPtr checked_;
    core::EventRange events_;
    std::vector<Column> columns_;
    bool isFollowing_ = false; ///< The selection is being set from the workbench's.
};

} // namespace dltl::ui
