// Each rule's outcomes, and their change since the last export.
#include "insight/counts_text.h"
#include "panels.h"
#include "report/finding_words.h"
#include "report/messages.h"
#include "state/navigation.h"
#include "widgets/actions.h"
#include "widgets/cards.h"
#include "widgets/text.h"
#include "widgets/views.h"

namespace dltl::ui {
namespace {

enum OutcomeColumn {
    NameColumn,
    BarColumn,
    RateColumn,
    FailedColumn,
    UnknownColumn,
    PendingColumn,
    ChangeColumn,
    NewColumn
};

Cell changeCell(const core::FailureChange& change) {
    return {.text = qt(change.text),
            .style = Cell::Number,
            .tip = qt(change.detail),
            .value = change.difference};
}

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
        const auto count = [](const char* title, Truth mark) {
            return Cell{title, Cell::Number, "Cases that are " + wordFor(mark)};
        };
        QList<Cell> headers = {{"Rule"},
                               {"Cases"},
                               {"Pass rate", Cell::Number, "Of the cases that passed or failed"},
                               {"Failed", Cell::Number, "Cases that break it"},
                               count("Unknown", Truth::Unknown),
                               count("Pending", Truth::Pending)};
        if (compared)
            headers += {{"Change", Cell::Number, "In the failed cases, since the last export"},
                        {"New", Cell::Number, "Findings that the last export did not have"}};
        rows_ = ruleChecks_.rows();
        grid().show(headers, rows_.size(),
                    [rows = rows_, rules = document_.rules(), isChecking = ruleChecks_.isChecking(),
                     compared](int row, int column) {
                        return cellOf(rules[rows[row].rule], rows[row].result, column, isChecking,
                                      compared);
                    });
        fitAround(NameColumn, 20);
    }

    static Cell cellOf(const core::Rule& rule, const core::ResultPtr& result, int column,
                       bool isChecking, const FindingsPtr& compared) {
        if (column == NameColumn) {
            const core::Diagnostic* problem = result ? core::firstProblemOf(*result) : nullptr;
            const QString name = qt(result ? core::CheckedRule{rule, result}.name() : rule.name);
            return {name, Cell::Plain,
                    name + '\n' + qt(rule.text) +
                        (problem != nullptr ? '\n' + sentenceOf(*problem) : ""),
                    problem != nullptr ? iconOf(problem->severity) : ""};
        }
        if (!result || !result->outcomes)
            return {column != BarColumn ? ""
                    : result            ? "no result"
                    : isChecking        ? "checking…"
                                        : "not checked",
                    Cell::Muted};
        const core::Tally tally = result->tally();
        if (column == BarColumn)
            return {.tip = qt(core::tallyText(tally)),
                    .share = tally,
                    .value = tally.passRate().value_or(2)};
        if (column == RateColumn)
            return tallyCells(tally)[0];
        if (column < ChangeColumn)
            return countCell(tally.of(outcomeIn(column)));
        for (std::size_t i = 0; i < compared->ofRules.size(); ++i)
            if (const core::RuleFindings& listed = compared->all.rules()[i];
                listed.rule.id == rule.id && listed.result->index == result->index)
                return column == ChangeColumn
                           ? changeCell(core::failureChangeOf(listed, compared->all))
                           : countCell(compared->ofRules[i].newOnes);
        return {};
    }

    static core::Outcome outcomeIn(int column) {
        return column == FailedColumn    ? core::Outcome::Failed
               : column == UnknownColumn ? core::Outcome::Unknown
                                         : core::Outcome::Pending;
    }

    void open(int row, int column) {
        const auto [rule, result] = rows_[row];
        const std::size_t expansion = result ? result->index : 0;
        if (column < FailedColumn || !result || !result->outcomes)
            return navigation_.showRule(Page::Rules, rule, expansion);
        const core::FindingView view =
            column >= ChangeColumn ? core::FindingView::New : core::viewOf(outcomeIn(column));
        navigation_.showFindings({view, document_.rules()[rule].id, expansion});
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
