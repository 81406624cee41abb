#include "events/event_table.h"

#include "events/event_cells.h"
#include "formula/glossary.h"
#include "log/display.h"
#include "widgets/text.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace dltl::ui {

EventTable::EventTable(Browsing& browsing, Inspection& inspection, Requests& requests)
    : TableView("Events"), browsing_(browsing), inspection_(inspection), requests_(requests) {
    horizontalHeader()->setSectionsClickable(true);
    horizontalHeader()->setStretchLastSection(false);
    onActivated = [this](const QModelIndex& index) {
        if (const Column column = columns_[index.column()]; column.part)
            inspection_.pick(*column.part);
        else if (column.attribute != nullptr)
            insertCondition(browsing_, requests_, *column.attribute, events_.begin + index.row());
    };
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, [this](int section) {
        if (const auto part = columns_[section].part)
            inspection_.pick(*part);
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!isFollowing_ && selectedRow() >= 0)
            browsing_.selectEvent(events_.begin + selectedRow());
    });
    connect(&browsing, &Browsing::selectionChanged, this, &EventTable::follow);
    connect(&inspection, &Inspection::truthChanged, this, &EventTable::follow);
    connect(&browsing, &Browsing::staleChanged, this,
            [this] { setStale(*this, browsing_.isStale()); });
    follow();
}

/// What explains a verdict comes first: the event, the attributes that were read, and the truths.
std::vector<EventTable::Column> EventTable::wantedColumns() const {
    const ListingPtr& listing = browsing_.listing();
    if (!listing)
        return {};
    const core::EventLog& log = listing->events();
    std::vector<Column> columns(1);
    std::set<const core::Column*> added{nullptr};
    const auto add = [&](const core::Column* attribute) {
        if (added.insert(attribute).second)
            columns.push_back({attribute});
    };
    add(core::activityColumn(log));
    if (listing->result)
        for (const core::Column* attribute : listing->result->attributesRead)
            add(attribute);
    for (const std::size_t part : inspection_.shownParts())
        columns.push_back({.part = part});
    add(log.column(core::Role::Time));
    // In XES and CSV logs the activity is an attribute as well as an atom.
    const core::Column* activity = log.column(core::Role::Activity);
    const core::Column* caseId = log.column(core::Role::Case);
    for (const core::Column& column : log.columns())
        if (&column != activity && &column != caseId)
            add(&column);
    add(caseId);
    return columns;
}

void EventTable::follow() {
    const QScopedValueRollback following(isFollowing_, true);
    const ListingPtr& listing = browsing_.listing();
    const auto event = browsing_.selectedEvent();
    const core::EventRange events =
        event ? listing->events().eventsOf(listing->events().traceOf(*event)) : core::EventRange{};
    const OpenLogPtr log = listing ? listing->log : nullptr;
    std::vector<Column> columns = event ? wantedColumns() : std::vector<Column>();
    const bool isSameTable = log == log_ && columns == columns_ && events.begin == events_.begin;
    const bool isSameFormula = result_ == inspection_.result();
    log_ = log;
    result_ = inspection_.result();
    events_ = events;
    columns_ = std::move(columns);

    QList<Cell> headers;
    for (const Column& column : columns_)
        headers.append(headerOf(column));
    if (isSameTable)
        grid().refresh(std::move(headers));
    else
        grid().show(std::move(headers), events.size(),
                    [this](int row, int column) { return cellAt(row, columns_[column]); });
    if (!isSameTable || !isSameFormula)
        fitColumns();
    showRow(event ? static_cast<int>(*event - events.begin) : -1);
    emptyState().say(event ? "" : "The events of the selected trace appear here.");
}

Cell EventTable::headerOf(const Column& column) const {
    constexpr qsizetype longestHead = 6;
    if (column.attribute != nullptr)
        return {.text = column.attribute == core::activityColumn(*log_->events)
                            ? "Event"
                            : qt(core::headingOf(*column.attribute)),
                .tip = qt(column.attribute->name) + ": " + qt(core::typeText(*column.attribute)) +
                       (column.attribute->holdsDates() ? ", in UTC" : "")};
    if (!column.part)
        return {.text = "#", .style = Cell::Number, .tip = "The event's position in its trace"};

    const std::size_t part = *column.part;
    const core::Formula& formula = *inspection_.parts()[part].formula;
    const QString head = formula.op == core::Op::Data ? "\"…\"" : qt(core::headOf(formula));
    const QString binding = inspection_.bindingOf(part);
    return {.text = number(part + 1) + ' ' +
                    (head.size() > longestHead + 1 ? head.left(longestHead).trimmed() + "…" : head),
            .style = Cell::MarkOnly | (part == inspection_.pickedPart() ? Cell::Bold : Cell::Plain),
            .tip = inspection_.textOf(part) + (binding.isEmpty() ? "" : '\n' + binding) +
                   "\nClick to colour the traces by this part."};
}

Cell EventTable::cellAt(int row, const Column& column) const {
    const core::EventIndex event = events_.begin + row;
    const bool isBreach = result_ && result_->breaches[event];
    Cell cell;
    if (column.part) {
        const Truth truth = inspection_.truthAt(*column.part, event);
        cell = {.text = truth == Truth::Unknown ? ""
                        : truth == Truth::True  ? "true"
                                                : "false",
                .style = Cell::MarkOnly,
                .mark = truth};
    } else if (column.attribute != nullptr) {
        cell = valueCell(*column.attribute, event);
    } else {
        cell = {.text = number(row + 1),
                .style = Cell::Number,
                .tip = isBreach ? "The rule is broken at this event" : "",
                .icon = isBreach ? "breach" : ""};
    }
    if (isBreach && (column.attribute == nullptr || column == columns_[1]))
        cell.style |= Cell::Bold;
    if (const Truth truth = inspection_.colouring().at(event); truth != Truth::Unknown)
        cell.tint = truth;
    return cell;
}

} // namespace dltl::ui
