// Rules of order between two activities. Chance shuffles the events of each case.
#include "base/text.h"
#include "discovery/mining/miners.h"

namespace dltl::core {
namespace {

/// Of the trigger's cases: those in which some relation to one other activity holds.
struct Support {
    std::size_t count = 0;
    std::uint64_t cases = 0; ///< As in `RuleTrial::exceptions`.
    double chances = 0;

    void add(std::uint64_t mark, bool holds, double chance) {
        count += holds ? 1 : 0;
        cases += holds ? mark : 0;
        chances += chance;
    }
    RuleTrial within(const Support& all) const { return {{count, all.count}, all.cases - cases}; }
    Significance evidenceWithin(const Support& all) const {
        return {Proportion{count, all.count}, chances / static_cast<double>(all.count)};
    }
};

struct Cooccurrence {
    Support both;
    Support follows; ///< Of the closed cases.
    Support precedes;
    Support staysBefore; ///< No execution of it comes after a trigger.
    double distances = 0;

    double distance() const { return distances / static_cast<double>(both.count); }
};

/// The chance that a shuffle puts all of some events before all of the others.
double chanceOfParting(std::uint32_t some, std::uint32_t others) {
    constexpr std::uint32_t mostThatMatter = 12;
    double chance = 1;
    for (std::uint32_t i = 1; i <= std::min({some, others, mostThatMatter}); ++i)
        chance *= i / static_cast<double>(std::max(some, others) + i);
    return chance;
}

class OrderMiner {
public:
    OrderMiner(const CaseIndex& index, std::uint32_t trigger, Proposals& proposals)
        : index_(index), trigger_(trigger), proposals_(proposals), sample_(index.sampleOf(trigger)),
          cooccurrences_(index.activityCount()) {
        for (const Presence* own : sample_)
            count(*own);
        for (std::uint32_t other = 0; other < cooccurrences_.size(); ++other)
            if (other != trigger && cooccurrences_[other].both.count >= fewestForHabit)
                nearest_.push_back(other);
        std::ranges::stable_sort(nearest_, {},
                                 [&](std::uint32_t it) { return cooccurrences_[it].distance(); });
        proposals.noteTries(SuggestionKind::Order, 7 * cooccurrences_.size());
    }

    /// Many partners may be owed. Only the nearest few can say anything that those do not.
    void proposePartners(bool looksAhead) {
        constexpr std::size_t mostPartners = 8;
        const Support& all = looksAhead ? closed_ : all_;
        std::set<std::uint64_t> seen;
        std::vector<std::uint32_t> nearer;
        for (const std::uint32_t other : nearest_) {
            const Support& held =
                looksAhead ? cooccurrences_[other].follows : cooccurrences_[other].precedes;
            const RuleTrial trial = held.within(all);
            if (!trial.isHabit() || !held.evidenceWithin(all).isMetBy(trial.held) ||
                seen.size() == mostPartners || !seen.insert(trial.exceptions).second)
                continue;
            const bool isInherited = std::ranges::any_of(
                nearer, [&](std::uint32_t it) { return inherits(it, other, looksAhead); });
            nearer.push_back(other);
            // That a rare activity comes, some time, after one that every case has is no news.
            const bool isTrite = trial.exceptions == 0 && cooccurrences_[other].distance() > 2 &&
                                 5 * index_.presencesOf(other).size() > 4 * index_.caseCount &&
                                 2 * index_.presencesOf(trigger_).size() < index_.caseCount;
            if (isInherited || isTrite)
                continue;
            propose("every ", looksAhead ? "followed" : "preceded", other, trial,
                    held.evidenceWithin(all), looksAhead ? 0.95 : 1);
            if (trial.exceptions == 0)
                proposeDirect(other, looksAhead);
        }
    }

    /// For activities that the trigger goes with in no fixed order, or never goes with.
    void proposeCooccurrence() {
        constexpr std::size_t mostBans = 3;
        std::vector<Proposal> bans;
        for (std::uint32_t other = 0; other < cooccurrences_.size(); ++other) {
            const Cooccurrence& it = cooccurrences_[other];
            const std::size_t having = index_.presencesOf(other).size();
            if (other == trigger_ || having < fewestForHabit)
                continue;
            const RuleTrial with = it.both.within(all_);
            const RuleTrial without{{all_.count - it.both.count, all_.count}, it.both.cases};
            const Proportion elsewhere{having - std::min(having, it.both.count * index_.stride()),
                                       index_.caseCount - index_.presencesOf(trigger_).size()};
            const bool hasOrder =
                it.follows.within(closed_).isHabit() || it.precedes.within(all_).isHabit();
            if (with.isHabit() && !hasOrder && elsewhere.share() < 0.3)
                if (const Significance evidence(with.held, chanceOfHaving(other));
                    evidence.isMetBy(with.held))
                    propose("every ", "accompanied", other, with, evidence, 0.8);
            // The rarer of the two is the trigger, so that the exceptions are few for both.
            if (without.hasFewExceptions() && elsewhere.share() >= 0.2 &&
                std::pair(having, other) >
                    std::pair(index_.presencesOf(trigger_).size(), trigger_) &&
                bans.size() < mostBans)
                if (const Significance evidence(
                        without.held, std::max(1 - chanceOfHaving(other), 1 - elsewhere.share()));
                    evidence.isMetBy(without.held))
                    bans.push_back(proposalOf("no ", "accompanied", other, without, evidence, 0.8));
        }
        for (Proposal& ban : bans)
            proposals_.add(std::move(ban));
    }

    std::vector<Link> proposeSequences() {
        constexpr std::size_t mostLinks = 16;
        constexpr double leastSurprise = 10;
        std::vector<Link> links;
        for (const std::uint32_t other : nearest_) {
            const Cooccurrence& it = cooccurrences_[other];
            const RuleTrial parted = it.staysBefore.within(it.both);
            const Significance first = it.precedes.evidenceWithin(it.both);
            if (links.size() == mostLinks || it.precedes.within(it.both).held.share() < 0.8 ||
                first.surprise < leastSurprise)
                continue;
            links.push_back({other, trigger_, it.distance()});
            // If the other always comes first, that rule says more.
            if (parted.exceptions != 0 && parted.held.share() >= 0.95 &&
                !it.precedes.within(all_).isHabit())
                propose("no ", "followed", other, parted, it.staysBefore.evidenceWithin(it.both),
                        0.8);
        }
        return links;
    }

private:
    void count(const Presence& own) {
        const std::uint64_t mark = scrambled(own.trace);
        const bool isClosed = index_.isClosed(own.trace);
        all_.add(mark, true, 0);
        closed_.add(mark, isClosed, 0);
        ++lengths_[index_.lengthOf(own.trace) - own.count];
        for (const Presence& other : index_.presencesIn(own.trace)) {
            Cooccurrence& it = cooccurrences_[other.activity];
            const double isOutermost = other.count / static_cast<double>(own.count + other.count);
            it.both.add(mark, true, 0);
            it.precedes.add(mark, other.first < own.first, isOutermost);
            it.staysBefore.add(mark, other.last < own.first,
                               chanceOfParting(own.count, other.count));
            if (isClosed)
                it.follows.add(mark, other.last > own.last, isOutermost);
            it.distances += std::max(own.first, other.first) - std::min(own.first, other.first);
        }
    }

    /// Whether the far partner lies beyond the near one, and mostly goes with that whether or not
    /// the trigger does. A rule between those two then says what there is to say.
    bool inherits(std::uint32_t near, std::uint32_t far, bool looksAhead) const {
        constexpr std::size_t mostRead = 400;
        const std::vector<const Presence*>& all = index_.presencesOf(near);
        Proportion beyond;
        Proportion elsewhere;
        for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / mostRead) {
            const Presence* other = index_.find(all[i]->trace, far);
            if (other != nullptr)
                beyond.add(looksAhead ? other->last > all[i]->last : other->first < all[i]->first);
            if (index_.find(all[i]->trace, trigger_) == nullptr)
                elsewhere.add(other != nullptr);
        }
        return beyond.share() >= 0.9 &&
               (elsewhere.whole < fewestForHabit || elsewhere.share() >= 0.5);
    }

    /// The chance that a trigger's case has `other`, were its events drawn from the log.
    double chanceOfHaving(std::uint32_t other) const {
        const double frequency = index_.frequencyOf(other) / (1 - index_.frequencyOf(trigger_));
        double chances = 0;
        for (const auto& [length, count] : lengths_)
            chances += static_cast<double>(count) * (1 - std::pow(1 - frequency, length));
        return chances / static_cast<double>(all_.count);
    }

    void proposeDirect(std::uint32_t other, bool looksAhead) {
        RuleTrial trial;
        double chances = 0;
        for (const Presence* own : sample_) {
            const Presence* partner = index_.find(own->trace, other);
            if (partner == nullptr)
                continue;
            trial.add(own->trace, std::ranges::all_of(index_.eventsOf(*own), [&](EventIndex it) {
                          return index_.activityBeside(it, looksAhead) == other;
                      }));
            // Given that the partner is on that side.
            chances += std::min(1.0, (partner->count + 1) /
                                         static_cast<double>(index_.lengthOf(own->trace)));
        }
        // Other work comes between any two steps now and then.
        if (trial.exceptions != 0 && trial.hasFewExceptions())
            propose("every ", looksAhead ? "directly followed" : "directly preceded", other, trial,
                    {trial.held, chances / static_cast<double>(trial.held.whole)}, 0.6);
    }

    Proposal proposalOf(std::string_view quantifier, std::string_view relation, std::uint32_t other,
                        const RuleTrial& trial, Significance evidence, double appeal) const {
        const Cooccurrence& it = cooccurrences_[other];
        return {SuggestionKind::Order,
                concat(quantifier, index_.nameOf(trigger_), " is ", relation, " by ",
                       index_.nameOf(other)),
                trial, evidence,
                appeal * (it.both.count == 0 ? 1 : appealOfDistance(it.distance()))};
    }

    void propose(std::string_view quantifier, std::string_view relation, std::uint32_t other,
                 const RuleTrial& trial, Significance evidence, double appeal) {
        proposals_.add(proposalOf(quantifier, relation, other, trial, evidence, appeal));
    }

    const CaseIndex& index_;
    std::uint32_t trigger_;
    Proposals& proposals_;
    std::vector<const Presence*> sample_;
    std::vector<Cooccurrence> cooccurrences_; ///< By activity.
    std::vector<std::uint32_t> nearest_;
    Support all_;
    Support closed_;
    std::map<std::size_t, std::size_t> lengths_; ///< How many cases have so many other events.
};

} // namespace

std::vector<Link> mineOrder(const CaseIndex& index, std::uint32_t trigger, Proposals& proposals) {
    OrderMiner miner(index, trigger, proposals);
    miner.proposePartners(false);
    miner.proposePartners(true);
    miner.proposeCooccurrence();
    return miner.proposeSequences();
}

} // namespace dltl::core
