#include "findings/findings_table.h"

#include "base/ranges.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "report/finding_words.h"
#include "widgets/steps.h"
#include "widgets/text.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace dltl::ui {
namespace {

using core::FindingOrder;

/// By column.
constexpr std::array findingOrders = {
    FindingOrder::Outcome,  FindingOrder::Outcome, FindingOrder::Case,
    FindingOrder::Rule,     FindingOrder::Kind,    FindingOrder::Time,
    FindingOrder::Resource, FindingOrder::Amount,  FindingOrder::Status};

} // namespace

FindingsTable::FindingsTable(FindingBrowsing& browsing, Lanes& lanes)
    : TableView("Findings"), browsing_(browsing), lane_(lanes) {
    setSelectionMode(ExtendedSelection);
    verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 8);
    sortWith([this](int column) {
        core::FindingQuery query = browsing_.query();
        query.isDescending = query.order == findingOrders[column]
                                 ? !query.isDescending
                                 : column == Amount || column == Mark;
        query.order = findingOrders[column];
        browsing_.setQuery(std::move(query));
    });
    connect(&browsing, &FindingBrowsing::changed, this, &FindingsTable::follow);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!isFollowing_)
            onSelected();
    });
}

void FindingsTable::showEvent(QShowEvent* /*event*/) {
    follow();
}

void FindingsTable::follow() {
    setStale(*this, browsing_.isStale());
    if (browsing_.listing() == listing_ || (!isVisible() && browsing_.listing()))
        return showOrder();
    const int row = selectionModel()->hasSelection() ? currentIndex().row() : -1;

    std::vector<std::pair<int, int>> ranges;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        ranges.emplace_back(range.top(), range.bottom());
    const int scrolled = verticalScrollBar()->value();
    const FindingListingPtr earlier = std::exchange(listing_, browsing_.listing());
    const bool isSameQuery = earlier && listing_ && earlier->query == listing_->query;
    const auto probesOf = [](const FindingListingPtr& it) {
        return it ? core::transformed(it->findings->all.rules(), &core::RuleFindings::probes)
                  : std::vector<std::shared_ptr<const core::ClaimProbes>>();
    };
    if (probesOf(earlier) != probesOf(listing_)) { // A review leaves the reasons as they are.
        lane_.cancel();
        reasons_.clear();
    }

    isFollowing_ = true;
    grid().show(
        {{"", Cell::MarkOnly, "The outcome"},
         {listing_ && listing_->list.group != nullptr ? qt(listing_->list.group->name) : ""},
         {"Case"},
         {"Rule"},
         {"What happened"},
         {"When", Cell::Number},
         {"Who"},
         {"Amount", Cell::Number},
         {"Status"}},
        listing_ ? listing_->list.rows.size() : 0, std::bind_front(&FindingsTable::cellAt, this));
    if (listing_) {
        const core::Register& all = listing_->findings->all;
        const QScopedValueRollback measuring(isPainting_, true);
        fitAround(Reason, 22);
        setColumnWidth(Mark, 2 * fontMetrics().height());
        setColumnWidth(
            Case, std::max(columnWidth(Case), idWidth(*listing_->findings->log, fontMetrics())));
        setColumnWidth(Status, fontMetrics().horizontalAdvance("confirmed") + 16);
        setColumnHidden(Status, listing_->query.view < core::FindingView::New &&
                                    !all.hasEarlierRun() &&
                                    listing_->findings->counts.outOfDate == 0);
        setColumnHidden(Group, listing_->list.group == nullptr);
        setColumnHidden(Rule, all.rules().size() == 1 || listing_->query.expansion);
        setColumnHidden(When, all.log().column(core::Role::Time) == nullptr);
        setColumnHidden(Who, all.log().column(core::Role::Resource) == nullptr);
        setColumnHidden(Amount, all.amounts().column() == nullptr);
        updateGeometries();
        verticalScrollBar()->setValue(isSameQuery ? scrolled : 0);
        restoreSelection(isSameQuery ? earlier : nullptr, row);
        // A comment leaves the rows as they are, and a verdict on the same ones may follow.
        if (isSameQuery && row >= 0 && probesOf(earlier) == probesOf(listing_) &&
            earlier->list.rows == listing_->list.rows) {
            QItemSelection same;
            for (const auto& [top, bottom] : ranges)
                same.select(grid().index(top, 0), grid().index(bottom, Status));
            selectionModel()->select(same, QItemSelectionModel::ClearAndSelect);
        }
    }
    isFollowing_ = false;
    showOrder();
    onSelected();
}

/// The same finding if it is still listed, and else the one that has moved up in its place.
void FindingsTable::restoreSelection(const FindingListingPtr& earlier, int row) {
    const std::vector<core::FindingRef>& rows = listing_->list.rows;
    if (!earlier || row < 0 || rows.empty())
        return showRow(0);
    const core::FindingRef place = earlier->list.rows[row];
    const auto same = std::ranges::find_if(rows, [&](core::FindingRef it) {
        return it.index == place.index &&
               it.in(listing_->findings->all).id == place.in(earlier->findings->all).id;
    });
    showRow(same != rows.end() ? static_cast<int>(same - rows.begin())
                               : std::min(row, static_cast<int>(rows.size()) - 1));
}

void FindingsTable::showOrder() {
    const core::FindingQuery& query = browsing_.query();
    horizontalHeader()->setSortIndicator(
        static_cast<int>(std::ranges::find(findingOrders, query.order) - findingOrders.begin()),
        query.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
}

std::optional<core::FindingRef> FindingsTable::currentFinding() const {
    if (!selectionModel()->hasSelection())
        return std::nullopt;
    return listing_->list
        .rows[selectionModel()->isSelected(currentIndex()) ? currentIndex().row() : selectedRow()];
}

std::vector<core::FindingId> FindingsTable::selectedIds() const {
    std::vector<core::FindingId> ids;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            ids.push_back(listing_->list.rows[row].in(listing_->findings->all).id);
    return ids;
}

std::size_t FindingsTable::selectedCount() const {
    std::size_t count = 0;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        count += range.height();
    return count;
}

void FindingsTable::selectNext() {
    int last = -1;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        last = std::max(last, range.bottom());
    if (last + 1 < grid().rowCount())
        setCurrentIndex(grid().index(last + 1, Case));
}

Cell FindingsTable::cellAt(int row, int column) {
    const core::Register& all = listing_->findings->all;
    const core::EventLog& log = all.log();
    const core::FindingRef place = listing_->list.rows[row];
    const core::Finding& finding = place.in(all);
    switch (column) {
    case Mark:
        return {.text = qt(nameOf(finding.outcome)),
                .style = Cell::MarkOnly,
                .tip = qt(core::concat(nameOf(finding.outcome), ": ", nameOf(finding.kind))),
                .mark = markOf(finding.outcome)};
    case Group: {
        const core::FindingRows& list = listing_->list;
        if (list.group == nullptr)
            return {};
        const std::uint64_t key = list.group->keyAt(list.groupSources[row]);
        const bool isFirst = row == 0 || list.group->keyAt(list.groupSources[row - 1]) != key;
        return {.text = key == core::noCell
                            ? "(no value)"
                            : qt(core::readableValueAt(*list.group, list.groupSources[row])),
                .style = isFirst ? Cell::Bold : Cell::Muted,
                .aside = isFirst ? number(list.groupSizes.at(key)) : ""};
    }
    case Case:
        return {qt(log.traceId(log.traceOf(finding.event))), Cell::KeepsEnd};
    case Rule:
        return {qt(all.rules()[place.rule].title), Cell::Wraps};
    case Reason:
        return {reasonAt(row), Cell::Wraps};
    case When: {
        const std::optional<core::Moment> time = all.timeOf(finding.event);
        return {!time ? "" : qt(core::readableDay(*log.column(core::Role::Time), *time)),
                Cell::Number};
    }
    case Who:
        return {finding.hasEvent && log.column(core::Role::Resource) != nullptr
                    ? qt(core::valueTextAt(*log.column(core::Role::Resource), finding.event))
                    : ""};
    case Amount:
        return {qt(core::moneyText(all.amounts().moneyOf(finding))), Cell::Number};
    default:
        const core::Review* review = all.reviewOf(finding.id);
        const core::ReviewStatus status = statusOf(finding, all);
        const bool isNew = status == core::ReviewStatus::Open && core::isListedAsNew(finding, all);
        return {all.hasOutOfDateReview(finding.id) ? "changed"
                : isNew                            ? "new"
                                                   : qt(nameOf(status)),
                isNew                                ? Cell::Bold
                : status == core::ReviewStatus::Open ? Cell::Muted
                                                     : Cell::Plain,
                review != nullptr ? qt(review->comment) : ""};
    }
}

QString FindingsTable::reasonAt(int row) {
    const core::FindingRef place = listing_->list.rows[row];
    const core::Register& all = listing_->findings->all;
    if (const auto known = reasons_.find(place.in(all).id); known != reasons_.end())
        return known->second;
    lacksReason_ = true;
    // What is copied or read aloud cannot wait.
    return isPainting_ ? qt(nameOf(place.in(all).kind)) + "…"
                       : reasons_[place.in(all).id] =
                             qt(core::reasonTextOf(place, all, all.evaluator(), all.job()));
}

void FindingsTable::paintEvent(QPaintEvent* event) {
    const QScopedValueRollback painting(isPainting_, true);
    lacksReason_ = false;
    TableView::paintEvent(event);
    if (lacksReason_ && !lane_.isBusy())
        wordReasons(rowAt(0));
}

void FindingsTable::wordReasons(int firstRow) {
    constexpr std::size_t mostKept = 20'000;
    const int inView = viewport()->height() / rowHeight(0) + 2;
    using Worded = std::unordered_map<core::FindingId, QString>;
    lane_.compute(
        [listing = listing_, first = std::max(0, firstRow - inView),
         end = std::min(grid().rowCount(), firstRow + 3 * inView)](core::Job& job,
                                                                   core::Evaluator& evaluator) {
            Worded worded;
            for (const core::FindingRef place :
                 std::span(listing->list.rows).subspan(first, end - first))
                worded[place.in(listing->findings->all).id] =
                    qt(core::reasonTextOf(place, listing->findings->all, evaluator, job));
            return worded;
        },
        [this](Worded worded) {
            if (reasons_.size() > mostKept)
                reasons_.clear();
            reasons_.merge(worded);
            QTimer::singleShot(0, viewport(),
                               qOverload<>(&QWidget::update)); // Once the lane is free again.
        },
        [](const core::Diagnostic&) {});
}

} // namespace dltl::ui
