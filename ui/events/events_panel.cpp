#include "events/events_panel.h"

#include "events/event_table.h"
#include "state/workbench.h"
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
    explicit Overview(Workbench& workbench) : workbench_(workbench) {
        setObjectName("overview");
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setOpacity(workbench_.browsing.isStale() ? staleOpacity : 1);
        if (const auto shown = strip())
            shown->paint(painter, palette(), workbench_.browsing.selectedEvent());
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (const auto shown = strip())
            if (const auto picked = shown->eventAt(event->pos().x()))
                workbench_.browsing.selectEvent(*picked);
    }

private:
    std::optional<Strip> strip() const {
        constexpr std::size_t shortestShown = 9;
        const auto event = workbench_.browsing.selectedEvent();
        if (!event)
            return std::nullopt;
        const Listing& listing = *workbench_.browsing.listing();
        const std::size_t trace = listing.events().traceOf(*event);
        if (listing.events().eventsOf(trace).size() < shortestShown)
            return std::nullopt;
        return Strip(listing, workbench_.inspection.colouring(), trace,
                     rect().adjusted(6, 3, -6, -2), fontMetrics().height());
    }

    Workbench& workbench_;
};

QString summaryOf(const Browsing& browsing, std::size_t trace) {
    const Listing& listing = *browsing.listing();
    QString id = qt(listing.events().traceId(trace));
    if (!listing.checked || browsing.isStale())
        return id;
    if (listing.verdicts()->satisfies(trace))
        return id + " satisfies the rule";
    const core::EventRange events = listing.events().eventsOf(trace);
    const core::BitVector& breaches = listing.checked->breaches;
    const std::size_t others = breaches.count(events.begin, events.end) - 1;
    return id + " breaks the rule at event " +
           number(breaches.findFirst(events.begin, events.end) - events.begin + 1) +
           (others > 0 ? " and " + number(others) + " more" : "");
}

} // namespace

EventsPanel::EventsPanel(Workbench& workbench, Actions& actions) {
    auto* table = new EventTable(workbench);
    auto* summary = new LineLabel("traceSummary");
    auto* overview = new Overview(workbench);
    auto* position = new QSpinBox;
    position->setObjectName("position");
    position->setAccessibleName("Go to event");
    position->setToolTip("Go to an event by its position (Ctrl+G)");
    position->setKeyboardTracking(false);
    QWidget* row = toolRow({summary, overview, plainLabel("Event"), position}, 2);
    stack(*this, {row, table}, table);

    Browsing& browsing = workbench.browsing;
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
    connect(&workbench.inspection, &Inspection::truthChanged, overview,
            qOverload<>(&QWidget::update));
    connect(position, &QSpinBox::valueChanged, this, [&browsing](int value) {
        if (const auto event = browsing.selectedEvent()) {
            const core::EventLog& log = browsing.listing()->events();
            browsing.selectEvent(log.eventsOf(log.traceOf(*event)).begin + value - 1);
        }
    });
    actions.add({"event.goTo", "Go to &Event…", QKeySequence("Ctrl+G")}, [position, &workbench] {
        emit workbench.panelRequested("events");
        position->setFocus();
        position->selectAll();
    });
    follow();
}

} // namespace dltl::ui
