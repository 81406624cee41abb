// A choice of chart, and the chart, kept up with the results while it is in view.
#include "panels.h"

#include "insight/phrases.h"
#include "log/display.h"
#include "logic/charts/plot.h"
#include "state/browsing.h"
#include "state/rule_checks.h"
#include "views/charts/chart_subjects.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QComboBox>
#include <QGridLayout>
#include <QScrollBar>
#include <QToolButton>

namespace dltl::ui {
namespace {

using core::ChartSubject;

class ChartsPanel : public WatchedPanel {
public:
    ChartsPanel(const Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
                Browsing& browsing, Lanes& lanes, Notices& notices, Actions& actions)
        : document_(document), live_(live), ruleChecks_(ruleChecks), browsing_(browsing),
          actions_(actions), lane_(lanes), exportLane_(lanes) {
        subject_->addItems({"All rules", "By the macros' values", "By attribute", "Over time",
                            "Share of true events"});
        for (QComboBox* box : {subject_, attribute_})
            box->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
        note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        zoomOut_ = buttonFor(
            actions.add({"chart.zoomOut", "&Zoom the Chart Out", QKeySequence::ZoomOut, "left"},
                        [this] { plot_->zoomOut(); }),
            "Zoom Out");
        actions.add({"export.chart", "&Chart as PNG or SVG…", {}, "export"}, [this, &notices] {
            exportPicture(pictureOf(plot_->data()), "Chart", *this, document_, exportLane_,
                          notices);
        });
        QWidget* area = scrollingPlot();
        stack(*this,
              {toolRow({subject_, attribute_, note_, zoomOut_, buttonFor(actions["export.chart"])}),
               area},
              area);
        setFocusProxy(subject_);

        connect(subject_, &QComboBox::currentIndexChanged, this, &ChartsPanel::choose);
        connect(attribute_, &QComboBox::currentIndexChanged, this, &ChartsPanel::choose);
        connect(&document, &Document::logChanged, this, &ChartsPanel::listAttributes);
        connect(&live, &LiveCheck::changed, this, &ChartsPanel::follow);
        connect(&live, &LiveCheck::sweepChanged, this, &ChartsPanel::follow);
        connect(&ruleChecks, &RuleChecks::changed, this, &ChartsPanel::follow);
        connect(&document, &Document::rulesChanged, this, [this] {
            inputs_.clear();
            follow();
        });
        connect(plot_, &Plot::picked, this, &ChartsPanel::showTraces);
        choose();
        showNone({});
    }

    void setWatched(bool isWatched) override {
        isWatched_ = isWatched;
        follow();
        setStale(plot_->isStale());
    }

private:
    QWidget* scrollingPlot() {
        auto* area = new QWidget;
        auto* grid = new QGridLayout(area);
        grid->setContentsMargins(0, 0, 0, 0);
        grid->setSpacing(0);
        grid->addWidget(plot_, 0, 0);
        grid->addWidget(down_, 0, 1);
        grid->addWidget(across_, 1, 0);
        down_->setObjectName("chartRows");
        for (QScrollBar* bar : {down_, across_})
            connect(bar, &QScrollBar::valueChanged, this,
                    [this] { plot_->scrollTo(down_->value(), across_->value()); });
        connect(plot_, &Plot::viewChanged, this, &ChartsPanel::showScrollBars,
                Qt::QueuedConnection);
        return area;
    }

    void listAttributes() {
        const QString chosen = attribute_->currentText();
        {
            const QSignalBlocker silence(attribute_);
            attribute_->clear();
            if (const OpenLogPtr& log = document_.log()) {
                const core::EventLog& events = *log->events;
                int proposed = 0;
                for (const core::Column& column : events.columns()) {
                    if (core::repeatsAnAttribute(column, events))
                        continue;
                    if (&column == events.column(core::Role::Resource))
                        proposed = attribute_->count();
                    attribute_->addItem(inOneLine(qt(column.name)),
                                        static_cast<int>(&column - events.columns().data()));
                }
                const int same = attribute_->findText(chosen);
                attribute_->setCurrentIndex(same >= 0 ? same : proposed);
            }
        }
        choose();
    }

    void choose() {
        chosen_ = {static_cast<ChartSubject>(subject_->currentIndex()),
                   attribute_->currentIndex() < 0
                       ? nullptr
                       : &document_.log()->events->columns()[attribute_->currentData().toInt()]};
        attribute_->setVisible(chosen_.subject == ChartSubject::Attribute);
        inputs_.clear();
        follow();
    }

    void follow() {
        if (!isWatched_)
            return;
        if (!document_.log())
            return showNone("No log is open.");
        if (chosen_.subject == ChartSubject::Rules)
            return followRules();
        if (live_.state() == LiveCheck::State::Empty)
            return showNone("Type a formula, or pick a rule.");
        const bool isOfMacros = chosen_.subject == ChartSubject::Macros;
        if (isOfMacros && live_.sweep())
            return followMacros();
        if (isOfMacros && live_.isSweeping())
            return awaitResult("Checking each value…");
        if (live_.state() != LiveCheck::State::Done)
            return awaitResult("The formula has no result yet.");
        if (!isOfMacros)
            return followFormula();
        showNone(live_.choice().label.isEmpty()
                     ? "The formula has no macro. One gives bars or a line, and two a heat map."
                     : "The check was cancelled. Ctrl+Return starts it again.");
    }

    void followRules() {
        const std::vector<core::Rule>& rules = document_.rules();
        if (rules.empty())
            return showNone("No rules yet. Each rule gets a bar here.");
        std::vector<core::RuleResultsPtr> results;
        for (std::size_t rule = 0; rule < rules.size(); ++rule)
            results.push_back(ruleChecks_.resultOf(rule));
        compute(
            {results.begin(), results.end()}, {},
            [rules, results, path = document_.log()->source.path](core::Evaluator&, core::Job&) {
                return core::chartOfRules(rules, results, path);
            });
    }

    void followMacros() {
        compute({live_.sweep()}, document_.editorRule().name,
                [sweep = live_.sweep()](core::Evaluator&, core::Job&) {
                    return core::chartOfMacros(*sweep);
                });
    }

    void followFormula() {
        const core::ResultPtr result = live_.result();
        if (const std::string reason = chosen_.whyNot(*result->analysis->log); !reason.empty())
            return showNone(qt(reason));
        const std::string values = live_.choice().label.toStdString();
        compute({result}, document_.editorRule().name + (values.empty() ? "" : " (" + values + ')'),
                std::bind_front(&core::ChartGrouping::chartOf, chosen_, result));
    }

    /// `name` goes before any title that the chart has.
    void compute(std::vector<std::shared_ptr<const void>> inputs, const std::string& name,
                 const std::function<core::Chart(core::Evaluator&, core::Job&)>& make) {
        if (inputs == inputs_)
            return;
        inputs_ = std::move(inputs);
        setStale(true);
        lane_.compute(
            [make, name, scope = document_.scope(),
             log = document_.log()](core::Job& job, core::Evaluator& evaluator) {
                core::Chart chart = make(evaluator, job);
                chart.title.insert(0, name);
                // In the title, which an exported picture keeps.
                if (!scope.empty())
                    chart.title +=
                        ", for the traces that " + core::scopeInWords(scope, *log->events);
                return std::make_shared<const core::Chart>(std::move(chart));
            },
            [this](const ChartPtr& chart) {
                showChart(chart, chart->marks.empty() ? "No event has a value for this." : "");
            },
            [this](const core::Diagnostic& fault) { showNone(sentenceOf(fault)); });
    }

    /// An earlier chart stays meanwhile, dimmed.
    void awaitResult(const QString& whyEmpty) {
        lane_.cancel();
        inputs_.clear();
        plot_->data()->marks.empty() ? showNone(whyEmpty) : setStale(true);
    }

    void showNone(const QString& why) {
        lane_.cancel();
        inputs_.clear();
        showChart(std::make_shared<const core::Chart>(), why);
    }

    void showChart(const ChartPtr& chart, const QString& whyEmpty) {
        plot_->setData(chart);
        note_->say(qt(chart->note));
        emptyState_->say(whyEmpty);
        setStale(false);
    }

    void setStale(bool isStale) {
        plot_->setStale(isStale);
        actions_["export.chart"]->setEnabled(isWatched_ && !isStale &&
                                             !plot_->data()->marks.empty());
    }

    void showTraces(int mark, core::VerdictFilter verdict) {
        const ChartPtr chart = plot_->data(); // Loading a rule replaces it.
        const core::ChartMark& picked = chart->marks[mark];
        if (!picked.traces) {
            picked.rule ? live_.loadRule(*picked.rule, picked.expansion)
                        : live_.choose(picked.expansion);
            return browsing_.narrowTo(nullptr, {}, verdict);
        }
        browsing_.narrowTo(std::make_shared<const core::BitVector>(
                               core::tracesIn(*picked.traces, *document_.events())),
                           qt(chosen_.subsetLabelOf(picked)), verdict,
                           chosen_.subject == ChartSubject::Time ? nullptr : live_.result());
    }

    void showScrollBars() {
        const core::MarkGrid& grid = plot_->grid();
        for (const auto& [bar, shown] : {std::pair{down_, grid.rows}, {across_, grid.columns}}) {
            const QSignalBlocker silence(bar);
            bar->setRange(0, shown.total - shown.count);
            bar->setPageStep(shown.count);
            bar->setValue(shown.first);
            bar->setVisible(shown.count < shown.total);
        }
        zoomOut_->setVisible(plot_->isZoomed());
        actions_["chart.zoomOut"]->setEnabled(plot_->isZoomed());
    }

    const Document& document_;
    LiveCheck& live_;
    const RuleChecks& ruleChecks_;
    Browsing& browsing_;
    Actions& actions_;
    core::ChartGrouping chosen_;
    bool isWatched_ = false;
    std::vector<std::shared_ptr<const void>> inputs_; ///< Of the chart, or of the one to come.
    QComboBox* subject_ = named(new QComboBox, "chartSubject", "What to chart");
    QComboBox* attribute_ = named(picker({}, 12), "chartAttribute", "Attribute");
    LineLabel* note_ = new LineLabel("chartNote", LineLabel::Tone::Muted);
    Plot* plot_ = new Plot;
    EmptyState* emptyState_ = new EmptyState(*plot_->viewport());
    QScrollBar* down_ = new QScrollBar(Qt::Vertical);
    QScrollBar* across_ = new QScrollBar(Qt::Horizontal);
    QToolButton* zoomOut_ = nullptr;
    Lane lane_;
    Lane exportLane_;
};

} // namespace

WatchedPanel* makeChartsPanel(const Document& document, LiveCheck& live,
                              const RuleChecks& ruleChecks, Browsing& browsing, Lanes& lanes,
                              Notices& notices, Actions& actions) {
    return new ChartsPanel(document, live, ruleChecks, browsing, lanes, notices, actions);
}

} // namespace dltl::ui
