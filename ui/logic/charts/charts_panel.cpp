// A choice of chart, and the chart.
#include "panels.h"

#include "log/display.h"
#include "logic/charts/chart_source.h"
#include "logic/charts/plot.h"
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

class ChartsPanel : public WatchedPanel {
public:
    ChartsPanel(const Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
                Browsing& browsing, Lanes& lanes, Notices& notices, Actions& actions)
        : document_(document), actions_(actions),
          source_(document, live, ruleChecks, browsing, lanes), exportLane_(lanes) {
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
            exportPicture(pictureOf(source_.chart()), "Chart", *this, document_, exportLane_,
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
        connect(&source_, &ChartSource::chartChanged, this, &ChartsPanel::showChart);
        connect(&source_, &ChartSource::staleChanged, this, &ChartsPanel::showStaleness);
        connect(plot_, &Plot::picked, &source_, &ChartSource::showTraces);
        showStaleness();
        choose();
        showChart();
    }

    void setWatched(bool isWatched) override {
        source_.setWatched(isWatched);
        showStaleness();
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
        const auto subject = static_cast<ChartSubject>(subject_->currentIndex());
        attribute_->setVisible(subject == ChartSubject::Attribute);
        source_.choose(
            subject, attribute_->currentIndex() < 0
                         ? nullptr
                         : &document_.log()->events->columns()[attribute_->currentData().toInt()]);
    }

    void showChart() {
        plot_->setData(source_.chart());
        note_->say(qt(source_.chart()->note));
        emptyState_->say(source_.whyEmpty());
    }

    void showStaleness() {
        plot_->setStale(source_.isStale());
        actions_["export.chart"]->setEnabled(source_.isWatched() && !source_.isStale() &&
                                             !source_.chart()->marks.empty());
    }

    void showScrollBars() {
        const MarkGrid& grid = plot_->grid();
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
    Actions& actions_;
    ChartSource source_;
    QComboBox* subject_ = named(new QComboBox, "chartSubject", "What to chart");
    QComboBox* attribute_ = named(picker({}, 12), "chartAttribute", "Attribute");
    LineLabel* note_ = new LineLabel("chartNote", LineLabel::Tone::Muted);
    Plot* plot_ = new Plot;
    EmptyState* emptyState_ = new EmptyState(*plot_->viewport());
    QScrollBar* down_ = new QScrollBar(Qt::Vertical);
    QScrollBar* across_ = new QScrollBar(Qt::Horizontal);
    QToolButton* zoomOut_ = nullptr;
    Lane exportLane_;
};

} // namespace

WatchedPanel* makeChartsPanel(const Document& document, LiveCheck& live,
                              const RuleChecks& ruleChecks, Browsing& browsing, Lanes& lanes,
                              Notices& notices, Actions& actions) {
    return new ChartsPanel(document, live, ruleChecks, browsing, lanes, notices, actions);
}

} // namespace dltl::ui
