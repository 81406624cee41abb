#include "editing/known_results.h"

#include "rules/expansion.h"

namespace dltl::core {
namespace {

RuleResultsPtr soleResult(const Result& result) {
    const auto results = std::make_shared<RuleResults>();
    results->add(result);
    return results;
}

} // namespace

RuleResultsPtr KnownResults::of(const Rule& rule) const {
    const auto found = results_.find(keyOf(rule));
    return found == results_.end() ? nullptr : found->second;
}

std::vector<Rule> KnownResults::missingAmong(std::vector<Rule> rules) const {
    std::erase_if(rules, [&](const Rule& rule) { return of(rule) != nullptr; });
    return rules;
}

bool KnownResults::offer(const Rule& rule, const Result& result, const AnalysisPtr& analysis) {
    if (!awaitsSentence(rule) || result.typed != rule.text || !result.label.empty() ||
        *result.analysis != *analysis)
        return false;
    set(rule, soleResult(result));
    return true;
}

void KnownResults::fail(const std::vector<Rule>& rules, const Diagnostic& fault) {
    const RuleResultsPtr failed = soleResult({.fault = fault});
    for (const Rule& rule : rules)
        results_.emplace(keyOf(rule), failed);
}

void KnownResults::keepOnly(const std::set<RuleKey>& keys) {
    std::erase_if(results_, [&](const auto& entry) { return !keys.contains(entry.first); });
}

void KnownResults::dropThoseOfMacros() {
    // A macro that cannot be made fails the rules that do not use it, too.
    std::erase_if(results_, [](const auto& entry) {
        return mayUseMacros(entry.first.second) || entry.second->faultCount > 0;
    });
}

} // namespace dltl::core
