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
    void sortBy(int column);
    void showRows();

    const Document& document_;
    LiveCheck& live_;
    const RuleChecks& ruleChecks_;
    Browsing& browsing_;
    ListingPtr listing_;
    std::vector<core::CheckedRule> rules_; ///< Of the matrix. A result is null until there is one.
    bool isFollowing_ = false;             ///< The selection is being set from the workbench's.
};

} // namespace dltl::ui
