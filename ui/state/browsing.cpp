#include "state/browsing.h"

namespace dltl::ui {

Browsing::Browsing(Document& document, Scoping& scoping, LiveCheck& live, Lanes& lanes,
                   Notices& notices)
    : document_(document), scoping_(scoping), live_(live), notices_(notices), lane_(lanes) {
    connect(&document, &Document::logChanged, this, [this] {
        filter_ = {{.groupsByVariant = filter_.query.groupsByVariant}};
        search_ = std::make_shared<core::TraceSearch>();
        shareOf_ = nullptr;
        selected_.reset();
        adopt(nullptr);
        emit filterChanged();
        relist();
    });
    connect(&scoping, &Scoping::changed, this, [this] {
        // On another log, the filter and the result are still the old ones when this is first
        // emitted.
        if (scoping_.traces() || (listing_ && listing_->log == document_.log()))
            relist();
    });
    connect(&live, &LiveCheck::loaded, this, [this] { isSelectionChosen_ = false; });
    connect(&live, &LiveCheck::changed, this, [this] {
        if (live_.result() != requested_ && listing_ && listing_->log != document_.log())
            return; // The log has just changed, and the rest follows.
        if (dropOutdatedFilters()) {
            shareOf_ = nullptr;
            setFilter(filter_);
        }
        if (live_.result() != requested_ && search_) {
            shareOf_ = nullptr;
            relist();
        }
        emit staleChanged();
    });
}

bool Browsing::isStale() const {
    return listing_ && listing_->result &&
           (live_.state() != LiveCheck::State::Done || listing_->result != live_.result());
}

void Browsing::setFilter(TraceFilter filter) {
    const bool isTyping = filter.search != filter_.search && !filter.search.isEmpty();
    filter_ = std::move(filter);
    dropOutdatedFilters();
    isFiltering_ = true;
    relist(isTyping ? LiveCheck::debounceMilliseconds : 0);
    emit filterChanged();
}

void Browsing::changeFilter(const std::function<void(TraceFilter&)>& change) {
    TraceFilter filter = filter_;
    change(filter);
    setFilter(std::move(filter));
}

/// A filter that has lost its meaning must not go on naming the traces that are listed.
bool Browsing::dropOutdatedFilters() {
    const bool losesSubset = filter_.subsetBasis && filter_.subsetBasis != live_.result();
    const bool losesVerdict = filter_.query.verdict != core::VerdictFilter::All &&
                              !live_.result() && live_.state() != LiveCheck::State::Pending;
    if (losesSubset)
        filter_ = {filter_.query, filter_.search};
    if (losesVerdict)
        filter_.query.verdict = core::VerdictFilter::All;
    return losesSubset || losesVerdict;
}

void Browsing::narrowTo(BitsPtr subset, QString label, core::VerdictFilter verdict,
                        core::ResultPtr basis) {
    emit aboutToNarrow();
    isSelectionChosen_ = false;
    setFilter({{verdict, false, filter_.query.order, filter_.query.isDescending},
               {},
               std::move(subset),
               std::move(label),
               std::move(basis)});
}

void Browsing::setShareOf(BitsPtr truth) {
    if (std::exchange(shareOf_, std::move(truth)) != shareOf_ &&
        filter_.query.order == core::RowOrder::Share)
        relist();
}

void Browsing::relist(int delayMilliseconds) {
    requested_ = live_.result();
    if (!document_.log())
        return lane_.cancel();
    const auto select = [log = document_.log(), result = requested_, filter = filter_,
                         scope = scoping_.traces(), shareOf = shareOf_,
                         search = search_](core::Job& job) {
        core::BitVector candidates = search->find(*log->events, filter.search.toStdString(), job);
        if (filter.subset)
            candidates &= *filter.subset;
        if (scope)
            candidates &= scope->traces;
        return std::make_shared<const Listing>(
            core::traceListingOf(log, result, candidates, filter.query, shareOf.get()));
    };
    lane_.compute(
        select, [this](ListingPtr listing) { adopt(std::move(listing)); },
        notices_.onFailure("browsing"), delayMilliseconds);
}

void Browsing::adopt(ListingPtr listing) {
    // Emptying the editor is the first step of writing about the selected event.
    const bool losesResult = listing_ && listing_->result && listing && !listing->result;
    listing_ = std::move(listing);
    isFiltering_ = false;
    if (!(isSelectionChosen_ || losesResult) || selectedRow() < 0) {
        isSelectionChosen_ = false;
        selected_.reset();
        if (listing_ && !listing_->list.rows.empty())
            selected_ = listing_->firstOfInterest(0);
    }
    emit listingChanged();
    emit selectionChanged();
    emit staleChanged();
}

int Browsing::selectedRow() const {
    if (!listing_ || !selected_)
        return -1;
    const auto row = core::rowOfTrace(listing_->list, listing_->events().traceOf(*selected_));
    return row ? static_cast<int>(*row) : -1;
}

core::EventRange Browsing::selectedTrace() const {
    return selected_ ? listing_->events().eventsOf(listing_->events().traceOf(*selected_))
                     : core::EventRange{};
}

void Browsing::selectEvent(core::EventIndex event) {
    if (!listing_)
        return;
    isSelectionChosen_ = true;
    if (std::exchange(selected_, event) != event)
        emit selectionChanged();
}

void Browsing::narrowToRow(std::size_t row, const QString& lead) {
    narrowTo(std::make_shared<const core::BitVector>(core::tracesOfGroup(
                 listing_->list, row, listing_->log->profile, listing_->outcomes())),
             lead + qt(listing_->events().traceId(listing_->list.rows[row].trace)),
             core::VerdictFilter::All);
}

void Browsing::sortBy(core::RowOrder order) {
    changeFilter([order](TraceFilter& filter) { filter.query.sortBy(order); });
}

void Browsing::jumpToViolation(bool isForward) {
    if (!listing_ || !listing_->result || !selected_ || isStale())
        return emit notices_.mentioned("There is no current result to step through.");
    const std::optional<core::EventIndex> breach = nextAmong(listing_->result->breaches, isForward);
    if (!breach)
        return emit notices_.mentioned("None of the listed cases breaks the rule.");
    if (breach == selected_)
        emit notices_.mentioned("This is the only violation among the listed cases.");
    selectEvent(*breach);
}

std::optional<core::EventIndex> Browsing::nextAmong(const core::BitVector& bits,
                                                    bool isForward) const {
    return selected_ ? core::nextListedEvent(listing_->list, listing_->events(), bits, *selected_,
                                             isForward)
                     : std::nullopt;
}

} // namespace dltl::ui
