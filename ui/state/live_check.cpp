#include "state/live_check.h"

#include "base/text.h"
#include "engine/activations.h"
#include "engine/breaches.h"
#include "session/macro_definitions.h"
#include "widgets/text.h"

namespace dltl::ui {
namespace {

struct Outcome {
    LiveCheck::Choice choice;
    CheckedPtr checked;
    std::vector<core::Diagnostic> diagnostics;
};

Outcome checkChoice(const std::string& text, std::size_t wanted, const core::MacroTable& macros,
                    const OpenLogPtr& log, core::Checker& checker, core::Job& job) {
    const std::vector<core::Expansion> expansions = core::expandRule(text, macros, job);
    const std::size_t index = std::min(wanted, expansions.size() - 1);
    const core::Expansion& chosen = expansions[index];
    Outcome outcome{{index, expansions.size(), qt(macros.describe(chosen))}};
    try {
        core::CheckResult result = core::checkWithActivations(chosen.text, checker, job);
        core::BitVector breaches = core::findBreaches(result, checker, job);
        std::vector<core::Part> parts = core::outlineOf(result.formula);
        outcome.diagnostics = result.warnings;
        outcome.checked = std::make_shared<const Checked>(Checked{
            log, std::move(result), std::move(breaches), std::move(parts), checker.supplier()});
    } catch (const core::Failure& failure) {
        outcome.diagnostics = {failure.diagnostic()};
    }
    const std::string typed = core::onOneLine(text);
    for (core::Diagnostic& diagnostic : outcome.diagnostics)
        diagnostic.span = core::spanInTyped(diagnostic.span, chosen.text, typed);
    return outcome;
}

} // namespace

LiveCheck::LiveCheck(Document& document, Propositions& propositions, Lanes& lanes)
    : document_(document), propositions_(propositions), lane_(lanes, "Checking the formula"),
      sweepLane_(lanes, "Checking each value of the macros") {
    connect(&document, &Document::replaced, this, [this] {
        checker_ = nullptr;
        const auto& rules = document_.rules();
        const auto same = std::find_if(rules.begin(), rules.end(), [&](const core::Rule& rule) {
            return text().empty() || rule.formula == text();
        });
        isAskedFor_ = same != rules.end();
        // Not `load`: the old workspace's result must not be filed under the new one's text.
        same == rules.end() ? takeUp(text(), 0, {})
                            : takeUp(same->formula, 0, document_.ruleIds()[same - rules.begin()]);
    });
    connect(&document, &Document::logChanged, this, [this] {
        checker_ = document_.makeChecker();
        sweepChecker_ = document_.makeChecker();
        checked_ = nullptr;
        restart();
    });
    connect(&document, &Document::macrosChanged, this, [this] {
        if (core::mayUseMacros(text()) || state_ == State::Failed)
            restart();
    });
    connect(&propositions, &Propositions::changed, this, [this] { restart(); });
    connect(&document, &Document::scopeChanged, this, [this] { restart(); });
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
    const std::optional<RuleId> rule =
        core::trimmed(text).empty() ? std::nullopt : document_.formulaRule();
    document_.setFormula(std::move(text), rule);
    restart(debounceMilliseconds);
}

void LiveCheck::load(std::string text, std::size_t expansion, std::optional<RuleId> rule) {
    emit aboutToLoad();
    if (!std::exchange(isAskedFor_, true))
        state_ = State::Pending; // What was found without Python no longer stands.
    takeUp(std::move(text), expansion, rule);
}

void LiveCheck::takeUp(std::string text, std::size_t expansion, std::optional<RuleId> rule) {
    const bool isSameText = text == this->text() && state_ == State::Done && checker_;
    ruleFormula_ = text;
    choice_.index = expansion;
    document_.setFormula(std::move(text), rule);
    isSameText ? startCheck(0) : restart();
    emit loaded();
}

void LiveCheck::loadRule(std::size_t index, std::size_t expansion) {
    load(document_.rules()[index].formula, expansion, document_.ruleIds()[index]);
}

void LiveCheck::choose(std::size_t expansion) {
    choice_.index = expansion;
    startCheck(0);
}

void LiveCheck::confirm() {
    propositions_.refresh();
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
    if (!checker_ || core::trimmed(text()).empty()) {
        lane_.cancel();
        checked_ = nullptr;
        choice_ = {choice_.index};
        return finish(State::Empty, {});
    }
    lane_.replace(
        computing(
            [text = text(), wanted = choice_.index, macros = document_.macros(),
             log = document_.log(), checker = checker_, scope = document_.scope(),
             supplier = supplier()](core::Job& job) {
                checker->setScope(scope);
                checker->setSupplier(supplier);
                return checkChoice(text, wanted, core::macroTableOf(macros, log->events->atoms()),
                                   log, *checker, job);
            },
            [this](Outcome outcome) {
                choice_ = outcome.choice;
                if (outcome.checked)
                    checked_ = outcome.checked;
                if (!choice_.label.isEmpty() && !sweep_ && !isSweeping())
                    startSweep();
                finish(outcome.checked ? State::Done : State::Failed,
                       std::move(outcome.diagnostics));
            }),
        [this](const core::Diagnostic& fault) {
            choice_ = {};
            finish(State::Failed, {fault});
        },
        delayMilliseconds);
    finish(State::Pending, {});
}

void LiveCheck::startSweep() {
    sweepLane_.replace(
        computing(
            [text = text(), macros = document_.macros(), checker = sweepChecker_,
             scope = document_.scope(), supplier = supplier()](core::Job& job) {
                checker->setScope(scope);
                checker->setSupplier(supplier);
                return std::make_shared<const core::RuleResult>(core::checkRule(
                    text, core::macroTableOf(macros, checker->log().atoms()), *checker, job));
            },
            [this](std::shared_ptr<const core::RuleResult> sweep) {
                sweep_ = std::move(sweep);
                emit sweepChanged();
            }),
        [this](const core::Diagnostic& fault) { finish(State::Failed, {fault}); });
}

void LiveCheck::finish(State state, std::vector<core::Diagnostic> diagnostics) {
    state_ = state;
    diagnostics_ = std::move(diagnostics);
    if (isAskedFor_ && awaitsPython())
        propositions_.askForConsent();
    emit changed();
    if (std::exchange(isConfirming_, false) && state == State::Done)
        emit confirmed();
}

core::SupplierPtr LiveCheck::supplier() const {
    return isAskedFor_ ? propositions_.supplier() : propositions_.idleSupplier();
}

/// Undo may change the rule under an editor that still shows it.
void LiveCheck::followRule() {
    const std::optional<std::size_t> index = rule();
    if (!index)
        return;
    const std::string& formula = document_.rules()[*index].formula;
    if (std::exchange(ruleFormula_, formula) == text() && formula != text())
        loadRule(*index, choice_.index);
}

} // namespace dltl::ui
