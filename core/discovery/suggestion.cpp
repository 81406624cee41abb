#include "discovery/suggestion.h"

#include "base/limits.h"
#include "base/text.h"
#include "discovery/causes/trait_choice.h"
#include "discovery/mining/search.h"
#include "discovery/redundancy.h"
#include "discovery/selection.h"
#include "discovery/usual_settings.h"
#include "log/display.h"
#include "rules/sentence/translation.h"

namespace dltl::core {
namespace {

/// Few exceptions, strong evidence and many cases each add to it. So does a kind of rule that says
/// more than order does.
double meritOf(const Proposal& proposal, Proportion held) {
    using enum SuggestionKind;
    const double weight = proposal.kind == Order         ? 1
                          : proposal.kind == Repetition  ? 0.95
                          : proposal.kind == StartOrEnd  ? 1.05
                          : proposal.kind == WorkingTime ? 0.9
                                                         : 1.3;
    const double excess =
        std::max(0.0, 1 - held.share() - fewExceptions) / (mostExceptions - fewExceptions);
    const double strength = std::min(1.0, 0.7 + std::log10(proposal.evidence.surprise) / 8);
    return weight * proposal.appeal * strength * (1 - excess / 2);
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

/// For each of the less usual ways to end, the cases that end so.
std::vector<BitVector> casesByEnding(const CaseIndex& index) {
    const std::vector<std::string> names =
        usualEndings(index.log, index.cases).value_or(UsualEndings()).activities;
    std::vector<BitVector> found;
    for (std::uint32_t activity = 0; activity < index.activityCount() && names.size() > 1;
         ++activity) {
        if (index.presencesOf(activity).empty() ||
            std::count(names.begin() + 1, names.end(), index.activities.values[activity].text()) ==
                0)
            continue;
        found.emplace_back(index.cases.size());
        for (const Presence* it : index.presencesOf(activity))
            found.back().set(it->trace);
    }
    return found;
}

/// Whether its exceptions are just the cases that rightly end in another way, as rejected ones do.
bool isAnotherBranch(const Result& result, const std::vector<BitVector>& endings) {
    if (endings.empty() || result.parts->sentence.claims[0].forbids)
        return false;
    const BitVector failed = result.outcomes->tracesWith(Outcome::Failed);
    const BitVector passed = result.outcomes->tracesWith(Outcome::Passed);
    BitVector branched(failed.size());
    for (const BitVector& ending : endings)
        if (const std::size_t count = (ending & failed).count();
            count >= 5 && 10 * (ending & passed).count() <= count)
            branched |= ending;
    return failed.any() && 5 * (branched & failed).count() >= 4 * failed.count();
}

} // namespace

std::vector<Suggestion> suggestRules(const AnalysisPtr& analysis, Evaluator& evaluator, Job& job) {
    constexpr std::size_t mostSuggestions = 50;
    const Column* activities = activityColumn(*analysis->log);
    if (activities == nullptr)
        throw Failure("this log has no activities, so no rules can be suggested");
    if (activities->values.size() > limits::minedActivities)
        throw Failure(concat("rules are suggested only for a log with up to ",
                             grouped(limits::minedActivities), " activities"));
    job.beginStep(0, 2);
    const CaseIndex index(*analysis, evaluator, job);
    const std::vector<Proposal> proposals =
        shortlistOf(findProposals(index, analysis->engine.threads, job));
    const std::vector<BitVector> endings = casesByEnding(index);
    std::vector<RatedSuggestion> rated;
    for (std::size_t i = 0; i < proposals.size(); ++i) {
        const Proposal& it = proposals[i];
        const ResultPtr result = evaluator.evaluate(analysis, {"", it.sentence, RuleKind::Sentence},
                                                    Detail::Triggers, job);
        job.beginStep(proposals.size() + i, 2 * proposals.size());
        // One that the log cannot answer, or often leaves unknown, would find little.
        const Tally tally = result->tally();
        const Proportion held{tally.of(Outcome::Passed), tally.decided()};
        if (held.part < fewestForHabit || 5 * tally.of(Outcome::Unknown) > held.whole)
            continue;
        // Under a ban or a count, cases that lack an activity pass too, and must not dilute the
        // rest.
        const std::size_t applied =
            std::max(std::min(held.whole, it.trial.held.whole * index.stride()), held.rest());
        if (!it.evidence.isMetBy({applied - held.rest(), applied}) ||
            isAnotherBranch(*result, endings))
            continue;
        rated.push_back(
            {{it.kind, shared(result->compacted()), result->outcomes->tracesWith(Outcome::Failed)},
             meritOf(it, {applied - held.rest(), applied}),
             Proportion{held.rest(), applied}.share()});
    }
    return selectSuggestions(std::move(rated), mostSuggestions);
}

std::string whyNoSuggestions(const EventLog& log) {
    return log.traceCount() < fewestForHabit
               ? concat("It takes at least ", fewestForHabit, " cases to show a rule.")
               : "No further rule was found that this log obeys more often than chance would have "
                 "it.";
}

std::vector<Suggestion> withoutKnown(std::vector<Suggestion> suggestions,
                                     const std::vector<ResultPtr>& known,
                                     const std::vector<std::string>& dismissed) {
    std::erase_if(suggestions, [&](const Suggestion& it) {
        return std::ranges::count(dismissed, it.sentence()) > 0;
    });
    for (const ResultPtr& result : known) {
        // Without exceptions, the outcomes alone would match those of many other rules.
        const auto failsAlike = [&](const Suggestion& it) {
            const Tally tally = it.result->tally();
            return result->outcomes &&
                   result->tally().of(Outcome::Failed) == tally.of(Outcome::Failed) &&
                   (it.exceptions.any()
                        ? result->outcomes->tracesWith(Outcome::Failed) == it.exceptions
                        : result->tally().decided() == tally.decided() &&
                              it.kind <= SuggestionKind::Repetition &&
                              (!result->parts ||
                               !result->parts->sentence.claims[0].seeksPartner()) &&
                              RuleTerms(*result).activities == RuleTerms(*it.result).activities);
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
