#include "state/modelling.h"

#include "base/text.h"
#include "widgets/text.h"

#include <QFile>

namespace dltl::ui {

Modelling::Modelling(Document& document, LiveCheck& live, Lanes& lanes, Notices& notices)
    : document_(document), live_(live), notices_(notices), loadingLane_(lanes, "Loading the model"),
      draftLane_(lanes, "Checking the formula on the model"),
      rulesLane_(lanes, "Checking the rules on the model") {
    connect(&document, &Document::modelChanged, this, [this] {
        wantsRuns_ = false;
        reload();
    });
    connect(&document, &Document::macrosChanged, this, &Modelling::checkAll);
    connect(&document, &Document::rulesChanged, this, &Modelling::checkRules);
    // Queued, since showing a run changes the log, and these come in the middle of other changes.
    connect(&document, &Document::changed, this, &Modelling::checkDraft, Qt::QueuedConnection);
    connect(this, &Modelling::changed, this, &Modelling::followDraft, Qt::QueuedConnection);
    connect(&document, &Document::logChanged, this, [this] {
        wantsRuns_ = wantsRuns_ && document_.isShowingRun();
        emit changed();
    });
    for (Lane* lane : {&loadingLane_, &draftLane_, &rulesLane_})
        connect(lane, &Lane::cancelledByUser, this, &Modelling::changed);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] {
        constexpr int writingMilliseconds = 300;
        QTimer::singleShot(writingMilliseconds, this, &Modelling::reload);
    });
}

ModelOutcomePtr Modelling::outcomeOf(const std::string& formula) const {
    return outcomes_.contains(formula) ? outcomes_.at(formula) : nullptr;
}

bool Modelling::isWorking() const {
    return loadingLane_.isBusy() || draftLane_.isBusy() || rulesLane_.isBusy() ||
           (model_ && draft_ != document_.workspace().formula);
}

void Modelling::reload() {
    constexpr const char* topic = "model";
    loadingLane_.cancel();
    model_ = nullptr;
    fault_.reset();
    shown_.clear();
    emit notices_.withdrawn(topic);
    if (const QStringList watched = watcher_.files(); !watched.isEmpty())
        watcher_.removePaths(watched);
    const std::string path = document_.workspace().model;
    if (QFile::exists(qt(path)))
        watcher_.addPath(qt(path));
    const auto load = [path](core::Job& job) {
        auto model = std::make_shared<const core::ProcessModel>(core::loadModel(path, {}, job));
        return std::pair(model, core::findAnyRun(*model, core::limits::searchedStates, job).run);
    };
    const auto adopt = [this](const std::pair<core::ProcessModelPtr, core::Run>& loaded) {
        std::tie(model_, example_) = loaded;
        QStringList doubts;
        for (const core::Diagnostic& doubt : model_->warnings)
            doubts.append(sentenceOf(doubt));
        if (!doubts.isEmpty())
            emit notices_.posted({topic, core::Severity::Warning, doubts.join('\n')});
        checkAll();
    };
    if (!path.empty())
        loadingLane_.replace(computing(load, adopt), [this](const core::Diagnostic& fault) {
            fault_ = fault;
            notices_.onFailure(topic)(fault);
            emit changed();
        });
    checkAll();
}

void Modelling::checkAll() {
    outcomes_.clear();
    draftLane_.cancel();
    draft_.clear();
    checkDraft();
    checkRules();
}

void Modelling::checkDraft() {
    if (std::exchange(draft_, document_.workspace().formula) == draft_)
        return;
    std::erase_if(outcomes_, [&](const auto& entry) {
        return entry.first != draft_ &&
               std::ranges::count(document_.rules(), entry.first, &core::Rule::formula) == 0;
    });
    check(draftLane_, {draft_}, LiveCheck::debounceMilliseconds);
}

void Modelling::checkRules() {
    std::vector<std::string> formulas;
    for (const core::Rule& rule : document_.rules())
        formulas.push_back(rule.formula);
    check(rulesLane_, std::move(formulas), 0);
}

void Modelling::check(Lane& lane, std::vector<std::string> formulas, int delayMilliseconds) {
    lane.cancel();
    std::erase_if(formulas, [&](const std::string& formula) {
        return !model_ || core::trimmed(formula).empty() || outcomes_.contains(formula);
    });
    if (!formulas.empty())
        lane.replace(
            [this, formulas, model = model_, macros = document_.macros()](core::Job& job,
                                                                          const Lane::Post& post) {
                for (const std::string& formula : formulas)
                    post([this, formula,
                          outcome = std::make_shared<const core::ModelOutcome>(
                              core::checkRuleOnModel(formula, macros, *model, job))] {
                        outcomes_[formula] = outcome;
                        emit changed();
                    });
            },
            [this](const core::Diagnostic& fault) {
                notices_.onFailure("checking the model")(fault);
                emit changed();
            },
            delayMilliseconds);
    emit changed();
}

void Modelling::showRuns() {
    wantsRuns_ = true;
    followDraft();
}

void Modelling::showLog() {
    wantsRuns_ = false;
    followDraft();
}

void Modelling::followDraft() {
    if (!model_ && loadingLane_.isBusy() && document_.isShowingRun())
        return;
    if (!model_ || (!wantsRuns_ && !document_.workspace().log.path.empty()))
        return document_.showRun(nullptr);
    const std::string& formula = document_.workspace().formula;
    const ModelOutcomePtr outcome = outcomeOf(formula);
    const bool isSettled = core::trimmed(formula).empty() || (outcome && outcome->verdict);
    if (!isSettled && document_.isShowingRun() && !shown_.empty())
        return; // So that the window keeps still under half-typed text.
    const bool isViolated = outcome && outcome->verdict && outcome->verdict->isViolated();
    const core::Run& run = isViolated ? outcome->verdict->search.run : example_;
    const std::string formulaViolated = isViolated ? outcome->verdict->text : "";
    if (run.empty())
        return document_.showRun(nullptr);
    if (document_.isShowingRun() && run == shown_ && formulaViolated == shownFor_)
        return;
    shown_ = run;
    shownFor_ = formulaViolated;
    const std::shared_ptr<const core::EventLog> events =
        core::logOfRuns(*model_, {run}, isViolated ? "counterexample" : "example");
    core::Job job;
    document_.showRun(std::make_shared<const OpenLog>(
        OpenLog{{model_->path}, events, {}, core::profileLog(*events, job)}));
    if (isViolated && !outcome->label.empty())
        live_.choose(outcome->expansion);
}

} // namespace dltl::ui
