// The model's verdict on the editor's formula, and the switch between the log and the model's runs.
#include "panels.h"

#include "base/text.h"
#include "models/model_cells.h"
#include "state/modelling.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QPainter>
#include <QToolButton>

namespace dltl::ui {
namespace {

/// It shows only while the workspace has a model.
class ModelBar : public QWidget {
public:
    ModelBar(Document& document, const LiveCheck& live, Modelling& modelling, Actions& actions)
        : document_(document), live_(live), modelling_(modelling), actions_(actions) {
        showRun_ = buttonFor(actions.add({"model.showRun", "Show the Model's &Counterexample"},
                                         [&modelling] { modelling.showRuns(); }),
                             "Show It");
        showLog_ = buttonFor(actions.add({"model.showLog", "&Back to the Log", {}, "left"},
                                         [&modelling] { modelling.showLog(); }),
                             "Back to the Log");
        reload_ = buttonFor(actions.add({"model.reload", "&Reload and Check the Model"},
                                        [&modelling] { modelling.reload(); }),
                            "Try Again");
        QToolButton* remove =
            buttonFor(actions.add({"model.remove", "Remove the &Model", {}, "close"},
                                  [this] { document_.setModel({}); }));
        QLabel* title = plainLabel("Model");
        scaleFont(*title, 1, true);
        problemRow_ = toolRow({problem_, nullptr}, 1);
        shownRow_ = toolRow({shown_, showLog_, nullptr}, 1);
        stack(*this,
              {toolRow({title, verdict_, showRun_, reload_, nullptr, remove}, 1), problemRow_,
               shownRow_},
              nullptr);
        connect(&modelling, &Modelling::changed, this, &ModelBar::follow);
        follow();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const double tint = document_.isShowingRun() ? 0.14 : 0.05;
        QPainter(this).fillRect(rect(), mixed(palette().color(QPalette::Window),
                                              palette().color(QPalette::WindowText), tint));
    }

private:
    void follow() {
        const bool hasModel = !document_.workspace().model.empty();
        const std::string& formula = live_.text();
        const core::ResultPtr result = modelling_.resultOf(document_.editorRule());
        const bool isViolated = result && result->onModel && result->onModel->isViolated();
        const bool isStopped =
            !modelling_.isWorking() &&
            (!modelling_.model() || (!result && !core::trimmed(formula).empty()));
        setVisible(hasModel);
        verdict_->say(fileNameOf(document_.workspace().model) +
                      (document_.workspace().scope.empty() ? ":  " : ", with no scope:  ") +
                      verdictText());
        // The editor reports a mistake in the formula itself.
        const bool isMalformed =
            result && result->fault && result->fault->severity == core::Severity::SyntaxError;
        problem_->say(isMalformed ? "" : problemOf(result));
        if (result || !modelling_.isWorking())
            problemRow_->setVisible(!problem_->text().isEmpty());
        shown_->say("All other counts in this window are of the one run below.");
        shownRow_->setVisible(document_.isShowingRun());

        actions_["model.showRun"]->setEnabled(isViolated && !document_.isShowingRun());
        actions_["model.showLog"]->setEnabled(document_.isShowingRun() &&
                                              !document_.workspace().log.path.empty());
        actions_["model.reload"]->setEnabled(hasModel);
        actions_["model.remove"]->setEnabled(hasModel);
        showRun_->setVisible(showRun_->defaultAction()->isEnabled());
        showLog_->setVisible(showLog_->defaultAction()->isEnabled());
        reload_->setVisible(isStopped);
        update();
    }

    QString verdictText() const {
        const core::ResultPtr result = modelling_.resultOf(document_.editorRule());
        if (!modelling_.model())
            return modelling_.fault()       ? "it cannot be read."
                   : modelling_.isWorking() ? "loading…"
                                            : "not loaded.";
        if (core::trimmed(live_.text()).empty())
            return "type a formula to check it on every complete run.";
        if (!result || !result->onModel)
            return modelVerdictCell(result, modelling_).text;
        const core::ModelVerdict& verdict = *result->onModel;
        const QString values = result->label.empty() ? "" : " for " + qt(result->label);
        if (verdict.isViolated())
            return "✗ violated" + values + " by a run of " +
                   counted(verdict.activities.size(), "event");
        return verdict.holds() ? "✓ holds on every complete run" : "undecided" + values;
    }

    Document& document_;
    const LiveCheck& live_;
    Modelling& modelling_;
    Actions& actions_;
    LineLabel* verdict_ = new LineLabel("modelVerdict");
    LineLabel* problem_ = new LineLabel("modelProblem", LineLabel::Tone::Warning);
    LineLabel* shown_ = new LineLabel("modelRun");
    QWidget* problemRow_;
    QWidget* shownRow_;
    QToolButton* showRun_;
    QToolButton* showLog_;
    QToolButton* reload_;
};

} // namespace

QWidget* makeModelBar(Document& document, const LiveCheck& live, Modelling& modelling,
                      Actions& actions) {
    return new ModelBar(document, live, modelling, actions);
}

} // namespace dltl::ui
