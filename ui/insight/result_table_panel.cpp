// A table that is worked out from the editor's result, while it is in view.
#include "panels.h"

#include "insight/contrast.h"
#include "insight/similar_rules.h"
#include "log/display.h"
#include "state/browsing.h"
#include "widgets/cells.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

namespace dltl::ui {
namespace {

struct ResultTable {
    QList<Cell> headers;
    QList<QList<Cell>> rows;
    QString note; ///< Under the rows, or in their place.
    std::function<void(Browsing&, LiveCheck&, int row)> use;
};

class ResultTablePanel : public WatchedPanel {
public:
    /// Runs off the window's thread.
    using Finder = ResultTable (*)(const core::ResultPtr&, core::Evaluator&, core::Job&);
    enum class UsedBy { Click, DoubleClick };

    ResultTablePanel(const Document& document, LiveCheck& live, Browsing& browsing, Lanes& lanes,
                     const QString& name, Finder finder, UsedBy usedBy)
        : live_(live), browsing_(browsing), finder_(finder), table_(new TableView(name)),
          note_(new LineLabel(name + " note", LineLabel::Tone::Muted)),
          lane_(lanes, "Filling in " + name) {
        note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        stack(*this, {table_, toolRow({note_})}, table_);
        if (usedBy == UsedBy::Click)
            connect(table_, &TableView::clicked, this, &ResultTablePanel::use);
        table_->onActivated = [this](const QModelIndex& index) { use(index); };
        connect(&document, &Document::logChanged, this,
                [this] { adopt({.note = "Pick a rule, or type a formula."}); });
        connect(&live, &LiveCheck::changed, this, &ResultTablePanel::follow);
        connect(&lane_, &Lane::cancelledByUser, this,
                [this] { adopt({.note = "Cancelled. Ctrl+Return starts it again."}); });
    }

    void setWatched(bool isWatched) override {
        isWatched_ = isWatched;
        follow();
    }

private:
    void follow() {
        const core::ResultPtr result = live_.currentResult();
        if (result && result == basis_)
            return;
        lane_.cancel();
        basis_ = isWatched_ ? result : nullptr;
        setStale(*table_, true);
        if (!result && live_.state() != LiveCheck::State::Pending)
            adopt({.note = live_.state() == LiveCheck::State::Empty
                               ? "Pick a rule, or type a formula."
                               : "The formula has no result."});
        if (!basis_)
            return;
        lane_.compute(
            [result, finder = finder_](core::Job& job, core::Evaluator& evaluator) {
                return finder(result, evaluator, job);
            },
            [this](ResultTable content) { adopt(std::move(content)); },
            [this](const core::Diagnostic& fault) { adopt({.note = sentenceOf(fault)}); });
    }

    void adopt(ResultTable content) {
        constexpr int widestColumn = 50;
        content_ = std::move(content);
        table_->grid().show(content_.rows.isEmpty() ? QList<Cell>() : content_.headers,
                            content_.rows);
        table_->fitColumns(widestColumn);
        table_->emptyState().say(content_.rows.isEmpty() ? content_.note : "");
        note_->say(content_.rows.isEmpty() ? "" : content_.note);
        setStale(*table_, false);
    }

    void use(const QModelIndex& index) {
        if (!isStale(*table_)) // A copy, since using it may replace it.
            ResultTable(content_).use(browsing_, live_, index.row());
    }

    LiveCheck& live_;
    Browsing& browsing_;
    Finder finder_;
    TableView* table_;
    LineLabel* note_;
    bool isWatched_ = false;
    core::ResultPtr basis_;
    ResultTable content_;
    Lane lane_;
};

/// What the violating traces share. A row filters the list of traces.
ResultTable sharedFactors(const core::ResultPtr& result, core::Evaluator& /*evaluator*/,
                          core::Job& job) {
    const auto contrast =
        std::make_shared<const core::Contrast>(core::findContrast(*result->outcomes, job));
    ResultTable found{
        {{"Traces"},
         {"Of " + number(contrast->violating) + " violating", Cell::Number},
         {"Of " + number(contrast->satisfying) + " satisfying", Cell::Number},
         {.text = "Strength",
          .tip = "The phi coefficient: 0 for no link with violations, 1 for a perfect one"}}};
    for (const core::Factor& factor : contrast->factors)
        found.rows.append(
            {{qt(labelOf(factor))},
             {qt(core::shareText(factor.violating, contrast->violating)), Cell::Number},
             {qt(core::shareText(factor.satisfying, contrast->satisfying)), Cell::Number},
             {QString::number(factor.strength, 'f', 2)}});
    found.note =
        (found.rows.isEmpty() ? "" : "A click lists those traces. ") + qt(noteOn(*contrast));
    found.use = [contrast, result](Browsing& browsing, LiveCheck& /*live*/, int row) {
        const core::Factor& factor = contrast->factors[row];
        if (browsing.filter().subset.get() != &factor.traces)
            browsing.narrowTo(BitsPtr(contrast, &factor.traces), qt(labelOf(factor)),
                              core::VerdictFilter::All, result);
    };
    return found;
}

/// Simpler formulas. A row goes into the editor.
ResultTable similarRules(const core::ResultPtr& result, core::Evaluator& evaluator,
                         core::Job& job) {
    const core::SimilarRules similar = core::findSimilarRules(*result, evaluator, job);
    ResultTable found{
        QList<Cell>{{"Points", Cell::Number, "How far the pass rate moves"}, {"Change"}} +
        tallyHeaders() + QList<Cell>{{"Formula"}}};
    for (const core::SimilarRule& rule : similar.rules)
        found.rows.append(
            QList<Cell>{{qt(core::pointsText(rule.points)), Cell::Number | Cell::Bold},
                        {qt(rule.change), Cell::Code}} +
            tallyCells(rule.tally) + QList<Cell>{{qt(rule.formula), Cell::Code | Cell::Muted}});
    found.note = (found.rows.isEmpty() ? "There is no simpler formula. "
                                       : "A double click puts one in the editor. ") +
                 qt(noteOn(similar));
    found.use = [similar](Browsing& /*browsing*/, LiveCheck& live, int row) {
        live.load(similar.rules[row].formula);
    };
    return found;
}

} // namespace

WatchedPanel* makeSharedFactorsPanel(const Document& document, LiveCheck& live, Browsing& browsing,
                                     Lanes& lanes) {
    return new ResultTablePanel(document, live, browsing, lanes, "What Failures Share",
                                sharedFactors, ResultTablePanel::UsedBy::Click);
}

WatchedPanel* makeSimilarRulesPanel(const Document& document, LiveCheck& live, Browsing& browsing,
                                    Lanes& lanes) {
    return new ResultTablePanel(document, live, browsing, lanes, "Similar Rules", similarRules,
                                ResultTablePanel::UsedBy::DoubleClick);
}

} // namespace dltl::ui
