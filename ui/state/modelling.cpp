#include "state/modelling.h"

#include "base/text.h"
#include "report/messages.h"
#include "state/watching.h"
#include "widgets/text.h"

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

core::ResultPtr Modelling::resultOf(const core::Rule& rule) const {
    return results_.contains(keyOf(rule)) ? results_.at(keyOf(rule)) : nullptr;
}

bool Modelling::isWorking() const {
    return loadingLane_.isBusy() || draftLane_.isBusy() || rulesLane_.isBusy() ||
           (model_ && draft_ != keyOf(document_.editorRule()));
}

void Modelling::reload() {
    constexpr const char* topic = "model";
    loadingLane_.cancel();
    model_ = nullptr;
    fault_.reset();
    shown_.clear();
    emit notices_.withdrawn(topic);
    const std::string path = document_.workspace().model;
    watchOnly(watcher_, {path});
    const auto load = [path](core::Job& job) {
        auto model = std::make_shared<const core::ProcessModel>(core::loadModel(path, {}, job));
        return std::pair(model, core::findAnyRun(*model, core::limits::searchedStates, job).run);
    };
    const auto adopt = [this](const std::pair<core::ProcessModelPtr, core::Run>& loaded) {
        std::tie(model_, example_) = loaded;
        if (!model_->warnings.empty())
            notices_.warn(topic, qt(core::asSentences(model_->warnings)));
        checkAll();
    };
    if (!path.empty())
        loadingLane_.compute(load, adopt, [this](const core::Diagnostic& fault) {
            fault_ = fault;
            notices_.onFailure(topic)(fault);
            emit changed();
        });
    checkAll();
}

void Modelling::checkAll() {
    results_.clear();
    draftLane_.cancel();
    draft_ = {};
    checkDraft();
    checkRules();
}

void Modelling::checkDraft() {
    const core::Rule draft = document_.editorRule();
    if (std::exchange(draft_, keyOf(draft)) == draft_)
        return;
    std::erase_if(results_, [&, kept = document_.ruleKeys()](const auto& entry) {
        return entry.first != draft_ && !kept.contains(entry.first);
    });
    check(draftLane_, {draft}, LiveCheck::debounceMilliseconds);
}

void Modelling::check(Lane& lane, std::vector<core::Rule> rules, int delayMilliseconds) {
    lane.cancel();
    std::erase_if(rules, [&](const core::Rule& rule) {
        return !model_ || core::trimmed(rule.text).empty() || results_.contains(keyOf(rule));
    });
    if (!rules.empty())
        lane.replace(
            [this, rules, analysis = core::snapshotOf(analysisOf(document_.workspace(), model_))](
                core::Job& job, const Lane::Post& post) {
                core::Evaluator evaluator;
                for (const core::Rule& rule : rules)
                    post([this, key = keyOf(rule),
                          result = evaluator.evaluateUntilViolated(analysis, rule, job)] {
                        results_[key] = result;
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
    const core::ResultPtr result = resultOf(document_.editorRule());
    const bool isSettled = core::trimmed(formula).empty() || (result && result->onModel);
    if (!isSettled && document_.isShowingRun() && !shown_.empty())
        return; // So that the window keeps still under half-typed text.
    const bool isViolated = isViolatedOnModel(result);
    const core::Run& run = isViolated ? result->onModel->search.run : example_;
    const std::string formulaViolated = isViolated ? result->onModel->text : "";
    if (run.empty())
        return document_.showRun(nullptr);
    if (document_.isShowingRun() && run == shown_ && formulaViolated == shownFor_)
        return;
    shown_ = run;
    shownFor_ = formulaViolated;
    const std::shared_ptr<const core::EventLog> events =
        core::logOfRuns(*model_, {run}, isViolated ? "counterexample" : "example");
    document_.showRun(core::withProfile({model_->path}, {events}, core::Job()));
    if (isViolated && !result->label.empty())
        live_.choose(result->index);
}

} // namespace dltl::ui
