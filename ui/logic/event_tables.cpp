// The selected trace's events, under an overview of it, and the selected event's values.
#include "panels.h"

#include "log/display.h"
#include "log/event_log.h"
#include "logic/traces/strip.h"
#include "state/browsing.h"
#include "state/inspection.h"
#include "state/requests.h"
#include "table/column.h"
#include "views/event_columns.h"
#include "views/event_table.h"
#include "views/result_words.h"
#include "widgets/actions.h"
#include "widgets/cells.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QSpinBox>

namespace dltl::ui {
namespace {

Cell valueCell(const core::Column& column, core::EventIndex event) {
    const QString shown = qt(core::readableValueAt(column, event));
    const QString exact = qt(core::valueTextAt(column, event));
    return {shown, column.isCoded() || column.holdsDates() ? Cell::Plain : Cell::Number,
            shown == exact ? "" : exact};
}

/// Types into the formula the condition that an event has the value that this one has.
void insertCondition(const Browsing& browsing, Requests& requests, const core::Column& column,
                     core::EventIndex event) {
    const core::EventLog& log = browsing.listing()->events();
    emit requests.insertionRequested([&](std::string_view before) {
        return core::conditionSnippet(column, event, log, before);
    });
}

/// Shown for a trace that is too long for the table to show whole.
class TraceOverview : public QWidget {
public:
    TraceOverview(Browsing& browsing, const Inspection& inspection)
        : browsing_(browsing), inspection_(inspection) {
        setObjectName("overview");
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setOpacity(browsing_.isStale() ? staleOpacity : 1);
        if (const auto shown = strip())
            shown->paint(painter, palette(), browsing_.selectedEvent());
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (const auto shown = strip())
            if (const auto picked = shown->eventAt(event->pos().x()))
                browsing_.selectEvent(*picked);
    }

private:
    std::optional<Strip> strip() const {
        constexpr std::size_t shortestShown = 9;
        const auto event = browsing_.selectedEvent();
        if (!event)
            return std::nullopt;
        const Listing& listing = *browsing_.listing();
        const std::size_t trace = listing.events().traceOf(*event);
        if (listing.events().eventsOf(trace).size() < shortestShown)
            return std::nullopt;
        return Strip(listing, inspection_.colouring(), trace, rect().adjusted(6, 3, -6, -2),
                     fontMetrics().height(), false);
    }

    Browsing& browsing_;
    const Inspection& inspection_;
};

/// The selected trace: a row for each event, with its attributes and the truth of each sub-formula.
class EventTable : public TableView {
public:
    EventTable(Browsing& browsing, Inspection& inspection, Requests& requests)
        : TableView("Events"), browsing_(browsing), inspection_(inspection) {
        horizontalHeader()->setSectionsClickable(true);
        horizontalHeader()->setStretchLastSection(false);
        onActivated = [this, &requests](const QModelIndex& index) {
            if (const Column column = columns_[index.column()]; column.part)
                inspection_.pick(*column.part);
            else if (column.attribute != nullptr)
                insertCondition(browsing_, requests, *column.attribute,
                                events_.begin + index.row());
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

private:
    using Column = core::EventTableColumn;

    void follow() {
        const QScopedValueRollback following(isFollowing_, true);
        const ListingPtr& listing = browsing_.listing();
        const auto event = browsing_.selectedEvent();
        const core::EventRange events = browsing_.selectedTrace();
        const OpenLogPtr log = listing ? listing->log : nullptr;
        std::vector<Column> columns =
            event && listing
                ? core::eventTableColumnsOf(listing->events(), listing->result.get(),
                                            inspection_.parts(), inspection_.shownParts(),
                                            inspection_.pickedPart())
                : std::vector<Column>();
        const bool isSameTable =
            log == log_ && columns == columns_ && events.begin == events_.begin;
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

    Cell headerOf(const Column& column) const {
        if (column.attribute != nullptr)
            return {.text = column.attribute == core::activityColumn(*log_->events)
                                ? "Event"
                                : qt(column.attribute->name),
                    .tip =
                        qt(column.attribute->name) + ": " + qt(core::typeText(*column.attribute))};
        if (!column.part)
            return {.text = "#", .style = Cell::Number, .tip = "The event's position in its trace"};

        const std::size_t part = *column.part;
        const QString binding = inspection_.bindingOf(part);
        return {.text = qt(core::headingOfPart(*result_->tree, part,
                                               inspection_.textOf(part).toStdString())),
                .style =
                    Cell::MarkOnly | (part == inspection_.pickedPart() ? Cell::Bold : Cell::Plain),
                .tip = "Part " + number(part + 1) + ": " + inspection_.textOf(part) +
                       (binding.isEmpty() ? "" : '\n' + binding) +
                       "\nClick to colour the traces by this part."};
    }

    Cell cellAt(int row, const Column& column) const {
        const core::EventIndex event = events_.begin + row;
        const bool isBreach = result_ && result_->breaches[event];
        Cell cell;
        if (column.part) {
            const Truth truth = inspection_.truthAt(*column.part, event);
            cell = {.text = wordFor(truth), .style = Cell::MarkOnly, .mark = truth};
        } else if (column.attribute != nullptr) {
            cell = valueCell(*column.attribute, event);
        } else {
            cell = {.text = number(row + 1),
                    .style = Cell::Number,
                    .tip = isBreach ? qt(core::breachText(*result_, event)) : "",
                    .icon = isBreach ? "breach" : ""};
        }
        if (isBreach && (column.attribute == nullptr || column == columns_[1]))
            cell.style |= Cell::Bold;
        if (const Truth truth = inspection_.colouring().at(event); truth != Truth::None)
            cell.tint = truth;
        return cell;
    }

    Browsing& browsing_;
    Inspection& inspection_;
    OpenLogPtr log_;
    core::ResultPtr result_;
    core::EventRange events_;
    std::vector<Column> columns_;
    bool isFollowing_ = false; ///< The selection is being set from the workbench's.
};

} // namespace

QWidget* makeEventsPanel(Browsing& browsing, Inspection& inspection, Requests& requests,
                         Actions& actions) {
    auto* panel = new QWidget;
    auto* table = new EventTable(browsing, inspection, requests);
    auto* summary = new LineLabel("traceSummary");
    auto* overview = new TraceOverview(browsing, inspection);
    auto* position = named(new QSpinBox, "position", "Go to event");
    position->setToolTip("Go to an event by its position (Ctrl+G)");
    position->setKeyboardTracking(false);
    QWidget* row = toolRow({summary, overview, plainLabel("Event"), position}, 2);
    stack(*panel, {row, table}, table);

    const auto follow = [=, &browsing] {
        const auto event = browsing.selectedEvent();
        row->setVisible(event.has_value());
        overview->update();
        if (!event)
            return;
        const core::EventLog& log = browsing.listing()->events();
        const core::ResultPtr& result = browsing.listing()->result;
        summary->say(result && !browsing.isStale()
                         ? qt(core::traceOutcomeText(*result, log.traceOf(*event)))
                         : qt(log.traceId(log.traceOf(*event))));
        const QSignalBlocker silence(position);
        position->setRange(1, static_cast<int>(browsing.selectedTrace().size()));
        position->setValue(static_cast<int>(log.positionOf(*event)));
    };
    QObject::connect(&browsing, &Browsing::selectionChanged, panel, follow);
    QObject::connect(&browsing, &Browsing::staleChanged, panel, follow);
    QObject::connect(&inspection, &Inspection::truthChanged, overview,
                     qOverload<>(&QWidget::update));
    QObject::connect(position, &QSpinBox::valueChanged, panel, [&browsing](int value) {
        if (browsing.selectedEvent())
            browsing.selectEvent(browsing.selectedTrace().begin + value - 1);
    });
    actions.add({"event.goTo", "Go to &Event…", QKeySequence("Ctrl+G")}, [position, &requests] {
        emit requests.panelRequested("events");
        position->setFocus();
        position->selectAll();
    });
    follow();
    return panel;
}

QWidget* makeDetailsPanel(const Browsing& browsing, Requests& requests) {
    auto* panel = new QWidget;
    auto* table = new TableView("Event details");
    stack(*panel, {table, hintRow("Double-click a value to test for it.")}, table);
    table->stackColumns();

    const auto follow = [table, &browsing] {
        const auto event = browsing.selectedEvent();
        const ListingPtr& listing = browsing.listing();
        const auto columns = event ? core::columnsOfDetails(listing->events(), *event)
                                   : std::vector<const core::Column*>();
        // It holds on to the listing, whose log has the columns.
        table->grid().show({{"Attribute"}, {"Value"}}, columns.size(),
                           [listing, at = event.value_or(0), columns](int row, int column) {
                               if (column == 0)
                                   return Cell{qt(columns[row]->name), Cell::Muted | Cell::Small};
                               if (columns[row]->at(at).is(core::Value::Kind::None))
                                   return Cell{"no value", Cell::Muted};
                               const Cell value = valueCell(*columns[row], at);
                               return Cell{value.text, Cell::Plain, value.tip};
                           });
        table->emptyState().say(event ? "" : "The values of the selected event appear here.");
    };
    table->onActivated = [&browsing, &requests](const QModelIndex& index) {
        if (const auto event = browsing.selectedEvent())
            insertCondition(
                browsing, requests,
                *core::columnsOfDetails(browsing.listing()->events(), *event)[index.row()], *event);
    };
    QObject::connect(&browsing, &Browsing::selectionChanged, panel, follow);
    follow();
    return panel;
}

} // namespace dltl::ui
