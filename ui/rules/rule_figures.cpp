// The chosen rule's outcomes, what it puts a limit on, and where and when it fails.
#include "views/charts/rule_figures.h"
#include "editing/rule_kinds.h"
#include "findings/listing.h"
#include "insight/counts_text.h"
#include "panels.h"
#include "state/navigation.h"
#include "views/finding_words.h"
#include "views/tables/insight_tables.h"
#include "widgets/cards.h"
#include "widgets/column_chart.h"
#include "widgets/text.h"

#include <QMenu>

namespace dltl::ui {
namespace {

using core::Outcome;

constexpr std::array tileOutcomes = {Outcome::Passed, Outcome::Failed, Outcome::Pending,
                                     Outcome::Unknown, Outcome::NotApplicable};
constexpr auto periodWords =
    std::to_array<const char*>({"as suits the log", "by week", "by month", "by quarter"});

class RuleFigures : public WatchedPanel {
public:
    RuleFigures(const Document& document, LiveCheck& live, Navigation& navigation,
                WatchedPanel* causes, Lanes& lanes, Notices& notices)
        : document_(document), live_(live), navigation_(navigation), notices_(notices),
          causes_(causes), lane_(lanes) {
        limitNote_->setContentsMargins(6, 0, 0, 0);
        limitHint_->setMinimumWidth(fontMetrics().horizontalAdvance("Drag the limit. "));
        QWidget* tiles = sideBySide(
            {{tiles_[0], 4}, {tiles_[1], 7}, {tiles_[2], 4}, {tiles_[3], 4}, {tiles_[4], 4}});
        auto* trendCard = new Card("Failure rate", {period_, nullptr}, {trend_}, trend_);
        auto* rateCard = new Card("Failure rate by", {attribute_, nullptr}, {rates_}, rates_);
        QWidget* left = oneAboveAnother({{limitCard_, 1}, {trendCard, 1}});
        QWidget* right = oneAboveAnother({{rateCard, 1}, {new Card("Where it fails", causes), 1}});
        stack(*this, {oneAboveAnother({{tiles, 0}, {sideBySide({{left, 1}, {right, 1}}), 1}})},
              nullptr);

        attribute_->offer([this](QMenu& menu) {
            for (const core::Column* column : core::attributesToGroupBy(*document_.events()))
                addChoice(menu, qt(column->name), column == chosenAttribute(),
                          [this, name = column->name] {
                              attributeName_ = name;
                              examine(0);
                          });
        });
        period_->offer([this](QMenu& menu) {
            for (std::size_t i = 0; i < periodWords.size(); ++i)
                addChoice(menu, periodWords[i], length_ == static_cast<core::PeriodLength>(i),
                          [=, this] {
                              length_ = static_cast<core::PeriodLength>(i);
                              examine(0);
                          });
        });
        rates_->makeSortable();
        rates_->leadTo([this](int row, int column) {
            open(DistributionPtr(byValue_)->bars.groups[row],
                 "with " + qt(chosenAttribute()->name) + ": ", column == 3);
        });
        trend_->onPicked = [this](const core::TraceGroup& bar) {
            open(bar, "of the period ", false);
        };
        limit_->onPicked = [this](const core::TraceGroup& bar) {
            open(bar, "where “" + qt(limit_->data()->title) + "” is ", false);
        };
        connect(&live, &LiveCheck::changed, this, &RuleFigures::follow);
    }

    void setWatched(bool isWatched) override {
        isWatched_ = isWatched;
        causes_->setWatched(isWatched);
        follow();
    }

private:
    const core::Column* chosenAttribute() const {
        return attributeToGroupBy(attributeName_, *document_.events());
    }

    void follow() {
        constexpr int typingMilliseconds = 150;
        const core::ResultPtr result = isWatched_ ? live_.currentResult() : nullptr;
        if (result && result == result_)
            return;
        lane_.cancel();
        result_ = result;
        for (QWidget* each : std::initializer_list<QWidget*>{limit_, rates_, trend_})
            setStale(*each, true);
        for (Tile* tile : tiles_)
            setStale(*tile, !result);
        if (result) {
            showOutcomes({});
            return examine(typingMilliseconds);
        }
        if (!isWatched_ || (live_.state() == LiveCheck::State::Pending && live_.result()))
            return;
        const QString whyEmpty = live_.state() == LiveCheck::State::Pending
                                     ? "Checking…"
                                     : "The rule has no result yet.";
        for (std::size_t i = 0; i < tiles_.size(); ++i)
            tiles_[i]->say("–", qt(nameOf(tileOutcomes[i])));
        showLimit(nullptr, whyEmpty);
        showRates(nullptr, whyEmpty);
        trend_->setData(nullptr, whyEmpty);
    }

    /// `kinds` are those of the failed findings.
    void showOutcomes(const std::string& kinds) {
        for (std::size_t i = 0; i < tiles_.size(); ++i) {
            const Outcome outcome = tileOutcomes[i];
            const core::Headline headline = outcomeHeadline(outcome, result_->tally(), kinds);
            tiles_[i]->say(qt(headline.figure), qt(headline.words), [this, outcome] {
                satisfies(outcome) || !isOfRule()
                    ? navigation_.showCases(nullptr, {}, core::filterOf(outcome))
                    : navigation_.showFindings(
                          {core::viewOf(outcome), document_.formulaRule(), result_->index});
            });
        }
    }

    /// A draft has no findings.
    bool isOfRule() const { return !document_.editorRule().id.empty(); }

    void examine(int delayMilliseconds) {
        if (!result_)
            return;
        const core::Column* attribute = chosenAttribute();
        attribute_->say(attribute != nullptr ? qt(attribute->name) : "attribute");

        lane_.replace(
            [this, attribute, result = result_, length = length_,
             evaluator = lane_.evaluator()](core::Job& job, const Lane::Post& post) {
                core::RuleFindings rule{{{}, result}};
                core::listFindings(rule, *evaluator, job);
                post([this, kinds = failureKindsText(rule)] { showOutcomes(kinds); });

                const core::EventLog& log = *result->analysis->log;
                post([this, found = std::make_shared<const core::Distribution>(
                                distributionOf(measuresOf(rule, *evaluator, job), log))] {
                    limitCard_->setVisible(!found->title.empty());
                    showLimit(found, "Nothing could be measured.");
                });
                post([this, found = failuresByValue(rule, attribute, job)] {
                    showRates(found,
                              found ? "The rule never applied." : "This log has no attributes.");
                });
                post([this,
                      found = failuresOverTime(rule, log.column(core::Role::Time), length, job)] {
                    period_->say(found && !found->bars.period.empty()
                                     ? "by " + qt(found->bars.period)
                                     : "over time");
                    trend_->setData(found,
                                    found ? "The rule never applied." : "This log has no times.");
                });
            },
            notices_.onFailure("rule figures"), delayMilliseconds);
    }

    void showLimit(const DistributionPtr& found, const QString& whyEmpty) {
        const std::string sentence = !result_ ? ""
                                     : result_->kind == core::RuleKind::Sentence
                                         ? live_.text()
                                         : result_->description;
        const bool canMove =
            found && found->limit && core::withLimit(sentence, *found->limit, *document_.events());
        limit_->onLimitMoved = nullptr;
        if (canMove)
            limit_->onLimitMoved = [this, sentence, shown = live_.text()](double value) {
                // The user may have typed since.
                if (const auto moved =
                        core::withLimit(live_.text() == shown ? sentence : live_.text(), value,
                                        *document_.events()))
                    live_.typeSentence(*moved);
            };
        limit_->setData(found, whyEmpty);
        limitCard_->retitle(found && !found->title.empty() ? qt(found->title) : "Delay or value");
        limitHint_->say(canMove && !found->bars.groups.empty() ? "Drag the limit." : "");
        limitHint_->setToolTip("Or click the chart, and press Shift and an arrow key.");
        limitNote_->say(found ? qt(found->bars.note) : "");
    }

    void showRates(const DistributionPtr& found, const QString& whyEmpty) {
        byValue_ = found;
        rates_->grid().showTable(found ? tableOfFailureRates(found->bars) : core::CellTable());
        rates_->fitAround(0);
        rates_->setColumnWidth(1, 12 * fontMetrics().height());
        rates_->emptyState().say(rates_->grid().rowCount() == 0 ? whyEmpty : "");
        setStale(*rates_, false);
    }

    void open(const core::TraceGroup& group, const QString& lead, bool wantsCases) {
        const QString label = lead + qt(group.label);
        if (wantsCases || group.findings.empty() || !isOfRule())
            return navigation_.showCases(group.traces, label, result_);
        navigation_.showFindings({group.tally.of(Outcome::Failed) > 0 ? core::FindingView::Failed
                                                                      : core::FindingView::All,
                                  document_.formulaRule(), result_->index,
                                  core::pickAt(group.findings, label.toStdString())});
    }

    const Document& document_;
    LiveCheck& live_;
    Navigation& navigation_;
    Notices& notices_;
    WatchedPanel* causes_;
    std::array<Tile*, tileOutcomes.size()> tiles_ = {
        new Tile("passed", Truth::True), new Tile("failed", Truth::False),
        new Tile("pending", Truth::Pending), new Tile("unknown", Truth::Unknown),
        new Tile("not applicable", Truth::None)};
    ColumnChart* limit_ =
        new ColumnChart("Limit", ColumnChart::Height::CountByOutcome, ColumnChart::Axis::Numbers);
    LineLabel* limitHint_ = new LineLabel("limitHint", LineLabel::Tone::Muted);
    LineLabel* limitNote_ = new LineLabel("limitNote", LineLabel::Tone::Muted);
    Card* limitCard_ = new Card("Delay or value", {},
                                {limit_, fieldRow({limitNote_, nullptr, limitHint_})}, limit_);
    Pill* attribute_ = new Pill("attribute", Pill::Look::Link);
    TableView* rates_ = new TableView("Failure rates");
    Pill* period_ = new Pill("over time", Pill::Look::Link);
    ColumnChart* trend_ = new ColumnChart(
        "Failure rate over time", ColumnChart::Height::FailureRate, ColumnChart::Axis::Labels);
    std::string attributeName_;
    core::PeriodLength length_ = core::PeriodLength::Fitting;
    core::ResultPtr result_;
    DistributionPtr byValue_;
    bool isWatched_ = false;
    Lane lane_;
};

} // namespace

WatchedPanel* makeRuleFigures(Document& document, LiveCheck& live, Navigation& navigation,
                              Lanes& lanes, Notices& notices) {
    return new RuleFigures(document, live, navigation,
                           makeCausesPanel(document, live, navigation, lanes, "Causes"), lanes,
                           notices);
}

} // namespace dltl::ui
