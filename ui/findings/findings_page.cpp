// What do I follow up?
#include "findings/column_choices.h"
#include "findings/review_box.h"
#include "findings/sample.h"
#include "panels.h"
#include "state/navigation.h"
#include "state/requests.h"
#include "widgets/actions.h"
#include "widgets/cards.h"
#include "widgets/case_panel.h"
#include "widgets/text.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>

namespace dltl::ui {
namespace {

using core::FindingView;

constexpr std::array shownViews = {
    FindingView::Open,     FindingView::New,      FindingView::Confirmed,
    FindingView::Accepted, FindingView::Resolved, FindingView::Failed,
    FindingView::Unknown,  FindingView::Pending,  FindingView::All};

QString nameOfView(FindingView view) {
    return qt(core::findingViewNames[static_cast<std::size_t>(view)]);
}

class FindingsPage : public PageWidget {
public:
    FindingsPage(Document& document, Findings& findings, FindingBrowsing& list, Browsing& browsing,
                 Navigation& navigation, Lanes& lanes, Notices& notices, Requests& requests,
                 Actions& actions)
        : PageWidget("findingsPage"), document_(document), findings_(findings), list_(list),
          browsing_(browsing), navigation_(navigation), notices_(notices), actions_(actions),
          table_(new FindingsTable(list, lanes)),
          case_(new CasePanel("Finding's timeline", false, lanes)),
          review_(new ReviewBox(*table_, findings, actions)), lane_(lanes, "Drawing the sample"),
          columnLane_(lanes) {
        actions.add({"review.sample", "Draw a &Sample of the Findings…"},
                    [this] { askForSample(); });
        arrange();
        table_->onSelected = [this] { showSelection(); };
        rule_->offer([this](QMenu& menu) { offerRules(menu); });
        group_->offer([this](QMenu& menu) {
            addChoice(menu, "No groups", list_.query().groupBy.empty(),
                      [this] { change(&core::FindingQuery::groupBy, {}); });
            for (const core::Column* column : document_.log()->events->attributes())
                addChoice(
                    menu, qt(column->name), list_.query().groupBy == column->name,
                    [this, name = column->name] { change(&core::FindingQuery::groupBy, name); });
        });
        connect(search_, &QLineEdit::textEdited, this, [this](const QString& text) {
            change(&core::FindingQuery::search, text.toStdString());
        });
        connect(&requests, &Requests::searchRequested, this, [this] {
            if (isVisible())
                search_->setFocus();
        });
        connect(&list, &FindingBrowsing::changed, &lane_, &Lane::cancel);
        connect(&list, &FindingBrowsing::changed, this, &FindingsPage::follow);
    }

protected:
    void refresh() override {
        const FindingListingPtr& listing = list_.listing();
        actions_["review.sample"]->setEnabled(!list_.isStale() && !listing->list.rows.empty());
        if (lacksLog(!document_.isShowingOwnLog()))
            return;
        if (document_.rules().empty())
            return showInstead(
                "Findings are the exceptions to your rules, and there is no rule yet.", "New Rule",
                [this] { actions_["rule.new"]->trigger(); });
        if (!findings_.fault().isEmpty())
            return showFault();
        showQuery();
        showUnchecked();
        review_->follow();
        const bool isEmpty = listing && listing->list.rows.empty();
        const bool hasOthers =
            isEmpty &&
            listing->findings->counts.exceptions() + listing->findings->counts.pending > 0;
        table_->emptyState().say(!listing    ? "Checking the rules…"
                                 : hasOthers ? "No finding matches."
                                 : isEmpty   ? "The rules that were checked have no findings."
                                             : "",
                                 hasOthers ? "Show All Findings" : "",
                                 [this] { navigation_.showFindings({FindingView::All}); });
    }

    void hideEvent(QHideEvent* /*event*/) override {
        review_->follow();
        follow();
    }

private:
    void arrange() {
        QWidget* views = fieldRow({});
        for (const FindingView view : shownViews)
            views->layout()->addWidget(
                views_.emplace_back(toggleChip("view." + nameOfView(view), [=, this] {
                    change(&core::FindingQuery::view, view);
                })));
        search_->setMaximumWidth(13 * fontMetrics().height());
        auto* toCase = new Pill("Show the whole case", Pill::Look::Link, [this] { showCase(); });
        auto* side = new Card({}, {}, {case_, fieldRow({nullptr, toCase}), review_}, case_);
        setContent(oneAboveAnother(
            {{fieldRow(
                  {views, nullptr,
                   new Pill("Draw a sample", Pill::Look::Plain, actions_["review.sample"]),
                   new Pill("Export to Excel", Pill::Look::Primary, actions_["export.findings"])}),
              0},
             {sideBySide({{new Card({}, {rule_, group_, pick_, nullptr, unchecked_, search_},
                                    {table_}, table_),
                           5},
                          {side, 2}}),
              1}}));
        setFocusProxy(table_);
    }

    template <typename Value>
    void change(Value core::FindingQuery::*member, std::type_identity_t<Value> value) {
        core::FindingQuery query = list_.query();
        query.*member = std::move(value);
        list_.setQuery(std::move(query));
    }

    void offerRules(QMenu& menu) {
        const auto add = [&](const QString& name, const core::RuleId& id) {
            addChoice(menu, name, list_.query().rule == id, [=, this] {
                core::FindingQuery query = list_.query();
                std::tie(query.rule, query.expansion, query.pick) =
                    std::tuple(id, std::nullopt, nullptr);
                list_.setQuery(std::move(query));
            });
        };
        add("All rules", {});
        for (const core::Rule& rule : document_.rules())
            add(qt(rule.name), rule.id);
    }

    /// Trying again cannot bring back a column that this log lacks.
    void showFault() {
        const core::Workspace& workspace = document_.workspace();
        const QString sentence = "The findings are not listed. " + findings_.fault();
        if (core::lacksAmountColumn(workspace.amountColumn, *document_.events()))
            showInstead(sentence, "Choose the Amounts…", [this] { offerAmountColumns(); });
        else if (core::lacksAnyColumn(workspace.shownColumns, *document_.events()))
            showInstead(sentence, "Choose the Columns…",
                        [this] { actions_["report.columns"]->trigger(); });
        else
            showInstead(sentence, "Try Again", [this] { findings_.retry(); });
    }

    void offerAmountColumns() {
        columnLane_.compute(
            [log = document_.log()](core::Job&) { return core::amountColumnsOf(*log->events); },
            [this](const std::vector<std::string>& names) {
                if (!isVisible())
                    return;
                QMenu* menu = transientMenu(*this);
                for (const std::string& name : names)
                    addChoice(*menu, qt(name), false,
                              [this, name] { document_.setAmountColumn(name); });
                addChoice(*menu, "No amounts", false, [this] { document_.setAmountColumn({}); });
                menu->popup(mapToGlobal(rect().center()));
            },
            notices_.onFailure("columns"));
    }

    void showQuery() {
        const core::FindingQuery& query = list_.query();
        const FindingListingPtr& listing = list_.listing();
        for (std::size_t i = 0; i < shownViews.size(); ++i) {
            const FindingView view = shownViews[i];
            const std::size_t count =
                listing ? listing->list.counts[static_cast<std::size_t>(view)] : 0;
            views_[i]->say(withCapital(nameOfView(view)) + (listing ? ' ' + number(count) : ""));
            views_[i]->setChecked(view == query.view);
            views_[i]->setVisible(
                count > 0 || view == query.view || view == FindingView::Open ||
                view == FindingView::All ||
                (view == FindingView::New && listing && listing->findings->all.hasEarlierRun()));
        }
        const std::optional<std::size_t> rule = document_.findRule(query.rule);
        rule_->say(rule ? qt(document_.rules()[*rule].name) : "All rules");
        group_->say(query.groupBy.empty() ? "Group by" : "By " + qt(query.groupBy));
        pick_->say(query.pick ? "✕  Only those " + qt(query.pick->label) : "");
        pick_->setToolTip(plainTip(pick_->text()));
        pick_->setChecked(true);
        pick_->setVisible(query.pick != nullptr);
        if (search_->text() != qt(query.search))
            search_->setText(qt(query.search));
    }

    /// An empty list must not pass for a clean one.
    void showUnchecked() {
        const FindingsPtr& found = findings_.snapshot();
        const std::size_t count = found ? found->uncheckedCount : 0;
        unchecked_->say("⚠ No result for " + counted(count, "rule"));
        unchecked_->setVisible(count > 0);
    }

    void showSelection() {
        review_->follow();
        const std::optional<core::FindingRef> place = table_->currentFinding();
        if (!place)
            return case_->showNothing("The case of the selected finding appears here.");
        const FindingsPtr& found = table_->listing()->findings;
        const core::EventIndex event = place->in(found->all).event;
        case_->showCase(found->log, found->all.log().traceOf(event), found, {*place});
        if (found->log == document_.log())
            browsing_.selectEvent(event);
    }

    void showCase() {
        const std::optional<core::FindingRef> place = table_->currentFinding();
        if (!place)
            return;
        const FindingsPtr found = table_->listing()->findings;
        const core::RuleFindings& rule = found->all.rules()[place->rule];
        if (const std::optional<std::size_t> index = document_.findRule(rule.rule.id))
            navigation_.showRule(Page::Cases, *index, rule.result->index);
        browsing_.setFilter({});
        browsing_.selectEvent(place->in(found->all).event);
    }

    void askForSample() {
        auto* size = named(new QSpinBox, "Sample size");
        size->setRange(1, 100'000);
        size->setValue(25);
        auto* seed = named(new QSpinBox, "Seed");
        seed->setRange(1, 999'999);
        auto* weighted = named(new QCheckBox("In proportion to the amount"), "Weighted");
        weighted->setEnabled(!document_.workspace().amountColumn.empty());
        auto* form = new QFormLayout;
        form->addRow(paragraph("advice", "It is drawn from the listed findings that failed or are "
                                         "unknown. The same seed draws the same sample."));
        form->addRow("&How many", size);
        form->addRow("&Seed", seed);
        form->addRow(weighted);
        askInDialog(*this, "Draw a Sample", form, [=, this] {
            if (list_.isStale())
                return;
            const core::SampleOptions options{static_cast<std::size_t>(size->value()),
                                              static_cast<std::uint64_t>(seed->value()), false,
                                              weighted->isChecked()};
            lane_.compute(
                [options, listing = list_.listing()](core::Job& job, core::Evaluator& evaluator) {
                    const core::Register all = listing->findings->copyFor(evaluator, job);
                    return core::pickOf(
                        core::sampleOf(listOf(listing->list, listing->query, all), options));
                },
                [this](std::shared_ptr<const core::FindingPick> sample) {
                    core::FindingQuery query = list_.query();
                    query.view = FindingView::All; // So that reviewing one does not take it out.
                    query.pick = std::move(sample);
                    navigation_.showFindings(std::move(query));
                },
                notices_.onFailure("sample"));
        });
    }

    Document& document_;
    Findings& findings_;
    FindingBrowsing& list_;
    Browsing& browsing_;
    Navigation& navigation_;
    Notices& notices_;
    Actions& actions_;
    FindingsTable* table_;
    CasePanel* case_;
    ReviewBox* review_;
    std::vector<Pill*> views_;
    Pill* rule_ = new Pill("All rules");
    Pill* group_ = new Pill("Group by");
    Pill* pick_ = toggleChip("findingPick", [this] { change(&core::FindingQuery::pick, nullptr); });
    Pill* unchecked_ =
        new Pill("unchecked", Pill::Look::Link, [this] { navigation_.show(Page::Rules); });
    QLineEdit* search_ = searchField("findingSearch", "Search cases and values");
    Lane lane_;
    Lane columnLane_;
};

} // namespace

QWidget* makeFindingsPage(Document& document, Findings& findings, FindingBrowsing& list,
                          Browsing& browsing, Navigation& navigation, Lanes& lanes,
                          Notices& notices, Requests& requests, Actions& actions) {
    return new FindingsPage(document, findings, list, browsing, navigation, lanes, notices,
                            requests, actions);
}

} // namespace dltl::ui
