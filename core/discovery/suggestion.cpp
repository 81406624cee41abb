#include "discovery/suggestion.h"

#include "discovery/mining/search.h"
#include "discovery/redundancy.h"
#include "discovery/selection.h"
#include "log/display.h"
#include "rules/sentence/translation.h"

namespace dltl::core {
namespace {

/// Few exceptions, strong evidence and many cases each add to it. So does a kind of rule that says
/// more than order does.
double meritOf(const Proposal& proposal, Proportion held) {
    constexpr std::array<double, suggestionKindNames.size()> weights = {1,   0.95, 1.05, 1.3, 1.3,
                                                                        1.3, 1.3,  0.9,  1.3};
    const double excess =
        std::max(0.0, 1 - held.share() - fewExceptions) / (mostExceptions - fewExceptions);
    const double strength = std::min(1.0, 0.7 + std::log10(proposal.evidence.surprise) / 8);
    return weights[static_cast<std::size_t>(proposal.kind)] * proposal.appeal * strength *
           (1 - excess / 2);
}

/// The best of each kind, and only one of those that seem to have the same exceptions.
std::vector<Proposal> shortlistOf(std::vector<Proposal> all) {
    constexpr std::array<std::size_t, 2> mostOfKind = {20,
                                                       50}; // Without exceptions, and with them.
    std::ranges::stable_sort(all, std::greater(),
                             [](const Proposal& it) { return meritOf(it, it.trial.held); });
    std::set<std::pair<SuggestionKind, std::uint64_t>> seen;
    std::map<std::pair<SuggestionKind, bool>, std::size_t> counts;
    std::vector<Proposal> kept;
    for (Proposal& it : all)
        if (const bool hasExceptions = it.trial.exceptions != 0;
            (!hasExceptions || seen.emplace(it.kind, it.trial.exceptions).second) &&
            ++counts[{it.kind, hasExceptions}] <= mostOfKind[hasExceptions ? 1 : 0])
            kept.push_back(std::move(it));
    return kept;
}

} // namespace

std::vector<Suggestion> suggestRules(const AnalysisPtr& analysis, Evaluator& evaluator, Job& job) {
    constexpr std::size_t mostSuggestions = 50;
    if (activityColumn(*analysis->log) == nullptr)
        return {};
    job.beginStep(0, 2);
    const std::vector<Proposal> proposals = shortlistOf(
        findProposals(CaseIndex(*analysis, evaluator, job), analysis->engine.threads, job));
    std::vector<RatedSuggestion> rated;
    for (std::size_t i = 0; i < proposals.size(); ++i) {
        const Proposal& it = proposals[i];
        const ResultPtr result = evaluator.evaluate(analysis, {"", it.sentence, RuleKind::Sentence},
                                                    Detail::Triggers, job);
        job.beginStep(proposals.size() + i, 2 * proposals.size());
        // One that the log cannot answer, or often leaves unknown, would find little.
        const Tally tally = result->tally();
        const Proportion held{tally.of(Outcome::Passed), tally.decided()};
        if (held.part < fewestForHabit || 5 * tally.of(Outcome::Unknown) > held.whole ||
            !it.evidence.isMetBy(held))
            continue;
        // Under a ban or a count, cases that lack an activity pass too, and must not dilute the
        // rest.
        const std::size_t applied =
            std::max(std::min(held.whole, it.trial.held.whole), held.rest());
        rated.push_back(
            {{it.kind, shared(result->compacted()), result->outcomes->tracesWith(Outcome::Failed)},
             meritOf(it, {applied - held.rest(), applied}),
             Proportion{held.rest(), applied}.share()});
    }
    return selectSuggestions(std::move(rated), mostSuggestions);
}

std::vector<Suggestion> withoutKnown(std::vector<Suggestion> suggestions,
                                     const std::vector<ResultPtr>& known,
                                     const std::vector<std::string>& dismissed) {
    std::erase_if(suggestions, [&](const Suggestion& it) {
        return std::ranges::count(dismissed, it.sentence()) > 0;
    });
    for (const ResultPtr& result : known) {
        const std::size_t failed = result->tally().of(Outcome::Failed);
        const auto failsAlike = [&](const Suggestion& it) {
            return failed > 0 && failed == it.result->tally().of(Outcome::Failed) &&
                   result->outcomes->tracesWith(Outcome::Failed) == it.exceptions;
        };

        std::erase_if(suggestions, [&](const Suggestion& it) {
            return failsAlike(it) ||
                   (result->parts &&
                    overlapInMeaning(result->parts->sentence, it.result->parts->sentence));
        });
    }
    return suggestions;
}

} // namespace dltl::core
