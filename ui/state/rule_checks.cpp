#include "state/rule_checks.h"

namespace dltl::ui {

RuleChecks::RuleChecks(Document& document, const CurrentAnalysis& analysis, const LiveCheck& live,
                       Lanes& lanes)
    : document_(document), analysis_(analysis), lane_(lanes, "Checking the rules") {
    constexpr int announcementMilliseconds = 100;
    announcement_.setSingleShot(true);
    announcement_.setInterval(announcementMilliseconds);
    connect(&announcement_, &QTimer::timeout, this, &RuleChecks::changed);
    connect(&document, &Document::macrosChanged, this, [this] {
        results_.dropThoseOfMacros();
        resume();
    });
    const auto restart = [this] {
        results_ = {};
        resume();
    };
    connect(&document, &Document::logChanged, this, restart);
    connect(&analysis, &CurrentAnalysis::changed, this, restart);
    connect(&document, &Document::rulesChanged, this, [this] {
        // A new name, note or order changes no result, so the check under way goes on.
        // And the editor is about to give the result of a sentence that is being typed.
        constexpr int typingMilliseconds = 200;
        const bool isTyped = results_.awaitsSentence(document_.editorRule());
        keys_ == document_.ruleKeys() && isChecking_ ? emit changed()
                                                     : check(isTyped ? typingMilliseconds : 0);
    });
    connect(&live, &LiveCheck::changed, this, [this, &live] {
        const core::ResultPtr result = live.currentResult();
        if (result && !document_.isShowingRun() &&
            results_.offer(document_.editorRule(), *result, analysis_.get()))
            resume();
    });
    connect(&lane_, &Lane::cancelledByUser, this, [this] {
        isChecking_ = false;
        emit changed();
    });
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
    results_.keepOnly(keys_);
    const std::vector<core::Rule> missing = results_.missingAmong(document_.rules());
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
                post([this, rule, result = evaluator->evaluateAll(analysis, rule, job)] {
                    results_.set(rule, result);
                    if (result->awaitsPython)
                        analysis_.propositions().askForConsent();
                    if (!announcement_.isActive())
                        announcement_.start();
                });
            }
            post(stop);
        },
        [this, stop, missing](const core::Diagnostic& fault) {
            results_.fail(missing, fault);
            stop();
        },
        delayMilliseconds);
    emit changed();
}

} // namespace dltl::ui
