#include "insight/findings_panel.h"

#include "insight/contrast.h"
#include "insight/similar_rules.h"
#include "log/display.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

namespace dltl::ui {

FindingsPanel::FindingsPanel(const Document& document, LiveCheck& live, Browsing& browsing,
                             Lanes& lanes, const QString& name, Finder finder, UsedBy usedBy)
    : live_(live), browsing_(browsing), finder_(finder), table_(new TableView(name)),
      note_(new LineLabel(name + " note", LineLabel::Tone::Muted)),
      lane_(lanes, "Filling in " + name) {
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    stack(*this, {table_, toolRow({note_})}, table_);
    if (usedBy == UsedBy::Click)
        connect(table_, &TableView::clicked, this, &FindingsPanel::use);
    table_->onActivated = [this](const QModelIndex& index) { use(index); };
    connect(&document, &Document::logChanged, this,
            [this] { adopt({.note = "Pick a rule, or type a formula."}); });
    connect(&live, &LiveCheck::changed, this, &FindingsPanel::follow);
    connect(&lane_, &Lane::cancelledByUser, this,
            [this] { adopt({.note = "Cancelled. Ctrl+Return starts it again."}); });
}

void FindingsPanel::setWatched(bool isWatched) {
    isWatched_ = isWatched;
    follow();
}

void FindingsPanel::follow() {
    const core::ResultPtr checked =
        live_.state() == LiveCheck::State::Done ? live_.checked() : nullptr;
    if (checked && checked == basis_)
        return;
    lane_.cancel();
    basis_ = isWatched_ ? checked : nullptr;
    setStale(*table_, true);
    if (!checked && live_.state() != LiveCheck::State::Pending)
        adopt({.note = live_.state() == LiveCheck::State::Empty ? "Pick a rule, or type a formula."
                                                                : "The formula has no result."});
    if (!basis_)
        return;
    lane_.replace(computing([checked, finder = finder_, evaluator = lane_.evaluator()](
                                core::Job& job) { return finder(checked, *evaluator, job); },
                            [this](Findings findings) { adopt(std::move(findings)); }),
                  [this](const core::Diagnostic& fault) { adopt({.note = sentenceOf(fault)}); });
}

void FindingsPanel::adopt(Findings findings) {
    constexpr int widestColumn = 50;
    findings_ = std::move(findings);
    table_->grid().show(findings_.rows.isEmpty() ? QList<Cell>() : findings_.headers,
                        findings_.rows);
    table_->fitColumns(widestColumn);
    table_->emptyState().say(findings_.rows.isEmpty() ? findings_.note : "");
    note_->say(findings_.rows.isEmpty() ? "" : findings_.note);
    setStale(*table_, false);
}

void FindingsPanel::use(const QModelIndex& index) {
    if (!isStale(*table_)) // A copy, since using it may replace it.
        Findings(findings_).use(browsing_, live_, index.row());
}

Findings sharedFactors(const core::ResultPtr& checked, core::Evaluator& /*evaluator*/,
                       core::Job& job) {
    const auto contrast =
        std::make_shared<const core::Contrast>(core::findContrast(*checked->outcomes, job));
    Findings found{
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
    found.use = [contrast, checked](Browsing& browsing, LiveCheck& /*live*/, int row) {
        const core::Factor& factor = contrast->factors[row];
        if (browsing.filter().subset.get() != &factor.traces)
            browsing.narrowTo(BitsPtr(contrast, &factor.traces), qt(labelOf(factor)),
                              core::VerdictFilter::All, checked);
    };
    return found;
}

Findings similarRules(const core::ResultPtr& checked, core::Evaluator& evaluator, core::Job& job) {
    const core::SimilarRules similar = core::findSimilarRules(*checked, evaluator, job);
    Findings found{
        {{"Points", Cell::Number, "How far the percentage moves"},
         {"Pass", Cell::Number},
         {"Vacuous", Cell::Number, "Traces that pass only because they never trigger it"},
         {"Change"},
         {"Formula"}}};
    for (const core::SimilarRule& rule : similar.rules)
        found.rows.append(
            {{qt(core::pointsText(rule.points)), Cell::Number | Cell::Bold},
             {qt(core::percentText(rule.tally.satisfied(), rule.tally.total())), Cell::Number},
             {number(rule.tally.vacuous()), Cell::Number},
             {qt(rule.change), Cell::Code},
             {qt(rule.formula), Cell::Code | Cell::Muted}});
    found.note = (found.rows.isEmpty() ? "There is no simpler formula. "
                                       : "A double click puts one in the editor. ") +
                 qt(noteOn(similar));
    found.use = [similar](Browsing& /*browsing*/, LiveCheck& live, int row) {
        live.load(similar.rules[row].formula);
    };
    return found;
}

} // namespace dltl::ui
