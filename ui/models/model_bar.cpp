#include "models/model_bar.h"

#include "base/text.h"
#include "models/model_cells.h"
#include "state/workbench.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QPainter>
#include <QToolButton>

namespace dltl::ui {

ModelBar::ModelBar(Workbench& workbench, Actions& actions)
    : workbench_(workbench), actions_(actions), verdict_(new LineLabel("modelVerdict")),
      doubt_(new LineLabel("modelDoubt", LineLabel::Tone::Warning)),
      shown_(new LineLabel("modelRun")) {
    Modelling& modelling = workbench.modelling;
    showRun_ = buttonFor(actions.add({"model.showRun", "Show the Model's &Counterexample"},
                                     [&modelling] { modelling.showRuns(); }),
                         "Show It");
    showLog_ = buttonFor(actions.add({"model.showLog", "&Back to the Log", {}, "left"},
                                     [&modelling] { modelling.showLog(); }),
                         "Back to the Log");
    reload_ = buttonFor(actions.add({"model.reload", "&Reload and Check the Model"},
                                    [&modelling] { modelling.reload(); }),
                        "Try Again");
    QToolButton* remove = buttonFor(actions.add({"model.remove", "Remove the &Model", {}, "close"},
                                                [this] { workbench_.document.setModel({}); }));
    QLabel* title = plainLabel("Model");
    scaleFont(*title, 1, true);
    doubtRow_ = toolRow({doubt_, nullptr}, 1);
    shownRow_ = toolRow({shown_, showLog_, nullptr}, 1);
    stack(*this,
          {toolRow({title, verdict_, showRun_, reload_, nullptr, remove}, 1), doubtRow_, shownRow_},
          nullptr);
    connect(&modelling, &Modelling::changed, this, &ModelBar::follow);
    follow();
}

void ModelBar::paintEvent(QPaintEvent* /*event*/) {
    const double tint = workbench_.document.isShowingRun() ? 0.14 : 0.05;
    QPainter(this).fillRect(rect(), mixed(palette().color(QPalette::Window),
                                          palette().color(QPalette::WindowText), tint));
}

QString ModelBar::verdictText() const {
    const Modelling& modelling = workbench_.modelling;
    const ModelOutcomePtr outcome = modelling.outcomeOf(workbench_.live.text());
    if (!modelling.model())
        return modelling.fault()       ? "it cannot be read."
               : modelling.isWorking() ? "loading…"
                                       : "not loaded.";
    if (core::trimmed(workbench_.live.text()).empty())
        return "type a formula to check it on every complete run.";
    if (!outcome || !outcome->verdict)
        return modelVerdictCell(outcome, modelling).text;
    const core::ModelVerdict& verdict = *outcome->verdict;
    const QString values = outcome->label.empty() ? "" : " for " + qt(outcome->label);
    if (verdict.isViolated())
        return "✗ violated" + values + " by a run of " +
               counted(verdict.activities.size(), "event");
    return verdict.holds() ? "✓ holds on every complete run" : "undecided" + values;
}

void ModelBar::follow() {
    const Document& document = workbench_.document;
    const Modelling& modelling = workbench_.modelling;
    const bool hasModel = !document.workspace().model.empty();
    const std::string& formula = workbench_.live.text();
    const ModelOutcomePtr outcome = modelling.outcomeOf(formula);
    const bool isViolated = outcome && outcome->verdict && outcome->verdict->isViolated();
    const bool isStopped = !modelling.isWorking() &&
                           (!modelling.model() || (!outcome && !core::trimmed(formula).empty()));
    setVisible(hasModel);
    verdict_->say(fileNameOf(document.workspace().model) +
                  (document.workspace().scope.empty() ? ":  " : ", with no scope:  ") +
                  verdictText());
    // The editor reports a mistake in the formula itself.
    const bool isMalformed = outcome && !outcome->verdict &&
                             outcome->diagnostics.front().severity == core::Severity::SyntaxError;
    doubt_->say(isMalformed ? "" : doubtOf(outcome));
    if (outcome || !modelling.isWorking())
        doubtRow_->setVisible(!doubt_->text().isEmpty());
    shown_->say("All other counts in this window are of the one run below.");
    shownRow_->setVisible(document.isShowingRun());

    actions_["model.showRun"]->setEnabled(isViolated && !document.isShowingRun());
    actions_["model.showLog"]->setEnabled(document.isShowingRun() &&
                                          !document.workspace().log.path.empty());
    actions_["model.reload"]->setEnabled(hasModel);
    actions_["model.remove"]->setEnabled(hasModel);
    showRun_->setVisible(showRun_->defaultAction()->isEnabled());
    showLog_->setVisible(showLog_->defaultAction()->isEnabled());
    reload_->setVisible(isStopped);
    update();
}

} // namespace dltl::ui
