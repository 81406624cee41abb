#include "state/rule_checks.h"

#include "session/macro_definitions.h"

namespace dltl::ui {

RuleChecks::RuleChecks(Document& document, Propositions& propositions, Lanes& lanes)
    : document_(document), propositions_(propositions), lane_(lanes, "Checking the rules") {
    constexpr int announcementMilliseconds = 100;
    announcement_.setSingleShot(true);
    announcement_.setInterval(announcementMilliseconds);
    connect(&announcement_, &QTimer::timeout, this, &RuleChecks::changed);
    connect(&document, &Document::logChanged, this, [this] {
        // That a rule passes on one run of a model must not look like its result.
        checker_ = document_.isShowingRun() ? nullptr : document_.makeChecker();
        results_.clear();
        resume();
    });
    connect(&document, &Document::macrosChanged, this, [this] {
        // A macro that cannot be made fails the rules that do not use it, too.
        std::erase_if(results_, [](const auto& entry) {
            return core::mayUseMacros(entry.first) || entry.second->failedCount > 0;
        });
        resume();
    });
    const auto restart = [this] {
        results_.clear();
        resume();
    };
    connect(&propositions, &Propositions::changed, this, restart);
    connect(&document, &Document::scopeChanged, this, restart);
    connect(&document, &Document::rulesChanged, this, &RuleChecks::resume);
    connect(&lane_, &Lane::cancelledByUser, this, [this] {
        isChecking_ = false;
        emit changed();
    });
}

std::shared_ptr<const core::RuleResult> RuleChecks::resultOf(std::size_t rule) const {
    const auto found = results_.find(document_.rules()[rule].formula);
    return found == results_.end() ? nullptr : found->second;
}

void RuleChecks::resume() {
    Results kept;
    std::vector<std::string> missing;
    for (const core::Rule& rule : document_.rules())
        if (const auto found = results_.find(rule.formula); found != results_.end())
            kept.insert(*found);
        else
            missing.push_back(rule.formula);
    results_ = std::move(kept);

    lane_.cancel();
    isChecking_ = checker_ && !missing.empty();
    const auto stop = [this] {
        isChecking_ = false;
        announcement_.stop();
        emit changed();
    };
    if (!isChecking_)
        return stop();
    lane_.replace(
        [this, stop, missing, macros = document_.macros(), checker = checker_,
         scope = document_.scope(),
         supplier = propositions_.supplier()](core::Job& job, const Lane::Post& post) {
            checker->setScope(scope);
            checker->setSupplier(supplier);
            const core::MacroTable table = core::macroTableOf(macros, checker->log().atoms());
            for (const std::string& formula : missing) {
                post([this, formula,
                      result = std::make_shared<const core::RuleResult>(
                          core::checkRule(formula, table, *checker, job))] {
                    results_[formula] = result;
                    if (result->awaitsPython)
                        propositions_.askForConsent();
                    if (!announcement_.isActive())
                        announcement_.start();
                });
            }
            post(stop);
        },
        [this, stop, missing](const core::Diagnostic& fault) {
            const auto failed = std::make_shared<const core::RuleResult>(core::failedRule(fault));
            for (const std::string& formula : missing)
                results_.emplace(formula, failed);
            stop();
        });
    emit changed();
}

} // namespace dltl::ui
