#include "discovery/mining/search.h"

#include "base/parallel.h"
#include "discovery/mining/miners.h"
#include "log/shared_events.h"

namespace dltl::core {
namespace {

void mineLink(const CaseIndex& index, Link link, Proposals& proposals) {
    const bool isEarlierRarer =
        index.presencesOf(link.earlier).size() < index.presencesOf(link.later).size();
    for (const Presence* own : index.presencesOf(isEarlierRarer ? link.earlier : link.later))
        if (const Presence* other =
                index.find(own->trace, isEarlierRarer ? link.later : link.earlier))
            link.pairs.emplace_back(isEarlierRarer ? own : other, isEarlierRarer ? other : own);
    mineDeadline(index, link, proposals);
    mineRelations(index, link, proposals);
}

void mineActivity(const CaseIndex& index, std::uint32_t activity, Proposals& proposals,
                  const Job& job) {
    mineRepetition(index, activity, proposals);
    for (Link& link : mineOrder(index, activity, proposals)) {
        job.throwIfCancelled();
        mineLink(index, std::move(link), proposals);
    }
    mineChoices(index, activity, proposals);
    job.throwIfCancelled();
    mineDuplicates(index, activity, proposals);
}

} // namespace

std::vector<Proposal> findProposals(const CaseIndex& index, int threads, Job& job) {
    constexpr double risk = 0.01; // That a log of pure noise gets any suggestion.
    constexpr std::array wholeMiners = {mineTimes, mineCases};
    std::vector<Proposals> parts(wholeMiners.size() + index.activityCount());
    job.beginStage(parts.size());
    parallelFor(threads, parts.size(), [&](std::size_t part) {
        job.throwIfCancelled();
        if (part < wholeMiners.size())
            wholeMiners[part](index, parts[part]);
        else if (const auto activity = static_cast<std::uint32_t>(part - wholeMiners.size());
                 index.presencesOf(activity).size() >= fewestForHabit)
            mineActivity(index, activity, parts[part], job);
        job.advance(1);
    });

    Proposals all;
    for (Proposals& part : parts) {
        std::ranges::move(part.found, std::back_inserter(all.found));
        std::ranges::transform(all.tried, part.tried, all.tried.begin(), std::plus());
    }
    const double copies = copiesPerEvent(index.log);
    std::erase_if(all.found, [&](const Proposal& it) {
        return it.evidence.surprise / copies <
               surpriseNeeded(all.tried[static_cast<std::size_t>(it.kind)],
                              risk / all.tried.size());
    });
    return std::move(all.found);
}

} // namespace dltl::core
