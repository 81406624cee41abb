// Two rules side by side: the table of their verdicts, and the traces on which they differ.
#include "panels.h"

#include "model/search/equivalence.h"
#include "state/browsing.h"
#include "state/rule_checks.h"
#include "views/comparison_view.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QComboBox>
#include <QSplitter>

namespace dltl::ui {
namespace {

Cell passOrFail(bool passes) {
    return {.text = passes ? "passes" : "fails", .mark = passes ? Truth::True : Truth::False};
}

class ComparePanel : public WatchedPanel {
public:
    ComparePanel(const Document& document, const RuleChecks& ruleChecks, const LiveCheck& live,
                 Browsing& browsing, Lanes& lanes)
        : document_(document), ruleChecks_(ruleChecks), live_(live), browsing_(browsing),
          lane_(lanes, "Comparing the rules") {
        auto* tables = new QSplitter;
        tables->addWidget(table_);
        tables->addWidget(traces_);
        tables->setStretchFactor(1, 1);
        tables->setChildrenCollapsible(false);
        table_->setSelectionBehavior(QAbstractItemView::SelectItems);
        table_->setMinimumWidth(fontMetrics().horizontalAdvance(QString(42, 'x')));
        note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        stack(*this,
              {toolRow({plainLabel("First"), choices_[0], plainLabel("Second"), choices_[1]}),
               tables, toolRow({note_}), equivalence_},
              tables);
        setFocusProxy(choices_[1]);

        for (QComboBox* choice : choices_) {
            choice->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
            connect(choice, &QComboBox::currentIndexChanged, this, &ComparePanel::compare);
        }
        table_->leadTo([this](int row, int column) {
            if (column > 0)
                listTraces(row == 0, column == 1);
        });
        traces_->leadTo([this](int row, int /*column*/) { showTrace(row); });

        connect(&document, &Document::logChanged, this, [this] {
            adopt(nullptr, {});
            listRules();
        });
        connect(&document, &Document::rulesChanged, this, &ComparePanel::listRules);
        connect(&ruleChecks, &RuleChecks::changed, this, &ComparePanel::compare);
        connect(&live, &LiveCheck::changed, this, [this] {
            if (choices_[0]->currentIndex() == 0 || choices_[1]->currentIndex() == 0)
                compare();
        });
        connect(&lane_, &Lane::cancelledByUser, this, [this] { adopt(nullptr, "Cancelled."); });
    }

    void setWatched(bool isWatched) override {
        const bool isOpened = isWatched && !isWatched_;
        isWatched_ = isWatched;
        if (isOpened)
            listRules();
    }

private:
    using ComparisonPtr = std::shared_ptr<const core::Comparison>;

    void listRules() {
        for (QComboBox* choice : choices_) {
            const QSignalBlocker quiet(choice);
            const QVariant chosen = choice->currentData();
            choice->clear();
            choice->addItem("The formula in the editor");
            for (std::size_t i = 0; i < document_.rules().size(); ++i)
                choice->addItem(inOneLine(qt(document_.rules()[i].name)),
                                qt(document_.rules()[i].id));
            choice->setCurrentIndex(std::max(0, choice->findData(chosen)));
        }
        if (isWatched_ && choices_[0]->currentIndex() == choices_[1]->currentIndex()) {
            const auto [first, second] =
                core::firstPairToCompare(live_.rule(), document_.hasDraft(), choices_[1]->count());
            choices_[0]->setCurrentIndex(first);
            choices_[1]->setCurrentIndex(second);
        }
        compare();
    }

    /// Null if there are none, or not yet.
    core::RuleResultsPtr resultsOf(const QComboBox& choice) const {
        if (const auto rule = document_.findRule(choice.currentData().toString().toStdString()))
            return ruleChecks_.resultOf(*rule);
        if (live_.state() != LiveCheck::State::Done)
            return nullptr;
        return std::make_shared<const core::RuleResults>(core::RuleResults{{live_.result()}});
    }

    void compare() {
        lane_.cancel();
        setStale(*table_, true);
        setStale(*traces_, true);
        equivalence_->setEnabled(false);
        if (!isWatched_ || !document_.log())
            return;
        if (choices_[0]->currentIndex() == choices_[1]->currentIndex())
            return adopt(nullptr, "Pick two rules, or a rule and the formula in the editor.");
        const core::RuleResultsPtr first = resultsOf(*choices_[0]);
        const core::RuleResultsPtr second = resultsOf(*choices_[1]);
        if (!first || !second) {
            if (live_.state() != LiveCheck::State::Pending && !ruleChecks_.isChecking())
                adopt(nullptr, (first ? choices_[1] : choices_[0])->currentIndex() == 0
                                   ? "The editor has no formula with a result."
                                   : "The rules have not been checked on this log.");
            return;
        }
        lane_.replace(
            [this, first, second](core::Job& job, const Lane::Post& post) {
                const core::Result& one = *core::soleResultOf(*first, "first");
                const core::Result& other = *core::soleResultOf(*second, "second");
                const auto found =
                    std::make_shared<const core::Comparison>(*one.outcomes, *other.outcomes);
                post([this, found, note = qt(core::comparisonNote(*found, one, other))] {
                    adopt(found, note);
                });
                post([this, finding = findingOf(core::decideEquivalence(
                                one.text, other.text, one.outcomes->log(), job))] {
                    equivalence_->setText(inOneLine(qt(finding)));
                    equivalence_->setEnabled(true);
                });
            },
            [this](const core::Diagnostic& fault) { adopt(nullptr, sentenceOf(fault)); });
    }

    void adopt(ComparisonPtr comparison, const QString& note) {
        comparison_ = std::move(comparison);
        note_->say(comparison_ ? note : "");
        equivalence_->setText(comparison_ ? "Trying all possible traces…" : "");
        table_->setVisible(comparison_ != nullptr);
        traces_->emptyState().say(!comparison_                       ? note
                                  : comparison_->differing().empty() ? "No trace tells them apart."
                                                                     : "");
        setStale(*table_, false);
        setStale(*traces_, false);
        if (!comparison_) {
            table_->grid().show({}, {});
            return traces_->grid().show({}, {});
        }
        const auto count = [&](bool first, bool second) {
            return Cell{number(comparison_->traces(first, second).count()),
                        Cell::Number | (first != second ? Cell::Bold : Cell::Plain)};
        };
        table_->grid().show(
            {{"Traces"}, {"Second passes", Cell::Number}, {"Second fails", Cell::Number}},
            {{{"First passes"}, count(true, true), count(true, false)},
             {{"First fails"}, count(false, true), count(false, false)}});
        table_->fitColumns();
        traces_->grid().show(
            {{"Trace"}, {"First"}, {"Second"}, {"Events", Cell::Number}, {"Activities"}},
            comparison_->differing().size(),
            [found = comparison_, log = document_.log()->events](int row, int column) {
                const std::size_t trace = found->differing()[row];
                const bool firstPasses = found->traces(true, false)[trace];
                return column == 0   ? Cell{qt(log->traceId(trace)), Cell::KeepsEnd}
                       : column <= 2 ? passOrFail(firstPasses == (column == 1))
                       : column == 3 ? Cell{number(log->eventsOf(trace).size()), Cell::Number}
                                     : Cell{qt(core::activitiesOf(*log, trace)), Cell::Muted};
            });
        traces_->fitColumns();
    }

    void listTraces(bool first, bool second) {
        if (browsing_.filter().subset.get() == &comparison_->traces(first, second))
            return;
        const auto part = [](bool passes, const QComboBox* choice) {
            return (passes ? "pass “" : "fail “") + choice->currentText() + "”";
        };
        browsing_.narrowTo(BitsPtr(comparison_, &comparison_->traces(first, second)),
                           "that " + part(first, choices_[0]) + " and " + part(second, choices_[1]),
                           core::VerdictFilter::All, live_.result());
    }

    void showTrace(int row) {
        const std::size_t trace = comparison_->differing()[row];
        const bool firstPasses = comparison_->traces(true, false)[trace];
        listTraces(firstPasses, !firstPasses);
        browsing_.selectEvent(document_.log()->events->eventsOf(trace).begin);
    }

    const Document& document_;
    const RuleChecks& ruleChecks_;
    const LiveCheck& live_;
    Browsing& browsing_;
    std::array<QComboBox*, 2> choices_ = {picker("First rule", 12), picker("Second rule", 12)};
    TableView* table_ = new TableView("Verdicts compared");
    TableView* traces_ = new TableView("Traces that differ");
    LineLabel* note_ = new LineLabel("Compare note");
    QLabel* equivalence_ = wrappedLabel("Equivalence");
    bool isWatched_ = false;
    ComparisonPtr comparison_;
    Lane lane_;
};

} // namespace

WatchedPanel* makeComparePanel(const Document& document, const RuleChecks& ruleChecks,
                               const LiveCheck& live, Browsing& browsing, Lanes& lanes) {
    return new ComparePanel(document, ruleChecks, live, browsing, lanes);
}

} // namespace dltl::ui
