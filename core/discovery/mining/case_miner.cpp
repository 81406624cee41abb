// Rules on the whole case. Chance deals the log's activities out at random, to cases of the same
// lengths.
#include "base/ranges.h"
#include "base/text.h"
#include "discovery/mining/miners.h"

#include <numeric>

namespace dltl::core {
namespace {

std::optional<std::uint32_t> outermostActivity(const CaseIndex& index, std::size_t trace,
                                               bool isLast) {
    const std::span<const Presence> all = index.presencesIn(trace);
    if (all.empty())
        return std::nullopt;
    return isLast ? std::ranges::max(all, {}, &Presence::last).activity
                  : std::ranges::min(all, {}, &Presence::first).activity;
}

void mineOutermost(const CaseIndex& index, bool isLast, Proposals& proposals) {
    const std::size_t mostNamed = isLast ? 4 : 2;
    std::vector<std::pair<std::size_t, std::uint32_t>> seen;
    std::vector<std::size_t> counts(index.activityCount());
    for (std::size_t trace = 0; trace < index.log.traceCount(); ++trace)
        if (const auto activity = outermostActivity(index, trace, isLast);
            activity && (!isLast || index.isClosed(trace)))
            ++counts[seen.emplace_back(trace, *activity).second];
    std::vector<std::uint32_t> named(counts.size());
    std::iota(named.begin(), named.end(), 0);
    std::ranges::stable_sort(named, std::greater(), [&](std::uint32_t it) { return counts[it]; });
    // One that few cases have there is an exception, unless it seldom comes anywhere else.
    std::erase_if(named, [&](std::uint32_t it) {
        const bool belongsThere = 10 * counts[it] >= 9 * index.presencesOf(it).size();
        return counts[it] < std::max(fewestForHabit, seen.size() / (belongsThere ? 100 : 10));
    });
    named.resize(std::min(named.size(), mostNamed));
    RuleTrial trial;
    double chances = 0;
    for (const auto& [trace, activity] : seen) {
        trial.add(trace, std::ranges::count(named, activity) > 0);
        for (const std::uint32_t each : named)
            if (const Presence* presence = index.find(trace, each))
                chances += presence->count / static_cast<double>(index.lengthOf(trace));
    }
    proposals.noteTries(SuggestionKind::StartOrEnd, counts.size());
    if (trial.isHabit())
        proposals.add(
            {SuggestionKind::StartOrEnd,
             concat("every case ", isLast ? "ends" : "starts", " with ",
                    join(transformed(named, [&](std::uint32_t it) { return index.nameOf(it); }),
                         " or ")),
             trial,
             {trial.held, chances / static_cast<double>(seen.size())},
             named.size() == 1 ? 1 : 0.9});
}

void mineExistence(const CaseIndex& index, std::uint32_t activity, Proposals& proposals) {
    RuleTrial trial;
    double chances = 0;
    index.cases.forEachSet(0, index.cases.size(), [&](std::size_t trace) {
        if (!index.isClosed(trace))
            return;
        trial.add(trace, index.find(trace, activity) != nullptr);
        chances += 1 - std::pow(1 - index.frequencyOf(activity), index.lengthOf(trace));
    });
    proposals.noteTries(SuggestionKind::Order, 1);
    if (trial.isHabit())
        proposals.add({SuggestionKind::Order,
                       "every case has " + index.nameOf(activity),
                       trial,
                       {trial.held, chances / static_cast<double>(trial.held.whole)},
                       0.8});
}

/// Chance takes the case's last value from another case.
void mineConstancy(const CaseIndex& index, const MinedAttribute& attribute, Proposals& proposals) {
    RuleTrial trial;
    Proportion shuffled;
    for (std::size_t trace = 0; trace < index.cases.size() && !trial.isHopeless(index.caseCount);
         ++trace) {
        const EventRange events = index.log.eventsOf(trace);
        if (!index.cases[trace] || events.size() < 2)
            continue;
        const std::uint64_t first = attribute.keyAt(events.begin);
        EventIndex event = events.begin;
        while (event < events.end && attribute.keyAt(event) == first)
            ++event;
        trial.add(trace, event == events.end);
        shuffled.add(attribute.keyAt(index.log.eventsOf(scrambled(trace) % index.cases.size()).end -
                                     1) == first);
    }
    const SuggestionKind kind = attribute.kind == MinedAttribute::Kind::Person
                                    ? SuggestionKind::People
                                    : SuggestionKind::Value;
    proposals.noteTries(kind, 1);
    proposals.add({kind,
                   concat("every case has number of different ", attribute.name, " <= 1"),
                   trial,
                   {trial.held, shuffled},
                   0.75});
}

} // namespace

void mineCases(const CaseIndex& index, Proposals& proposals) {
    mineOutermost(index, false, proposals);
    mineOutermost(index, true, proposals);
    for (const MinedAttribute& it : index.attributes)
        if (!it.isConstantInCases && !it.column->hasMissing() &&
            it.kind != MinedAttribute::Kind::Quantity)
            mineConstancy(index, it, proposals);
    for (std::uint32_t activity = 0; activity < index.activityCount(); ++activity)
        if (2 * index.presencesOf(activity).size() > index.caseCount)
            mineExistence(index, activity, proposals);
}

void mineRepetition(const CaseIndex& index, std::uint32_t activity, Proposals& proposals) {
    constexpr std::uint32_t mostTimes = 5;
    const std::vector<const Presence*>& all = index.presencesOf(activity);
    const double frequency = index.frequencyOf(activity);
    std::array<std::size_t, mostTimes + 2> reaching{};
    double onceByChance = 0;
    for (const Presence* it : all) {
        for (std::uint32_t times = 1; times <= std::min(it->count, mostTimes + 1); ++times)
            ++reaching[times];
        const auto length = static_cast<double>(index.lengthOf(it->trace));
        const double noneOfTheRest = std::pow(1 - frequency, length - 1);
        onceByChance += length * frequency * noneOfTheRest / (1 - noneOfTheRest * (1 - frequency));
    }
    proposals.noteTries(SuggestionKind::Repetition, mostTimes);
    for (std::uint32_t times = 1; times <= mostTimes; ++times) {
        const Proportion stopping{reaching[times] - reaching[times + 1], reaching[times]};
        if (stopping.part < fewestForHabit || stopping.share() < 1 - mostExceptions)
            continue;
        RuleTrial trial;
        for (const Presence* it : all)
            trial.add(it->trace, it->count <= times);
        // Past the first time, chance goes on as readily as it did one time earlier.
        const Significance evidence =
            times == 1 ? Significance(stopping, onceByChance / static_cast<double>(all.size()))
                       : Significance(stopping, Proportion{reaching[times - 1] - reaching[times],
                                                           reaching[times - 1]});
        if (times == 1 || 4 * (1 - stopping.share()) < 1 - evidence.chance)
            proposals.add({SuggestionKind::Repetition,
                           concat("every case has ", index.nameOf(activity), " at most ",
                                  counted(times, "time")),
                           trial, evidence});
        return;
    }
}

} // namespace dltl::core
