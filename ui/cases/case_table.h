// A row for each listed case or path, with its activities or with its outcome under each rule.
#pragma once

#include "state/navigation.h"
#include "widgets/views.h"

namespace dltl::ui {

class CaseTable : public TableView {
public:
    CaseTable(const Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
              Browsing& browsing);

    /// It follows the listing only when it is told to.
    void follow(bool showsMatrix);

private:
    enum Column { Id, Verdict, GroupSize, Start, Duration, Length, Steps, FirstRule };

    struct RuleColumn {
        std::size_t rule;
        core::CheckedRule checked; ///< Its result is null until there is one.
    };

    void sortBy(int column);
    void arrangeColumns(bool showsMatrix);
    Cell cellAt(int row, int column) const;

    const Document& document_;
    LiveCheck& live_;
    const RuleChecks& ruleChecks_;
    Browsing& browsing_;
    ListingPtr listing_;
    std::vector<RuleColumn> rules_;
    bool isFollowing_ = false; ///< The selection is being set from the workbench's.
};

} // namespace dltl::ui
