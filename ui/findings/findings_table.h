// A row for each listed finding. Reasons are worded off the window's thread, for the rows in sight.
#pragma once

#include "state/finding_browsing.h"
#include "widgets/views.h"

namespace dltl::ui {

class FindingsTable : public TableView {
public:
    FindingsTable(FindingBrowsing& browsing, Lanes& lanes);

    const FindingListingPtr& listing() const { return listing_; }
    /// That of the current row; nothing if none is selected.
    std::optional<core::FindingRef> currentFinding() const;
    std::vector<core::FindingId> selectedIds() const;
    std::size_t selectedCount() const;
    /// To the row after the selected ones.
    void selectNext();

    /// After any change of the selection or the rows.
    std::function<void()> onSelected;

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    using Reasons = std::unordered_map<core::FindingId, std::string>;

    void follow();
    void showRows();
    void showOrder();
    void restoreSelection(const FindingListingPtr& earlier, int row);
    std::string reasonOf(core::FindingRef place);
    void wordReasons(int firstRow);

    FindingBrowsing& browsing_;
    FindingListingPtr listing_;
    Reasons reasons_;
    bool isPainting_ = false;
    bool lacksReason_ = false;
    bool isFollowing_ = false;
    Lane lane_;
};

} // namespace dltl::ui
