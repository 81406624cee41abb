// A table that is worked out from the editor's result, while it is in view.
#include "panels.h"

#include "insight/contrast.h"
#include "insight/similar_rules.h"
#include "log/display.h"
#include "state/navigation.h"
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
    std::function<void(Navigation&, LiveCheck&, int row)> use;
};

class ResultTablePanel : public WatchedPanel {
public:
    /// Runs off the window's thread.
    using Finder = ResultTable (*)(const core::ResultPtr&, core::Evaluator&, core::Job&);
    enum class UsedBy { Click, DoubleClick };

    ResultTablePanel(const Document& document, LiveCheck& live, Navigation& navigation,
                     Lanes& lanes, const QString& name, Finder finder, UsedBy usedBy)
        : live_(live), navigation_(navigation), finder_(finder), usedBy_(usedBy),
          table_(new TableView(name)), note_(new LineLabel(name + " note", LineLabel::Tone::Muted)),
          lane_(lanes, "Looking into the rule") {
        note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        stack(*this, {table_, toolRow({note_})}, table_);
        table_->makeSortable();
        table_->onActivated = [this](const QModelIndex& index) {
            use(table_->grid().sourceRow(index.row()));
        };
        if (usedBy_ == UsedBy::Click) {
            table_->wrapColumn(0);
            table_->leadTo([this](int row, int /*column*/) { use(row); });
        }
        connect(&document, &Document::logChanged, this,
                [this] { adopt({.note = "The rule has no result yet."}); });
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
        constexpr int typingMilliseconds = 200;
        const core::ResultPtr result = live_.currentResult();
        if (result && result == basis_)
            return;
        lane_.cancel();
        basis_ = isWatched_ ? result : nullptr;
        setStale(*table_, true);
        if (!result && live_.state() != LiveCheck::State::Pending)
            adopt({.note = "The rule has no result yet."});
        if (!basis_)
            return;
        lane_.compute(
            [result, finder = finder_](core::Job& job, core::Evaluator& evaluator) {
                return finder(result, evaluator, job);
            },
            [this](ResultTable content) { adopt(std::move(content)); },
            [this](const core::Diagnostic& fault) { adopt({.note = sentenceOf(fault)}); },
            typingMilliseconds);
    }

    void adopt(ResultTable content) {
        constexpr int widestColumn = 50;
        content_ = std::move(content);
        table_->grid().show(content_.rows.isEmpty() ? QList<Cell>() : content_.headers,
                            content_.rows);
        usedBy_ == UsedBy::Click ? table_->fitAround(0) : table_->fitColumns(widestColumn);
        table_->emptyState().say(content_.rows.isEmpty() ? content_.note : "");
        note_->say(content_.rows.isEmpty() ? "" : content_.note);
        setStale(*table_, false);
    }

    void use(int row) {
        if (!isStale(*table_)) // A copy, since using it may replace it.
            ResultTable(content_).use(navigation_, live_, row);
    }

    LiveCheck& live_;
    Navigation& navigation_;
    Finder finder_;
    UsedBy usedBy_;
    TableView* table_;
    LineLabel* note_;
    bool isWatched_ = false;
    core::ResultPtr basis_;
    ResultTable content_;
    Lane lane_;
};

/// What the failed cases share. A row lists the cases that have it.
ResultTable sharedFactors(const core::ResultPtr& result, core::Evaluator& /*evaluator*/,
                          core::Job& job) {
    const auto contrast =
        std::make_shared<const core::Contrast>(core::findContrast(*result->outcomes, job));
    ResultTable found{{{"Cases"},
                       {"Of failed", Cell::Number,
                        "Of the " + counted(contrast->violating, "case") + " that failed"},
                       {"Of passed", Cell::Number,
                        "Of the " + counted(contrast->satisfying, "case") + " that passed"},
                       {"Strength", Cell::Number,
                        "The phi coefficient: 0 for no link with failing, 1 for a perfect one"}}};
    const auto share = [](std::size_t part, std::size_t whole) {
        return Cell{.text = qt(core::percentText(part, whole)),
                    .style = Cell::Number | Cell::Link,
                    .tip = counted(part, "case"),
                    .value = part};
    };
    for (const core::Factor& factor : contrast->factors)
        found.rows.append({{qt(labelOf(factor))},
                           share(factor.violating, contrast->violating),
                           share(factor.satisfying, contrast->satisfying),
                           {.text = QString::number(factor.strength, 'f', 2),
                            .style = Cell::Number,
                            .value = factor.strength}});
    found.note = qt(noteOn(*contrast));
    found.use = [contrast, result](Navigation& navigation, LiveCheck& /*live*/, int row) {
        const core::Factor& factor = contrast->factors[row];
        navigation.showCases(BitsPtr(contrast, &factor.traces), qt(labelOf(factor)),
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
        found.rows.append(QList<Cell>{{.text = qt(core::pointsText(rule.points)),
                                       .style = Cell::Number | Cell::Bold,
                                       .value = rule.points},
                                      {qt(rule.change), Cell::Code}} +
                          tallyCells(rule.tally) +
                          QList<Cell>{{qt(rule.formula), Cell::Code | Cell::Muted}});
    found.note = (found.rows.isEmpty() ? "There is no simpler formula. "
                                       : "A double click puts one in the editor. ") +
                 qt(noteOn(similar));
    found.use = [similar](Navigation& /*navigation*/, LiveCheck& live, int row) {
        live.load(similar.rules[row].formula);
    };
    return found;
}

} // namespace

WatchedPanel* makeSharedFactorsPanel(const Document& document, LiveCheck& live,
                                     Navigation& navigation, Lanes& lanes, const QString& name) {
    return new ResultTablePanel(document, live, navigation, lanes, name, sharedFactors,
                                ResultTablePanel::UsedBy::Click);
}

WatchedPanel* makeSimilarRulesPanel(const Document& document, LiveCheck& live,
                                    Navigation& navigation, Lanes& lanes) {
    return new ResultTablePanel(document, live, navigation, lanes, "Similar Rules", similarRules,
                                ResultTablePanel::UsedBy::DoubleClick);
}

} // namespace dltl::ui
