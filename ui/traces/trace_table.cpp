#include "traces/trace_table.h"

#include "insight/counts_text.h"
#include "log/display.h"
#include "traces/strip.h"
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
    verticalHeader()->setDefaultSectionSize(rowHeightFor(fontMetrics()) + 5);
    horizontalHeader()->setSectionsClickable(true);
    horizontalHeader()->setSortIndicatorShown(true);
    // A click on the header would otherwise select a cell in each row.
    horizontalHeader()->disconnect(SIGNAL(sectionPressed(int)), this);
    horizontalHeader()->disconnect(SIGNAL(sectionEntered(int)), this);

    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &TraceTable::sortBy);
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
    return {*listing_, inspection_.colouring(), listing_->list.rows[row].trace,
            cell.adjusted(4, 4, -4, -6), fontMetrics().height()};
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
    const QString lastId =
        inOneLine(qt(listing_->events().traceId(listing_->log->profile.naturalOrder.back())));
    for (int column = Id; column < Events; ++column)
        setColumnHidden(column, false);
    setColumnWidth(Id,
                   std::clamp(widthOf(lastId) - 6, widthOf("Trace"), 9 * fontMetrics().height()));
    setColumnWidth(Verdict, widthOf("not applicable") + 4);
    setColumnWidth(GroupSize, widthOf("Traces"));
    setColumnWidth(Length, widthOf("Length"));
    setColumnWidth(Share, widthOf("99.9%") + 2 * fontMetrics().height());
    setColumnWidth(Events, 4 * fontMetrics().height());
}

void TraceTable::showOrder() {
    const core::TraceQuery& query = browsing_.filter().query;
    horizontalHeader()->setSortIndicator(static_cast<int>(query.order), query.isDescending
                                                                            ? Qt::DescendingOrder
                                                                            : Qt::AscendingOrder);
}

void TraceTable::sortBy(int column) {
    if (column == Events)
        return showOrder();
    TraceFilter filter = browsing_.filter();
    const auto order = static_cast<core::RowOrder>(column);
    filter.query.isDescending =
        order == filter.query.order ? !filter.query.isDescending : column == GroupSize;
    filter.query.order = order;
    browsing_.setFilter(std::move(filter));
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
