#include "findings/findings_table.h"

#include "base/ranges.h"
#include "views/finding_words.h"
#include "views/tables/findings_table.h"
#include "widgets/steps.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace dltl::ui {

using core::FindingsColumn;

FindingsTable::FindingsTable(FindingBrowsing& browsing, Lanes& lanes)
    : TableView("Findings"), browsing_(browsing), lane_(lanes) {
    setSelectionMode(ExtendedSelection);
    verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 8);
    sortWith([this](int column) { browsing_.setQuery(sortedByColumn(browsing_.query(), column)); });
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
    const bool hasSameReasons = probesOf(earlier) == probesOf(listing_); // As after a review.
    if (!hasSameReasons) {
        lane_.cancel();
        reasons_.clear();
    }

    isFollowing_ = true;
    if (!listing_) {
        grid().showTable({core::findingsHeaders(nullptr)});
    } else {
        const QScopedValueRollback measuring(isPainting_, true);
        showRows();
        verticalScrollBar()->setValue(isSameQuery ? scrolled : 0);
        if (isSameQuery && hasSameReasons && earlier->list.rows.size() < listing_->list.rows.size())
            // An undone review has brought findings back, and the next key is meant for them.
            showRow(static_cast<int>(
                std::ranges::mismatch(earlier->list.rows, listing_->list.rows).in1 -
                earlier->list.rows.begin()));
        else
            restoreSelection(isSameQuery ? earlier : nullptr, row);
        // A comment leaves the rows as they are, and a verdict on the same ones may follow.
        if (isSameQuery && row >= 0 && hasSameReasons &&
            earlier->list.rows == listing_->list.rows) {
            QItemSelection same;
            for (const auto& [top, bottom] : ranges)
                same.select(grid().index(top, 0), grid().index(bottom, FindingsColumn::Status));
            selectionModel()->select(same, QItemSelectionModel::ClearAndSelect);
        }
    }
    isFollowing_ = false;
    showOrder();
    onSelected();
}

void FindingsTable::showRows() {
    const FindingsSnapshot& found = *listing_->findings;
    const core::CellTable table = tableOfFindings(listing_->list, listing_->query, found.all, found,
                                                  std::bind_front(&FindingsTable::reasonOf, this));
    grid().showTable(table, listing_);
    fitAround(FindingsColumn::Reason, 22);
    setColumnWidth(FindingsColumn::Mark, 2 * fontMetrics().height());
    setColumnWidth(FindingsColumn::Case,
                   std::max(columnWidth(FindingsColumn::Case), idWidth(*found.log, fontMetrics())));
    setColumnWidth(FindingsColumn::Status, fontMetrics().horizontalAdvance("confirmed") + 16);
    hideColumns(table.hiddenColumns);
    updateGeometries();
}

/// The same finding if it is still listed, and else the one that has moved up in its place.
void FindingsTable::restoreSelection(const FindingListingPtr& earlier, int row) {
    const std::vector<core::FindingRef>& rows = listing_->list.rows;
    if (!earlier || row < 0 || rows.empty())
        return showRow(0);
    const auto same = rowOfFinding(earlier->list.rows[row], earlier->findings->all, listing_->list,
                                   listing_->findings->all);
    showRow(static_cast<int>(same.value_or(std::min<std::size_t>(row, rows.size() - 1))));
}

void FindingsTable::showOrder() {
    const core::FindingQuery& query = browsing_.query();
    horizontalHeader()->setSortIndicator(
        sortColumnOf(query), query.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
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
        setCurrentIndex(grid().index(last + 1, FindingsColumn::Case));
}

std::string FindingsTable::reasonOf(core::FindingRef place) {
    const core::Register& all = listing_->findings->all;
    if (const auto known = reasons_.find(place.in(all).id); known != reasons_.end())
        return known->second;
    lacksReason_ = true;
    // What is copied or read aloud cannot wait.
    return isPainting_
               ? std::string(nameOf(place.in(all).kind)) + "…"
               : reasons_[place.in(all).id] = reasonTextOf(place, all, all.evaluator(), all.job());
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
    lane_.compute(
        [listing = listing_, first = std::max(0, firstRow - inView),
         end = std::min(grid().rowCount(), firstRow + 3 * inView)](core::Job& job,
                                                                   core::Evaluator& evaluator) {
            Reasons worded;
            for (const core::FindingRef place :
                 std::span(listing->list.rows).subspan(first, end - first))
                worded[place.in(listing->findings->all).id] =
                    reasonTextOf(place, listing->findings->all, evaluator, job);
            return worded;
        },
        [this](Reasons worded) {
            if (reasons_.size() > mostKept)
                reasons_.clear();
            reasons_.merge(worded);
            QTimer::singleShot(0, viewport(),
                               qOverload<>(&QWidget::update)); // Once the lane is free again.
        },
        [](const core::Diagnostic&) {});
}

} // namespace dltl::ui
