#include "events/events_panel.h"

#include "events/event_table.h"
#include "traces/strip.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QSpinBox>

namespace dltl::ui {
namespace {

/// Shown for a trace that is too long for the table to show whole.
class Overview : public QWidget {
public:
    Overview(Browsing& browsing, const Inspection& inspection)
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
                     fontMetrics().height());
    }

    Browsing& browsing_;
    const Inspection& inspection_;
};

QString summaryOf(const Browsing& browsing, std::size_t trace) {
    const Listing& listing = *browsing.listing();
    QString id = qt(listing.events().traceId(trace));
    if (!listing.result || browsing.isStale())
        return id;
    if (listing.outcomes()->satisfies(trace))
        return id + " satisfies the rule";
    const core::EventRange events = listing.events().eventsOf(trace);
    const core::BitVector& breaches = listing.result->breaches;
    const std::size_t others = breaches.count(events.begin, events.end) - 1;
    return id + " breaks the rule at event " +
           number(breaches.findFirst(events.begin, events.end) - events.begin + 1) +
           (others > 0 ? " and " + number(others) + " more" : "");
}

} // namespace

EventsPanel::EventsPanel(Browsing& browsing, Inspection& inspection, Requests& requests,
                         Actions& actions) {
    auto* table = new EventTable(browsing, inspection, requests);
    auto* summary = new LineLabel("traceSummary");
    auto* overview = new Overview(browsing, inspection);
    auto* position = named(new QSpinBox, "position", "Go to event");
    position->setToolTip("Go to an event by its position (Ctrl+G)");
    position->setKeyboardTracking(false);
    QWidget* row = toolRow({summary, overview, plainLabel("Event"), position}, 2);
    stack(*this, {row, table}, table);

    const auto follow = [=, &browsing] {
        const auto event = browsing.selectedEvent();
        row->setVisible(event.has_value());
        overview->update();
        if (!event)
            return;
        const core::EventLog& log = browsing.listing()->events();
        summary->say(summaryOf(browsing, log.traceOf(*event)));
        const QSignalBlocker silence(position);
        position->setRange(1, static_cast<int>(log.eventsOf(log.traceOf(*event)).size()));
        position->setValue(static_cast<int>(log.positionOf(*event)));
    };
    connect(&browsing, &Browsing::selectionChanged, this, follow);
    connect(&browsing, &Browsing::staleChanged, this, follow);
    connect(&inspection, &Inspection::truthChanged, overview, qOverload<>(&QWidget::update));
    connect(position, &QSpinBox::valueChanged, this, [&browsing](int value) {
        if (const auto event = browsing.selectedEvent()) {
            const core::EventLog& log = browsing.listing()->events();
            browsing.selectEvent(log.eventsOf(log.traceOf(*event)).begin + value - 1);
        }
    });
    actions.add({"event.goTo", "Go to &Event…", QKeySequence("Ctrl+G")}, [position, &requests] {
        emit requests.panelRequested("events");
        position->setFocus();
        position->selectAll();
    });
    follow();
}

} // namespace dltl::ui
