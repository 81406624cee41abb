// What the model makes of the editor's formula and of the rules.
#include "panels.h"

#include "base/text.h"
#include "report/messages.h"
#include "state/modelling.h"
#include "views/result_words.h"
#include "widgets/actions.h"
#include "widgets/cells.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QPainter>
#include <QToolButton>

namespace dltl::ui {
namespace {

/// "holds", "violated" and so on, with its mark. The result may be null.
Cell modelVerdictCell(const core::ResultPtr& result, const Modelling& modelling) {
    if (!result || !result->onModel)
        return {result                  ? "no result"
                : modelling.isWorking() ? "checking…"
                                        : "not checked",
                Cell::Muted};
    const core::ModelVerdict& verdict = *result->onModel;
    return {.text = qt(verdict.word()),
            .mark = verdict.isViolated() ? Truth::False
                    : verdict.holds()    ? Truth::True
                                         : Truth::None};
}

/// Its first warning, or its fault; or empty.
QString problemOf(const core::ResultPtr& result) {
    const core::Diagnostic* problem = result ? core::firstProblemOf(*result) : nullptr;
    return problem != nullptr ? sentenceOf(*problem) : "";
}

/// The model's verdict on the editor's formula, and the switch between the log and the model's
/// runs. It shows only while the workspace has a model.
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
        const bool isStopped =
            !modelling_.isWorking() &&
            (!modelling_.model() || (!result && !core::trimmed(formula).empty()));
        setVisible(hasModel);
        verdict_->say(fileNameOf(document_.workspace().model) +
                      (document_.workspace().scope.empty() ? ":  " : ", with no scope:  ") +
                      verdictText(result));
        // The editor reports a mistake in the formula itself.
        const bool isMalformed =
            result && result->fault && result->fault->severity == core::Severity::SyntaxError;
        problem_->say(isMalformed ? "" : problemOf(result));
        if (result || !modelling_.isWorking())
            problemRow_->setVisible(!problem_->text().isEmpty());
        shown_->say("All other counts in this window are of the one run below.");
        shownRow_->setVisible(document_.isShowingRun());

        actions_["model.showRun"]->setEnabled(isViolatedOnModel(result) &&
                                              !document_.isShowingRun());
        actions_["model.showLog"]->setEnabled(document_.isShowingRun() &&
                                              !document_.workspace().log.path.empty());
        actions_["model.reload"]->setEnabled(hasModel);
        actions_["model.remove"]->setEnabled(hasModel);
        showRun_->setVisible(showRun_->defaultAction()->isEnabled());
        showLog_->setVisible(showLog_->defaultAction()->isEnabled());
        reload_->setVisible(isStopped);
        update();
    }

    QString verdictText(const core::ResultPtr& result) const {
        if (!modelling_.model())
            return modelling_.fault()       ? "it cannot be read."
                   : modelling_.isWorking() ? "loading…"
                                            : "not loaded.";
        if (core::trimmed(live_.text()).empty())
            return "type a formula to check it on every complete run.";
        if (!result || !result->onModel)
            return modelVerdictCell(result, modelling_).text;
        return qt(core::modelVerdictText(*result));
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

/// Each rule, with whether the model allows a run that violates it.
void listRulesOnModel(TableView& table, const Document& document, const Modelling& modelling,
                      Actions& actions) {
    QList<QList<Cell>> rows;
    for (std::size_t i = 0; modelling.model() && i < document.rules().size(); ++i) {
        const core::ResultPtr result = modelling.resultOf(document.rules()[i]);
        Cell detail{problemOf(result), Cell::Muted};
        if (isViolatedOnModel(result))
            detail = {.text = qt(core::counterexampleText(*result)), .tip = problemOf(result)};
        if (result && result->onModel && !result->warnings.empty())
            detail.icon = "warning";
        rows.append({{qt(document.rules()[i].name)}, modelVerdictCell(result, modelling), detail});
    }
    const int selected = table.selectedRow();
    table.grid().show({{"Rule"}, {"On the model"}, {"Shortest counterexample"}}, rows);
    table.fitColumns(40);
    if (selected >= 0 && selected < rows.size())
        table.showRow(selected);

    if (document.workspace().model.empty())
        table.emptyState().say("Drop a Petri net or a Synthea module here, to see which rules "
                               "it allows to be broken.",
                               "Open a Model…", [&actions] { actions["file.model"]->trigger(); });
    else
        table.emptyState().say(modelling.fault()    ? sentenceOf(*modelling.fault())
                               : !modelling.model() ? "The model is not loaded yet."
                               : rows.isEmpty()     ? "Add rules, and each is checked on the model."
                                                    : "");
}

} // namespace

QWidget* makeModelBar(Document& document, const LiveCheck& live, Modelling& modelling,
                      Actions& actions) {
    return new ModelBar(document, live, modelling, actions);
}

QWidget* makeModelPanel(const Document& document, LiveCheck& live, Modelling& modelling,
                        Actions& actions) {
    auto* panel = new QWidget;
    auto* table = new TableView("Rules on the model");
    stack(*panel, {table, hintRow("Click a violated rule to open its counterexample.")}, table);
    table->leadTo([&](int rule, int /*column*/) {
        const core::ResultPtr result = modelling.resultOf(document.rules()[rule]);
        live.loadRule(rule, result ? result->index : 0);
        if (isViolatedOnModel(result))
            modelling.showRuns();
    });
    const auto follow = [&, table] { listRulesOnModel(*table, document, modelling, actions); };
    QObject::connect(&modelling, &Modelling::changed, panel, follow);
    follow();
    return panel;
}

} // namespace dltl::ui
