#include "analysis/side_by_side.h"

#include "base/parallel.h"

#include <numeric>

namespace dltl::core {

std::vector<ResultPtr> evaluateSideBySide(const AnalysisPtr& analysis, std::span<const Rule> rules,
                                          Detail detail, Job& job) {
    constexpr int mostAtOnce = 3; // Each has a cache, and threads, of its own.
    std::vector<ResultPtr> results(rules.size());
    const int lanes = std::min(threadCount(analysis->engine.threads), mostAtOnce);
    if (lanes == 1 || rules.size() < 2 || !analysis->scope.empty()) // That too is a formula.
        return results;
    std::vector<std::size_t> order(rules.size());
    std::iota(order.begin(), order.end(), 0);
    // A long sentence tends to take long, and should not be left to run alone at the end.
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t it) { return rules[it].text.size(); });
    std::atomic<std::size_t> next = 0;
    parallelFor(lanes, lanes, [&](std::size_t) {
        Evaluator evaluator;
        for (std::size_t place = 0; (place = next++) < rules.size();) {
            const Rule& rule = rules[order[place]];
            if (rule.kind == RuleKind::Formula || mayUseMacros(rule.text))
                continue;
            const ResultPtr result = evaluator.evaluate(analysis, rule, detail, job);
            results[order[place]] = result->fault ? result : shared(result->compacted());
            if (result->fault) // Callers stop at a fault, and need not wait for the rest.
                next = rules.size();
        }
    });
    return results;
}

} // namespace dltl::core
