// What happened here?
#include "cases/case_table.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "panels.h"
#include "rules/filters.h"
#include "views/event_columns.h"
#include "views/tables/log_tables.h"
#include "widgets/cards.h"
#include "widgets/case_panel.h"
#include "widgets/steps.h"
#include "widgets/text.h"

#include <QHeaderView>

namespace dltl::ui {
namespace {

using core::VerdictFilter;

constexpr std::array caseFilters = {VerdictFilter::All,     VerdictFilter::Failed,
                                    VerdictFilter::Unknown, VerdictFilter::Pending,
                                    VerdictFilter::Passed,  VerdictFilter::NotApplicable};

class CasesPage : public PageWidget {
public:
    CasesPage(Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
              const Findings& findings, Browsing& browsing, Lanes& lanes, Notices& notices,
              Requests& requests)
        : PageWidget("casesPage"), document_(document), findings_(findings), browsing_(browsing),
          notices_(notices), table_(new CaseTable(document, live, ruleChecks, browsing)),
          case_(new CasePanel("Timeline", true, lanes)), legend_(makeLegend(document)) {
        QWidget* filters = fieldRow({makeRuleChoice(document, live)});
        for (const VerdictFilter verdict : caseFilters)
            filters->layout()->addWidget(verdicts_.emplace_back(toggleChip({}, [=, this] {
                browsing_.changeFilter(
                    [&](TraceFilter& filter) { filter.query.verdict = verdict; });
            })));
        for (int view = 0; const char* name : {"Cases", "Paths", "Cases by rule"})
            views_.push_back(toggleChip(name, [this, chosen = view++] {
                showsMatrix_ = chosen == 2;
                browsing_.changeFilter(
                    [&](TraceFilter& filter) { filter.query.groupsByVariant = chosen == 1; });
            }));
        QWidget* search =
            makeCaseSearch("caseSearch", "Search cases and values", browsing, requests);
        search->setMaximumWidth(13 * fontMetrics().height());
        scaleFont(*valuesTitle_, 1, true);
        valuesTitle_->setContentsMargins(6, 4, 0, 0);
        values_->horizontalHeader()->hide();
        values_->setFixedHeight(5 * rowHeightFor(fontMetrics()));
        auto* list = new Card({},
                              {views_[0], views_[1], views_[2],
                               makeCaseNarrowing(browsing, "caseSubset", false), nullptr, search},
                              {table_, legend_}, table_);
        setContent(oneAboveAnother(
            {{fieldRow({filters, nullptr}), 0},
             {sideBySide({{list, 5}, {new Card({}, {}, {case_, valuesTitle_, values_}, case_), 2}}),
              1}}));
        setFocusProxy(table_);

        const auto showGroup = [this](const QModelIndex& index) {
            if (browsing_.listing()->isGrouped)
                browsing_.narrowToRow(index.row(), "on the path of ");
        };
        table_->onActivated = showGroup;
        connect(table_, &TableView::clicked, this, [=](const QModelIndex& index) {
            if (cellIn(index).is(Cell::Link))
                showGroup(index);
        });
        case_->onEventPicked = std::bind_front(&Browsing::selectEvent, &browsing);
        values_->leadTo([this](int row, int /*column*/) { filterBy(*columns_[row]); });
        for (const auto signal :
             {&Browsing::staleChanged, &Browsing::filterChanged, &Browsing::selectionChanged})
            connect(&browsing, signal, this, &CasesPage::follow);
        connect(&findings, &Findings::changed, this, &CasesPage::follow);
        // While the page is hidden, it would keep the old log in memory.
        connect(&document, &Document::logChanged, this, [this] {
            shown_ = {};
            case_->showNothing({});
            values_->grid().clear();
            table_->follow(false);
            follow();
        });
    }

protected:
    void refresh() override {
        table_->follow(showsMatrix_ && !browsing_.filter().query.groupsByVariant);
        if (lacksLog(!document_.isShowingOwnLog()))
            return;
        showFilter();
        showCase();
        const ListingPtr& listing = browsing_.listing();
        const bool isOutOfScope =
            listing && listing->list.rows.empty() && !browsing_.filter().subset &&
            browsing_.filter().search.isEmpty() && listing->list.candidateCount == 0;
        table_->emptyState().say(listing && listing->list.rows.empty() ? "No case matches." : "",
                                 isOutOfScope ? "Clear the Filters" : "Show All Cases", [=, this] {
                                     isOutOfScope ? document_.setScope({}) : browsing_.listAll();
                                 });
    }

private:
    void showFilter() {
        const TraceFilter& filter = browsing_.filter();
        const ListingPtr& listing = browsing_.listing();
        const bool hasOutcomes = listing && listing->result;
        for (std::size_t i = 0; i < caseFilters.size(); ++i) {
            const auto outcome = static_cast<core::Outcome>(caseFilters[i]);
            const std::size_t count = !listing ? 0
                                      : i == 0 ? listing->list.candidateCount
                                               : listing->list.tally.of(outcome);
            const QString name = i == 0 ? "all" : qt(nameOf(outcome));
            verdicts_[i]->say(withCapital(name) + ' ' + number(count));
            verdicts_[i]->setChecked(filter.query.verdict == caseFilters[i]);
            verdicts_[i]->setVisible(i == 0 ||
                                     (hasOutcomes && (count > 0 || verdicts_[i]->isChecked())));
            verdicts_[i]->setEnabled(i == 0 || !browsing_.isStale());
        }
        const std::size_t view = filter.query.groupsByVariant                 ? 1
                                 : showsMatrix_ && !document_.rules().empty() ? 2
                                                                              : 0;
        for (std::size_t i = 0; i < views_.size(); ++i)
            views_[i]->setChecked(i == view);
        views_[2]->setEnabled(!document_.rules().empty());
        legend_->setVisible(view != 2);
    }

    void showCase() {
        const std::optional<core::EventIndex> event =
            browsing_.listing() ? browsing_.selectedEvent() : std::nullopt;
        const OpenLogPtr log = event ? browsing_.listing()->log : nullptr;
        const std::size_t trace = event ? log->events->traceOf(*event) : 0;
        const FindingsPtr found = findings_.isCurrent() && findings_.snapshot()->log == log
                                      ? findings_.snapshot()
                                      : nullptr;
        if (!event)
            case_->showNothing("The selected case appears here.");
        if (const std::tuple subject(log, trace, found);
            std::exchange(shown_, subject) != subject && event)
            case_->showCase(log, trace, found,
                            found ? core::findingsIn(log->events->eventsOf(trace), found->all)
                                  : std::vector<core::FindingRef>());

        columns_ = event ? core::furtherAttributesAt(*log->events, *event)
                         : std::vector<const core::Column*>();
        valuesTitle_->say(event ? "Values of " + qt(core::eventName(*log->events, *event)) : "");
        values_->grid().showTable(tableOfValues(columns_, event.value_or(0)));
        values_->fitAround(1, 24);
    }

    void filterBy(const core::Column& column) {
        try {
            const core::Condition condition{
                .kind = core::Condition::Kind::Values,
                .left = {column.name},
                .values = {core::valueTextAt(column, *browsing_.selectedEvent())}};
            document_.setScope(core::scopeWith(
                document_.scope(), core::filterByAttribute(condition, *document_.events())));
        } catch (const core::Failure& failure) {
            notices_.onFailure("filter")(failure.diagnostic());
        }
    }

    Document& document_;
    const Findings& findings_;
    Browsing& browsing_;
    Notices& notices_;
    CaseTable* table_;
    CasePanel* case_;
    QWidget* legend_;
    std::vector<Pill*> verdicts_;
    std::vector<Pill*> views_;
    LineLabel* valuesTitle_ = new LineLabel("valuesTitle");
    TableView* values_ = new TableView("Values");
    std::vector<const core::Column*> columns_;               ///< Of each of its rows.
    std::tuple<OpenLogPtr, std::size_t, FindingsPtr> shown_; ///< In the timeline.
    bool showsMatrix_ = false;
};

} // namespace

QWidget* makeCasesPage(Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
                       const Findings& findings, Browsing& browsing, Lanes& lanes, Notices& notices,
                       Requests& requests) {
    return new CasesPage(document, live, ruleChecks, findings, browsing, lanes, notices, requests);
}

} // namespace dltl::ui
