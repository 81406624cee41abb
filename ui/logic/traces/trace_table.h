// A row for each listed trace.
#pragma once

#include "state/explaining.h"
#include "state/inspection.h"
#include "widgets/views.h"

namespace dltl::ui {

class Strip;

class TraceTable : public TableView {
public:
    enum Column { Id, Verdict, GroupSize, Length, Share, Events };

    TraceTable(Browsing& browsing, const Inspection& inspection, const Explaining& explaining);

    /// There must be such a row.
    Strip stripOf(int row) const;

protected:
    void mousePressEvent(QMouseEvent* event) override;

private:
    void showListing();
    void showOrder();

    void fitToLog();
    Cell cellAt(int row, int column) const;

    Browsing& browsing_;
    const Inspection& inspection_;
    ListingPtr listing_;
    bool isFollowing_ = false; ///< The selection is being set from the workbench's.
};

} // namespace dltl::ui
