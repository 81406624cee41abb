#include "logic/traces/trace_table.h"

#include "insight/counts_text.h"
#include "log/display.h"
#include "logic/traces/strip.h"
#include "widgets/steps.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QToolTip>

namespace dltl::ui {
namespace {

static_assert(static_cast<int>(core::RowOrder::Share) == TraceTable::Share,
              "each order is that of one column");

class StripDelegate : public CellDelegate {
public:
    StripDelegate(TraceTable& table, const Browsing& browsing, const Explaining& explaining)
        : CellDelegate(&table), table_(table), browsing_(browsing), explaining_(explaining) {}

    bool helpEvent(QHelpEvent* event, QAbstractItemView* view,
                   const QStyleOptionViewItem& /*option*/, const QModelIndex& index) override {
        QToolTip::showText(event->globalPos(),
                           plainTip(table_.stripOf(index.row()).tipAt(event->x())), view);
        return true;
    }

protected:
    void paintContent(QPainter& painter, const QStyleOptionViewItem& option,
                      const QModelIndex& index, const Cell& /*cell*/) const override {
        const Strip strip = table_.stripOf(index.row());
        strip.paint(painter, option.palette, browsing_.selectedEvent());
        if (const core::Explanation* explanation = explaining_.explanation())
            strip.paintExplanation(painter, option.palette, *explanation);
    }

private:
    TraceTable& table_;
    const Browsing& browsing_;
    const Explaining& explaining_;
};

} // namespace

TraceTable::TraceTable(Browsing& browsing, const Inspection& inspection,
                       const Explaining& explaining)
    : TableView("Traces"), browsing_(browsing), inspection_(inspection) {
    setItemDelegateForColumn(Events, new StripDelegate(*this, browsing, explaining));
    verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 5);
    sortWith([this](int column) {
        column == Events ? showOrder() : browsing_.sortBy(static_cast<core::RowOrder>(column));
    });
    connect(&browsing, &Browsing::filterChanged, this, &TraceTable::showOrder);
    connect(&browsing, &Browsing::listingChanged, this, &TraceTable::showListing);
    connect(&browsing, &Browsing::staleChanged, this,
            [this] { setStale(*this, browsing_.isStale()); });
    connect(&browsing, &Browsing::selectionChanged, this, [this] {
        const QScopedValueRollback following(isFollowing_, true);
        showRow(browsing_.selectedRow());
        viewport()->update();
    });
    connect(&inspection, &Inspection::truthChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&explaining, &Explaining::changed, viewport(), qOverload<>(&QWidget::update));
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!isFollowing_ && selectedRow() >= 0)
            browsing_.selectRow(selectedRow());
    });
}

Strip TraceTable::stripOf(int row) const {
    const QRect cell = visualRect(model()->index(row, Events));
    return {*listing_,
            inspection_.colouring(),
            listing_->list.rows[row].trace,
            cell.adjusted(4, 4, -4, -6),
            fontMetrics().height(),
            true};
}

void TraceTable::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    TableView::mousePressEvent(event);
    if (index.column() == Events)
        if (const auto picked = stripOf(index.row()).eventAt(event->pos().x()))
            browsing_.selectEvent(*picked);
}

void TraceTable::showListing() {
    const QScopedValueRollback following(isFollowing_, true);
    const ListingPtr earlier = std::exchange(listing_, browsing_.listing());
    const QByteArray widths = horizontalHeader()->saveState();
    grid().show(
        {{"Trace"},
         {"Verdict"},
         {.text = "Traces", .tip = "How many traces have these activities and this verdict"},
         {"Length", Cell::Number},
         {.text = "True at", .tip = "The share of the trace's events at which the formula is true"},
         {.text = "Events",
          .tip =
              "Each event is coloured by the formula's truth from there on. A triangle points at "
              "an event that breaks the rule. In the selected trace, dots mark the events that "
              "decide, and a line joins a trigger to its partner: dashed if that does not meet the "
              "rule."}},
        listing_ ? listing_->list.rows.size() : 0,
        [this](int row, int column) { return cellAt(row, column); });
    if (!listing_)
        return;
    earlier ? void(horizontalHeader()->restoreState(widths)) : fitToLog();
    setColumnHidden(GroupSize, !listing_->isGrouped);
    setColumnHidden(Verdict, !listing_->result);
    setColumnHidden(Share, !listing_->result);
    showOrder();
}

void TraceTable::fitToLog() {
    const auto widthOf = [this](const QString& text) {
        return fontMetrics().horizontalAdvance(text) + fontMetrics().height() + 10;
    };
    for (int column = Id; column < Events; ++column)
        setColumnHidden(column, false);
    setColumnWidth(Id, idWidth(*listing_->log, fontMetrics()));
    setColumnWidth(Verdict, widthOf("unknown") + 10);
    setColumnWidth(GroupSize, widthOf("Traces"));
    setColumnWidth(Length, widthOf("Length") - 4);
    setColumnWidth(Share, widthOf("99.9%") + fontMetrics().height());
    setColumnWidth(Events, 4 * fontMetrics().height());
}

void TraceTable::showOrder() {
    const core::TraceQuery& query = browsing_.filter().query;
    horizontalHeader()->setSortIndicator(
        query.order > core::RowOrder::Share ? -1 : static_cast<int>(query.order),
        query.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
}

Cell TraceTable::cellAt(int row, int column) const {
    const auto [trace, groupSize] = listing_->list.rows[row];
    const core::EventRange events = listing_->events().eventsOf(trace);
    const Colouring& colouring = inspection_.colouring();
    switch (column) {
    case Id:
        return {qt(listing_->events().traceId(trace)), Cell::KeepsEnd};
    case Verdict: {
        if (!listing_->result)
            return {};
        const core::Outcome verdict = listing_->outcomes()->of(trace);
        return {.text = qt(core::nameOf(verdict)), .mark = markOf(verdict)};
    }
    case GroupSize:
        return {number(groupSize), Cell::Number};
    case Length:
        return {number(events.size()), Cell::Number};
    case Share: {
        if (!colouring.covers(events))
            return {};
        const std::size_t trueCount = colouring.truth->count(events.begin, events.end);
        core::Tally share;
        share.add(core::Outcome::Passed, trueCount);
        share.add(colouring.worstIn(events), events.size() - trueCount);
        return {.text = qt(core::percentText(trueCount, events.size())),
                .style = Cell::Number,
                .share = share};
    }
    default:
        return {};
    }
}

} // namespace dltl::ui
