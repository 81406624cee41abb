// What is in this log, and how are we doing?

#include "editing/log_remarks.h"
#include "panels.h"
#include "state/navigation.h"
#include "views/headlines.h"
#include "views/overview.h"
#include "views/tables/log_tables.h"
#include "widgets/cards.h"
#include "widgets/column_chart.h"
#include "widgets/steps.h"
#include "widgets/text.h"

#include <QHeaderView>

namespace dltl::ui {
namespace {

using SummaryPtr = std::shared_ptr<const core::LogOverview>;

class OverviewPage : public PageWidget {
public:
    OverviewPage(Document& document, const Scoping& scoping, const Findings& findings,
                 Browsing& browsing, Navigation& navigation, QWidget* ruleOutcomes,
                 QWidget* suggestions, Lanes& lanes, Notices& notices)
        : PageWidget("overviewPage"), document_(document), scoping_(scoping), findings_(findings),
          browsing_(browsing), navigation_(navigation), notices_(notices), rules_(ruleOutcomes),
          kinds_(new Card("Which rule do you want to check?",
                          makeRuleGallery(document, navigation, false))),
          lane_(lanes) {
        auto* pathCard = new Card("Usual paths", {}, {paths_, makeLegend(document)}, paths_);
        QWidget* tiles = sideBySide(
            {{tiles_[0], 1}, {tiles_[1], 1}, {tiles_[2], 1}, {tiles_[3], 1}, {tiles_[4], 1}});
        QWidget* left =
            oneAboveAnother({{kinds_, 0}, {rules_, 3}, {suggestions, 4}, {pathCard, 3}});
        QWidget* right = oneAboveAnother(
            {{new Card("About this data", oddities_), 9}, {startCard_, 7}, {durationCard_, 7}});
        setContent(oneAboveAnother({{tiles, 0}, {sideBySide({{left, 13}, {right, 7}}), 1}}));

        oddities_->horizontalHeader()->hide();
        oddities_->wrapColumn(0);
        oddities_->leadTo(
            [this](int row, int /*column*/) { actOn(core::Oddity(shownOddities_[row])); });
        paths_->makeSortable();
        paths_->setItemDelegateForColumn(
            0, new StepsDelegate(paths_, [this](int row) {
                return StepsDelegate::Subject{
                    log_.get(), summary_->paths[paths_->grid().sourceRow(row)].traces[0]};
            }));
        paths_->leadTo([this](int row, int /*column*/) {
            navigation_.showCases(summary_->paths[row].traces, "that take path " + number(row + 1));
        });
        starts_->onPicked = [this](const core::TraceGroup& bar) {
            navigation_.showCases(bar.traces, "started: " + qt(bar.label));
        };
        durations_->onPicked = [this](const core::TraceGroup& bar) {
            navigation_.showCases(bar.traces, "that take " + qt(bar.label) + ' ' +
                                                  qt(nameOf(summary_->durationUnit)));
        };

        connect(&scoping, &Scoping::changed, this, [this] {
            lane_.cancel();
            isSummaryDue_ = true;
            adopt(nullptr);
            follow();
        });
        connect(&findings, &Findings::changed, this, &OverviewPage::follow);
    }

protected:
    void refresh() override {
        if (lacksLog(!document_.isShowingOwnLog()))
            return;
        kinds_->setVisible(document_.rules().empty());
        rules_->setVisible(!document_.rules().empty());
        rules_->setMaximumHeight(
            document_.macros().empty()
                ? static_cast<int>(std::min<std::size_t>(document_.rules().size(), 100) + 4) *
                      rowHeightFor(fontMetrics())
                : QWIDGETSIZE_MAX);
        showFigures();
        showOddities();
        if (scoping_.fault())
            return showInstead("The filters have no result. " + sentenceOf(*scoping_.fault()),
                               "Clear the Filters", [this] { document_.setScope({}); });
        if ((!document_.scope().empty() && !scoping_.traces()) ||
            !std::exchange(isSummaryDue_, false))
            return;
        lane_.compute(
            [log = document_.log(), scope = scoping_.traces()](core::Job& job) {
                return std::make_shared<const core::LogOverview>(core::overviewOf(
                    *log->events, log->profile,
                    scope ? scope->traces : core::BitVector(log->events->traceCount(), true), job));
            },
            [this](SummaryPtr summary) {
                adopt(std::move(summary));
                follow();
            },
            notices_.onFailure("overview"));
    }

private:
    void adopt(SummaryPtr summary) {
        paths_->grid().clear();
        oddities_->grid().clear();
        summary_ = std::move(summary);
        log_ = summary_ ? document_.log() : nullptr;
        const QString whyEmpty = !summary_                  ? ""
                                 : summary_->caseCount == 0 ? "No case matches the filters."
                                                            : "This log has no dates.";
        starts_->setData(summary_ ? std::make_shared<const core::Distribution>(
                                        core::Distribution{"Cases started", summary_->starts})
                                  : nullptr,
                         whyEmpty);
        durations_->setData(summary_ ? DistributionPtr(summary_, &summary_->durations) : nullptr,
                            whyEmpty);
        startCard_->retitle(summary_ && !summary_->starts.period.empty()
                                ? "Cases started, by " + qt(summary_->starts.period)
                                : "Cases started");
        durationCard_->retitle(summary_ && !summary_->durations.title.empty()
                                   ? qt(summary_->durations.title)
                                   : "How long cases take");
        if (!summary_)
            return;
        paths_->grid().showTable(tableOfPaths(*summary_, *log_->events));
        paths_->fitAround(0);
    }

    void showHeadline(Tile& tile, const core::Headline& headline) {
        tile.say(qt(headline.figure), qt(headline.words), [this, headline] {
            switch (headline.lead) {
            case core::Headline::Lead::Cases:
                navigation_.showCases(nullptr, {});
                return browsing_.setFilter({headline.cases});
            case core::Headline::Lead::FailedCases:
                return navigation_.showFailedCases();
            case core::Headline::Lead::Findings:
                return navigation_.showFindings({headline.findings});
            case core::Headline::Lead::Map:
                return navigation_.show(Page::Map);
            }
        });
    }

    /// Once there are rules, their findings take the last three tiles.
    void showFigures() {
        constexpr std::size_t keptForLog = 2;
        for (Tile* tile : tiles_) {
            tile->say("…", {});
            setStale(*tile, false);
        }
        if (!summary_)
            return;
        const auto ofLog = core::headlinesOf(*summary_);
        for (std::size_t i = 0; i < (document_.rules().empty() ? ofLog.size() : keptForLog); ++i)
            showHeadline(*tiles_[i], ofLog[i]);
        if (document_.rules().empty())
            return;
        const FindingsPtr& found = findings_.snapshot();
        if (!found)
            return tiles_[keptForLog]->say(findings_.fault().isEmpty() ? "…" : "No findings",
                                           findings_.fault(),
                                           [this] { navigation_.show(Page::Findings); });
        for (std::size_t i = keptForLog;
             const core::Headline& headline : core::headlinesOf(found->all, *found)) {
            showHeadline(*tiles_[i], headline);
            setStale(*tiles_[i++], !findings_.isCurrent());
        }
    }

    void showOddities() {
        oddities_->grid().clear();
        shownOddities_.clear();
        if (!summary_)
            return;
        core::LogRemarks remarks = remarksOnLog(log_->report, *summary_, document_.workspace());
        shownOddities_ = std::move(remarks.oddities);
        oddities_->emptyState().say(shownOddities_.empty() ? "Nothing odd was found." : "");
        oddities_->grid().showTable(remarks.table);
        oddities_->fitAround(0);
    }

    void actOn(const core::Oddity& oddity) {
        switch (oddity.lead) {
        case core::Oddity::Lead::Cases:
            return navigation_.showCases(oddity.traces, qt(oddity.label));
        case core::Oddity::Lead::Import:
            return navigation_.show(Page::Data);
        case core::Oddity::Lead::Closing:
            document_.setClosingActivities(oddity.names);
            break;
        case core::Oddity::Lead::Hours:
            document_.setCalendar({oddity.names, document_.workspace().calendar.holidays});
            break;
        case core::Oddity::Lead::Amount:
            document_.setAmountColumn(oddity.names[0]);
            break;
        }
        emit notices_.mentioned("That is set. The Data page shows it, and Undo takes it back.");
    }

    Document& document_;
    const Scoping& scoping_;
    const Findings& findings_;
    Browsing& browsing_;
    Navigation& navigation_;
    Notices& notices_;
    std::array<Tile*, 5> tiles_ = {new Tile("figure1"), new Tile("figure2"), new Tile("figure3"),
                                   new Tile("figure4"), new Tile("figure5")};
    QWidget* rules_;
    Card* kinds_;
    TableView* paths_ = new TableView("Usual paths");
    TableView* oddities_ = new TableView("About this data");
    ColumnChart* starts_ =
        new ColumnChart("Cases started", ColumnChart::Height::Count, ColumnChart::Axis::Labels);
    ColumnChart* durations_ =
        new ColumnChart("Durations", ColumnChart::Height::Count, ColumnChart::Axis::Numbers);
    Card* startCard_ = new Card("Cases started", starts_);
    Card* durationCard_ = new Card("How long cases take", durations_);
    OpenLogPtr log_; ///< That of the summary.
    SummaryPtr summary_;
    std::vector<core::Oddity> shownOddities_;
    bool isSummaryDue_ = true;
    Lane lane_;
};

} // namespace

QWidget* makeOverviewPage(Document& document, const CurrentAnalysis& analysis,
                          const Scoping& scoping, const RuleChecks& ruleChecks,
                          const Findings& findings, Browsing& browsing, Navigation& navigation,
                          Lanes& lanes, Notices& notices, Actions& actions) {
    return new OverviewPage(
        document, scoping, findings, browsing, navigation,
        makeRuleOutcomes(document, ruleChecks, findings, navigation, actions),
        makeSuggestedRules(document, analysis, ruleChecks, navigation, lanes, notices), lanes,
        notices);
}

} // namespace dltl::ui
