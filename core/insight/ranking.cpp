#include "insight/ranking.h"

#include "base/limits.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "log/display.h"

namespace dltl::core {

Ranking rankCandidates(const Constraint& open, const AnalysisPtr& analysis, Evaluator& evaluator,
                       Job& job) {
    const Stopwatch stopwatch;
    const std::vector<std::string> activities = activitiesOf(*analysis->log);
    const std::vector<std::string> firsts = open.first ? std::vector{*open.first} : activities;
    const std::vector<std::string> seconds =
        open.second || open.kind->isUnary() ? std::vector{open.second.value_or("")} : activities;
    const std::size_t count = firsts.size() * seconds.size();
    if (count > limits::macroProduct)
        throw Failure(concat("this makes ", grouped(count), " rules, which is over the limit of ",
                             grouped(limits::macroProduct), "; choose one of the activities"));

    constexpr std::size_t mostWarnings = 10;
    Ranking ranking;
    std::set<std::string> warnings;
    for (std::size_t i = 0; i < count; ++i) {
        job.throwIfCancelled();
        Constraint filled = open;
        filled.first = firsts[i / seconds.size()];
        if (!open.kind->isUnary())
            filled.second = seconds[i % seconds.size()];
        Translation translation;
        try {
            translation = translate(filled, *analysis->log);
        } catch (const Failure&) {
            // An activity that lacks the attributes of the conditions is no candidate.
            if (i + 1 == count && ranking.candidates.empty())
                throw;
            continue;
        }
        warnings.insert(translation.warnings.begin(), translation.warnings.end());
        ranking.candidates.push_back({std::move(filled), std::move(translation.formula)});
    }
    evaluator.forEachResult(
        ranking.candidates.size(),
        [&](std::size_t i) {
            return Result{.analysis = analysis,
                          .text = ranking.candidates[i].formula,
                          .kind = RuleKind::Constraint,
                          .index = i};
        },
        Detail::Triggers, job,
        [&](const ResultPtr& result) {
            result->throwIfFailed();
            for (const Diagnostic& found : result->warnings)
                if (warnings.size() < mostWarnings)
                    warnings.insert(found.message);
            ranking.candidates[result->index].tally = result->tally();
            return true;
        });
    std::stable_sort(ranking.candidates.begin(), ranking.candidates.end(),
                     [](const Candidate& a, const Candidate& b) {
                         return std::pair(b.tally.of(Outcome::Passed), a.tally.violated()) <
                                std::pair(a.tally.of(Outcome::Passed), b.tally.violated());
                     });
    ranking.warnings = {warnings.begin(), warnings.end()};
    ranking.seconds = stopwatch.seconds();
    return ranking;
}

} // namespace dltl::core
