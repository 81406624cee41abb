// Which traces are listed, and the one trace and event that all views have selected.
#pragma once

#include "state/live_check.h"
#include "state/notices.h"
#include "state/scoping.h"
#include "views/trace_listing.h"

namespace dltl::ui {

using BitsPtr = std::shared_ptr<const core::BitVector>;
using Listing = core::TraceListing;
using ListingPtr = std::shared_ptr<const Listing>;

struct TraceFilter {
    core::TraceQuery query;
    QString search;
    BitsPtr subset; ///< Of traces, as picked in a chart; null for all.
    QString subsetLabel;
    core::ResultPtr subsetBasis; ///< The result that the subset depends on, and ends with; or null.
};

class Browsing : public QObject {
    Q_OBJECT

public:
    Browsing(Document& document, Scoping& scoping, LiveCheck& live, Lanes& lanes, Notices& notices);

    /// Null while no log is open.
    const ListingPtr& listing() const { return listing_; }
    /// Whether the listing's verdicts are those of an earlier formula.
    bool isStale() const;
    /// Whether the listing has yet to follow the filter.
    bool isFiltering() const { return isFiltering_; }

    const TraceFilter& filter() const { return filter_; }
    void setFilter(TraceFilter filter);
    void changeFilter(const std::function<void(TraceFilter&)>& change);
    /// Shows exactly these traces, as a jump that Back undoes.
    void narrowTo(BitsPtr subset, QString label, core::VerdictFilter verdict,
                  core::ResultPtr basis = nullptr);
    /// To the traces that a row of variants stands for. Its first trace's id follows `lead`.
    void narrowToRow(std::size_t row, const QString& lead);
    void listAll() { narrowTo(nullptr, {}, core::VerdictFilter::All); }

    /// The bits whose share orders the rows, if not those of the whole formula.
    void setShareOf(BitsPtr truth);

    std::optional<core::EventIndex> selectedEvent() const { return selected_; }
    /// -1 if there is none.
    int selectedRow() const;
    /// The events of that event's trace; none if there is none.
    core::EventRange selectedTrace() const;
    /// Its trace need not be listed.
    void selectEvent(core::EventIndex event);

    /// As a click on the heading of that column asks.
    void sortBy(core::RowOrder order);
    /// At the first event that breaks the rule, if any does.
    void selectRow(std::size_t row) { selectEvent(listing_->firstOfInterest(row)); }
    void jumpToViolation(bool isForward);
    /// From the selected event through the listed traces, going round at the end.
    std::optional<core::EventIndex> nextAmong(const core::BitVector& bits, bool isForward) const;

signals:
    void aboutToNarrow();
    void filterChanged();
    void listingChanged();
    void staleChanged();
    void selectionChanged();

private:
    bool dropOutdatedFilters();
    void relist(int delayMilliseconds = 0);
    void adopt(ListingPtr listing);

    Document& document_;
    Scoping& scoping_;
    LiveCheck& live_;
    Notices& notices_;
    TraceFilter filter_;

    BitsPtr shareOf_;
    ListingPtr listing_;
    core::ResultPtr requested_;
    bool isFiltering_ = false;
    std::optional<core::EventIndex> selected_;
    bool isSelectionChosen_ = false; ///< By the user, and so worth keeping through an edit.
    std::shared_ptr<core::TraceSearch> search_; ///< Only the lane touches it.
    Lane lane_;
};

} // namespace dltl::ui
