// The results of a workspace's rules that are known so far, kept through edits that leave them
// true.
#pragma once

#include "analysis/result.h"

#include <map>
#include <set>

namespace dltl::core {

class KnownResults {
public:
    /// Null if they are not known.
    RuleResultsPtr of(const Rule& rule) const;
    std::vector<Rule> missingAmong(std::vector<Rule> rules) const;
    /// Whether it is a sentence of the workspace without results, which an editor may supply.
    bool awaitsSentence(const Rule& rule) const {
        return !rule.id.empty() && rule.kind == RuleKind::Sentence && !of(rule);
    }

    void set(const Rule& rule, RuleResultsPtr results) {
        results_[keyOf(rule)] = std::move(results);
    }
    /// Takes an editor's result if it is all that such a sentence gives on this analysis, and
    /// returns whether it did.
    bool offer(const Rule& rule, const Result& result, const AnalysisPtr& analysis);
    /// For those that have none.
    void fail(const std::vector<Rule>& rules, const Diagnostic& fault);

    void keepOnly(const std::set<RuleKey>& keys);
    /// After a macro has changed.
    void dropThoseOfMacros();

private:
    std::map<RuleKey, RuleResultsPtr> results_;
};

} // namespace dltl::core
