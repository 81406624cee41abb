#include "state/live_check.h"

#include "base/text.h"
#include "editing/rule_edits.h"
#include "rules/expansion.h"
#include "widgets/text.h"

namespace dltl::ui {

LiveCheck::LiveCheck(Document& document, const CurrentAnalysis& analysis, Lanes& lanes)
    : document_(document), analysis_(analysis), lane_(lanes, "Checking the formula"),
      sweepLane_(lanes, "Checking each value of the macros") {
    connect(&document, &Document::replaced, this, [this] {
        const core::Rule* own = document_.firstEditorRule();
        // Not `load`: the old workspace's result must not be filed under the new one's text.
        ruleFormula_ = own == nullptr ? "" : document_.formulaOf(*own);
        choice_.index = 0;
        state_ = State::Empty;
        document_.setFormula(text().empty() ? ruleFormula_ : text(), own == nullptr ? "" : own->id);
        isAskedFor_ = own != nullptr && text() == ruleFormula_;
        emit loaded();
    });
    connect(&document, &Document::logChanged, this, [this] {
        result_ = nullptr;
        state_ = State::Empty;
        if (const auto index = rule(); index && ruleFormula_ == text() &&
                                       document_.formulaOf(document_.rules()[*index]) != text())
            return replaceText(document_.formulaOf(document_.rules()[*index]), 0,
                               document_.formulaRule());
        restart();
    });
    connect(&document, &Document::macrosChanged, this, [this] {
        if (core::mayUseMacros(text()) || state_ == State::Failed)
            restart();
    });
    connect(&analysis, &CurrentAnalysis::changed, this, [this] { restart(); });
    connect(&document, &Document::rulesChanged, this, &LiveCheck::followRule);
    connect(&lane_, &Lane::cancelledByUser, this, [this] {
        if (state_ == State::Pending)
            finish(State::Cancelled, {});
    });
    connect(&sweepLane_, &Lane::cancelledByUser, this, &LiveCheck::sweepChanged);
}

void LiveCheck::type(std::string text) {
    if (text == this->text())
        return;
    isAskedFor_ = false;
    core::RuleId rule = core::trimmed(text).empty() ? "" : document_.formulaRule();
    document_.setFormula(std::move(text), std::move(rule));
    restart(debounceMilliseconds);
}

void LiveCheck::typeSentence(std::string_view text) {
    const std::optional<std::size_t> index = rule();
    if (!index)
        return type(std::string(text));
    core::Rule edited = core::withSentence(document_.rules()[*index], text, document_.events());
    isAskedFor_ = true; // A sentence runs no Python of its own, but the scope may.
    document_.setFormula(ruleFormula_ = edited.text, edited.id);
    document_.typeIntoRule(*index, std::move(edited));
    restart();
    emit loaded();
}

void LiveCheck::load(std::string text, std::size_t expansion, core::RuleId rule) {
    emit aboutToLoad();
    if (!std::exchange(isAskedFor_, true))
        state_ = State::Pending; // What was found without Python no longer stands.
    replaceText(std::move(text), expansion, std::move(rule));
}

void LiveCheck::propose(std::string text) {
    emit aboutToLoad();
    isAskedFor_ = false;
    state_ = State::Pending;
    replaceText(std::move(text), 0, {});
}

void LiveCheck::adopt(std::string text, const core::ResultPtr& result) {
    emit aboutToLoad();
    isAskedFor_ = isConfirming_ = true;
    lane_.cancel();
    sweepLane_.cancel();
    sweep_ = nullptr;
    document_.setFormula(std::move(text), {});
    emit loaded();
    accept(result);
    emit sweepChanged();
}

void LiveCheck::replaceText(std::string text, std::size_t expansion, core::RuleId rule) {
    const bool isSameText = text == this->text() && state_ == State::Done;
    ruleFormula_ = text;
    choice_.index = expansion;
    document_.setFormula(std::move(text), std::move(rule));
    isSameText ? startCheck(0) : restart();
    emit loaded();
}

void LiveCheck::loadRule(std::size_t index, std::size_t expansion) {
    const core::Rule& rule = document_.rules()[index];
    load(document_.formulaOf(rule), expansion, rule.id);
}

void LiveCheck::choose(std::size_t expansion) {
    choice_.index = expansion;
    startCheck(0);
}

void LiveCheck::confirm() {
    analysis_.propositions().refresh();
    std::exchange(isAskedFor_, true) && (sweep_ || isSweeping()) ? startCheck(0) : restart();
    isConfirming_ = state_ == State::Pending;
}

void LiveCheck::restart(int delayMilliseconds) {
    sweepLane_.cancel();
    sweep_ = nullptr;
    startCheck(delayMilliseconds);
    emit sweepChanged();
}

void LiveCheck::startCheck(int delayMilliseconds) {
    isConfirming_ = false;
    if (!document_.log() || core::trimmed(text()).empty()) {
        lane_.cancel();
        result_ = nullptr;
        choice_ = {choice_.index};
        return finish(State::Empty, {});
    }
    lane_.compute(
        [rule = document_.editorRule(), wanted = choice_.index,
         analysis = analysis()](core::Job& job, core::Evaluator& evaluator) {
            return evaluator.evaluate(analysis, rule, core::Detail::Breaches, job, wanted);
        },
        [this](const core::ResultPtr& result) { accept(result); },
        [this](const core::Diagnostic& fault) {
            choice_ = {};
            finish(State::Failed, {fault});
        },
        delayMilliseconds);
    finish(State::Pending, {});
}

void LiveCheck::accept(const core::ResultPtr& result) {
    choice_ = {result->index, result->count, qt(result->label)};
    if (result->outcomes)
        result_ = result;
    if (!choice_.label.isEmpty() && !sweep_ && !isSweeping())
        startSweep();
    finish(result->outcomes ? State::Done : State::Failed, result->diagnosticsIn(text()));
}

void LiveCheck::startSweep() {
    sweepLane_.compute(
        [rule = document_.editorRule(), analysis = analysis()](core::Job& job,
                                                               core::Evaluator& evaluator) {
            return evaluator.evaluateAll(analysis, rule, job);
        },
        [this](core::RuleResultsPtr sweep) {
            sweep_ = std::move(sweep);
            emit sweepChanged();
        },
        [this](const core::Diagnostic& fault) { finish(State::Failed, {fault}); });
}

void LiveCheck::finish(State state, std::vector<core::Diagnostic> diagnostics) {
    state_ = state;
    diagnostics_ = std::move(diagnostics);
    if (isAskedFor_ && awaitsPython())
        analysis_.propositions().askForConsent();
    emit changed();
    if (std::exchange(isConfirming_, false) && state == State::Done)
        emit confirmed();
}

core::AnalysisPtr LiveCheck::analysis() const {
    return isAskedFor_ ? analysis_.get() : analysis_.withoutPython();
}

/// Undo may change the rule under an editor that still shows it, and a mended constraint gains a
/// formula.
void LiveCheck::followRule() {
    const std::optional<std::size_t> index = rule();
    if (!index)
        return;
    const std::string formula = document_.formulaOf(document_.rules()[*index]);
    const bool isShown =
        std::exchange(ruleFormula_, formula) == text() || !document_.editorRule().id.empty();
    if (isShown && formula != text())
        loadRule(*index, choice_.index);
}

} // namespace dltl::ui
