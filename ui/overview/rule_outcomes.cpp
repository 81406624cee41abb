// Each rule's outcomes, and their change since the last export.
#include "panels.h"
#include "state/navigation.h"
#include "views/tables/rule_cells.h"
#include "widgets/actions.h"
#include "widgets/cards.h"
#include "widgets/views.h"

namespace dltl::ui {
namespace {

class RuleOutcomes : public TableView {
public:
    RuleOutcomes(const Document& document, const RuleChecks& ruleChecks, const Findings& findings,
                 Navigation& navigation)
        : TableView("Your rules"), document_(document), ruleChecks_(ruleChecks),
          findings_(findings), navigation_(navigation) {
        makeSortable();
        leadTo(std::bind_front(&RuleOutcomes::open, this));
        const auto follow = [this] {
            if (isVisible())
                list();
        };
        connect(&findings, &Findings::changed, this, follow);
        connect(&ruleChecks, &RuleChecks::changed, this, follow);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { list(); }

private:
    void list() {
        const FindingsPtr compared =
            findings_.isCurrent() && findings_.snapshot()->all.hasEarlierRun()
                ? findings_.snapshot()
                : nullptr;
        rows_ = ruleChecks_.rows();
        const auto cellAt = [rows = rows_, rules = document_.rules(),
                             isChecking = ruleChecks_.isChecking(), compared](int row, int column) {
            const auto& [rule, result] = rows[row];
            return core::viewOfOutcomeColumn(column) == core::FindingView::New
                       ? ruleChangeCell(rules[rule], result, column, compared->all, *compared)
                       : ruleOutcomeCell(rules[rule], result, column, isChecking);
        };
        grid().showTable({core::ruleOutcomeHeaders(compared != nullptr), rows_.size(), cellAt});
        fitAround(0, 20);
    }

    void open(int row, int column) {
        const auto [rule, result] = rows_[row];
        const std::size_t expansion = result ? result->index : 0;
        const std::optional<core::FindingView> view = core::viewOfOutcomeColumn(column);
        if (!view || !result || !result->outcomes)
            return navigation_.showRule(Page::Rules, rule, expansion);
        navigation_.showFindings({*view, document_.rules()[rule].id, expansion});
    }

    const Document& document_;
    const RuleChecks& ruleChecks_;
    const Findings& findings_;
    Navigation& navigation_;
    std::vector<RuleChecks::Row> rows_;
};

} // namespace

QWidget* makeRuleOutcomes(const Document& document, const RuleChecks& ruleChecks,
                          const Findings& findings, Navigation& navigation, Actions& actions) {
    auto* table = new RuleOutcomes(document, ruleChecks, findings, navigation);
    return new Card("Your rules",
                    {nullptr, new Pill("New rule", Pill::Look::Chip, actions["rule.new"])}, {table},
                    table);
}

} // namespace dltl::ui
