#include "state/rule_checks.h"

#include "rules/expansion.h"

namespace dltl::ui {

RuleChecks::RuleChecks(Document& document, const CurrentAnalysis& analysis, const LiveCheck& live,
                       Lanes& lanes)
    : document_(document), analysis_(analysis), lane_(lanes, "Checking the rules") {
    constexpr int announcementMilliseconds = 100;
    announcement_.setSingleShot(true);
    announcement_.setInterval(announcementMilliseconds);
    connect(&announcement_, &QTimer::timeout, this, &RuleChecks::changed);
    connect(&document, &Document::macrosChanged, this, [this] {
        // A macro that cannot be made fails the rules that do not use it, too.
        std::erase_if(results_, [](const auto& entry) {
            return core::mayUseMacros(entry.first.second) || entry.second->faultCount > 0;
        });
        resume();
    });
    const auto restart = [this] {
        results_.clear();
        resume();
    };
    connect(&document, &Document::logChanged, this, restart);
    connect(&analysis, &CurrentAnalysis::changed, this, restart);
    connect(&document, &Document::rulesChanged, this, [this] {
        // A new name, note or order changes no result, so the check under way goes on.
        // And the editor is about to give the result of a sentence that is being typed.
        constexpr int typingMilliseconds = 200;
        const core::Rule shown = document_.editorRule();
        const bool isTyped = !shown.id.empty() && shown.kind == core::RuleKind::Sentence &&
                             !results_.contains(keyOf(shown));
        keys_ == document_.ruleKeys() && isChecking_ ? emit changed()
                                                     : check(isTyped ? typingMilliseconds : 0);
    });
    connect(&live, &LiveCheck::changed, this, [this, &live] {
        const core::ResultPtr result = live.currentResult();
        const core::Rule shown = document_.editorRule();
        if (!result || document_.isShowingRun() || shown.id.empty() ||
            shown.kind != core::RuleKind::Sentence || result->typed != shown.text ||
            !result->label.empty() || results_.contains(keyOf(shown)) ||
            *result->analysis != *analysis_.get())
            return;
        const auto results = std::make_shared<core::RuleResults>();
        results->add(*result);
        results_[keyOf(shown)] = results;
        resume();
    });
    connect(&lane_, &Lane::cancelledByUser, this, [this] {
        isChecking_ = false;
        emit changed();
    });
}

core::RuleResultsPtr RuleChecks::resultOf(std::size_t rule) const {
    const auto found = results_.find(keyOf(document_.rules()[rule]));
    return found == results_.end() ? nullptr : found->second;
}

std::vector<RuleChecks::Row> RuleChecks::rows() const {
    std::vector<Row> all;
    for (std::size_t rule = 0; rule < document_.rules().size(); ++rule) {
        const core::RuleResultsPtr results = resultOf(rule);
        for (const core::ResultPtr& result :
             results ? results->all : std::vector<core::ResultPtr>(1))
            all.push_back({rule, result});
    }
    return all;
}

void RuleChecks::check(int delayMilliseconds) {
    keys_ = document_.ruleKeys();
    std::erase_if(results_, [&](const auto& entry) { return !keys_.contains(entry.first); });
    std::vector<core::Rule> missing = document_.rules();
    std::erase_if(missing, [&](const core::Rule& rule) { return results_.contains(keyOf(rule)); });
    lane_.cancel();
    // That a rule passes on one run of a model must not look like its result.
    isChecking_ = document_.isShowingOwnLog() && !missing.empty();
    const auto stop = [this] {
        isChecking_ = false;
        announcement_.stop();
        emit changed();
    };
    if (!isChecking_)
        return stop();
    lane_.replace(
        [this, stop, missing, analysis = analysis_.get(),
         evaluator = lane_.evaluator()](core::Job& job, const Lane::Post& post) {
            for (const core::Rule& rule : missing) {
                post([this, key = keyOf(rule),
                      result = evaluator->evaluateAll(analysis, rule, job)] {
                    results_[key] = result;
                    if (result->awaitsPython)
                        analysis_.propositions().askForConsent();
                    if (!announcement_.isActive())
                        announcement_.start();
                });
            }
            post(stop);
        },
        [this, stop, missing](const core::Diagnostic& fault) {
            const auto failed = std::make_shared<core::RuleResults>();
            failed->add({.fault = fault});
            for (const core::Rule& rule : missing)
                results_.emplace(keyOf(rule), failed);
            stop();
        },
        delayMilliseconds);
    emit changed();
}

} // namespace dltl::ui
