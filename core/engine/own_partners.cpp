#include "engine/own_partners.h"

#include "base/ranges.h"
#include "engine/partner_pool.h"
#include "engine/time_limits.h"
#include "expr/evaluate.h"

#include <deque>

namespace dltl::core {
namespace {

enum class Fit : std::uint8_t { No, Perhaps, Yes };

struct Parties {
    const Aggregate& own;
    const MatchingEvents& triggers;
    MatchingEvents partners;
    MatchingEvents blockers;
    /// A partner that suits a trigger meets all tests of one of these.
    std::vector<std::vector<const PlanNode*>> alternatives;
    Conjuncts lowerLimits; ///< Those that rule out all partners up to some place.
};

/// The conditions with their `or`s multiplied out, as far as that gives only a few ways.
std::vector<Conjuncts> alternativesOf(const Conjuncts& conditions) {
    constexpr std::size_t mostWays = 8;
    std::vector<Conjuncts> ways(1);
    for (const ExpressionPtr& test : conditions) {
        std::vector<Conjuncts> own;
        if (test->kind == Expression::Kind::And)
            own = alternativesOf(test->operands);
        if (test->kind == Expression::Kind::Or)
            for (const ExpressionPtr& operand : test->operands)
                std::ranges::move(alternativesOf({operand}), std::back_inserter(own));
        if (own.empty() || own.size() * ways.size() > mostWays)
            own = {{test}};
        std::vector<Conjuncts> longer;
        for (const Conjuncts& way : ways)
            for (const Conjuncts& more : own)
                std::ranges::copy(more, std::back_inserter(longer.emplace_back(way)));
        ways = std::move(longer);
    }
    return ways;
}

/// Serves one group at a time.
class Matcher {
public:
    Matcher(const Parties& parties, bool alwaysIndex, Context& context)
        : parties_(parties), alwaysIndex_(alwaysIndex), context_(context) {}

    void match(std::span<const EventIndex> events, AggregateResults& results) {
        constexpr std::size_t mostScanned = 16;
        partners_.clear();
        triggers_.clear();
        for (const EventIndex event : events) {
            if (parties_.partners.perhaps[event])
                partners_.push_back(event);
            if (parties_.triggers.perhaps[event])
                triggers_.push_back(event);
            else if (results.events()[event])
                results.at(event) = 0;
        }
        findReaches(events);
        isLeft_.assign(partners_.size(), Fit::Yes);
        pools_.clear();
        if (partners_.size() > (alwaysIndex_ ? 0 : mostScanned))
            for (const std::vector<const PlanNode*>& tests : parties_.alternatives)
                pools_.emplace_back(tests, partners_, triggers_, context_);
        const std::vector<std::size_t> oldest = oldestWanted();
        for (std::size_t i = 0, retired = 0; i < triggers_.size(); ++i) {
            for (; !oldest.empty() && retired < oldest[i]; ++retired)
                retire(retired);
            if (const Fit isMet = serve(triggers_[i], reaches_[i]); results.events()[triggers_[i]])
                results.at(triggers_[i]) = isMet == Fit::Perhaps ? unknownResult
                                           : isMet == Fit::Yes   ? 1
                                                                 : 0;
        }
    }

private:
    /// Among the partners: those that no blocker surely cuts off, and those that none may.
    struct Reach {
        EventRange possible;
        EventRange sure;
    };

    void findReaches(std::span<const EventIndex> events) {
        const bool looksBack = parties_.own.looksBack;
        const auto count = static_cast<EventIndex>(partners_.size());
        reaches_.resize(triggers_.size());
        // From the side on which partners are sought, counting those passed.
        EventIndex passed = 0;
        EventIndex beyondSure = 0;
        EventIndex beyondAny = 0;
        for (std::size_t i = 0, trigger = 0; i < events.size(); ++i) {
            const EventIndex event = events[looksBack ? i : events.size() - 1 - i];
            const auto upTo = [&](EventIndex beyond) {
                return looksBack ? EventRange{beyond, passed}
                                 : EventRange{count - passed, count - beyond};
            };
            if (parties_.triggers.perhaps[event]) {
                reaches_[looksBack ? trigger : triggers_.size() - 1 - trigger] = {upTo(beyondSure),
                                                                                  upTo(beyondAny)};
                ++trigger;
            }
            beyondSure = parties_.blockers.surely[event] ? passed : beyondSure;
            beyondAny = parties_.blockers.perhaps[event] ? passed : beyondAny;
            passed += parties_.partners.perhaps[event] ? 1 : 0;
        }
    }

    Fit fitOf(const Expression& test, std::size_t partner) {
        context_.bindings[presentVariable] = partners_[partner];
        const Value value = evaluateCondition({}, test, context_);
        return value.isError()    ? (context_.log.isClassic() ? Fit::No : Fit::Perhaps)
               : value.isTruthy() ? Fit::Yes
                                  : Fit::No;
    }

    Fit fitOf(std::size_t partner, const Reach& reach) {
        context_.job.throwIfCancelled();
        Fit fit = partner >= reach.sure.begin && partner < reach.sure.end &&
                          parties_.partners.surely[partners_[partner]]
                      ? Fit::Yes
                      : Fit::Perhaps;
        for (std::size_t i = 0; i < parties_.own.pairs.size() && fit != Fit::No; ++i)
            fit = std::min(fit, fitOf(*parties_.own.pairs[i], partner));
        return fit;
    }

    /// For each trigger, the first partner that it or a later one could get. Empty unless a pool
    /// needs to know.
    std::vector<std::size_t> oldestWanted() {
        const bool isNeeded = std::ranges::any_of(pools_, &PartnerPool::isByValue);
        std::vector<std::size_t> oldest(isNeeded ? triggers_.size() : 0);
        for (std::size_t i = oldest.size(), later = partners_.size(); i-- > 0; later = oldest[i]) {
            context_.bindings[triggerVariable] = triggers_[i];
            const auto isTooOld = [&](const EventIndex& partner) {
                return std::ranges::any_of(parties_.lowerLimits, [&](const ExpressionPtr& limit) {
                    return fitOf(*limit, &partner - partners_.data()) == Fit::No;
                });
            };
            const auto from = partners_.begin() + reaches_[i].possible.begin;
            oldest[i] = std::min<std::size_t>(
                later, std::partition_point(from, partners_.end(), isTooOld) - partners_.begin());
        }
        return oldest;
    }

    void retire(std::size_t partner) {
        if (isLeft_[partner] != Fit::No)
            for (PartnerPool& pool : pools_)
                pool.put(shelfOf(isLeft_[partner]), partner, false);
    }

    static PartnerPool::Shelf shelfOf(Fit isLeft) {
        return isLeft == Fit::Yes ? PartnerPool::Free : PartnerPool::PerhapsTaken;
    }

    std::size_t next(Fit isLeft, std::size_t from, std::size_t end) {
        if (pools_.empty())
            return std::find(isLeft_.data() + from, isLeft_.data() + end, isLeft) - isLeft_.data();
        for (PartnerPool& pool : pools_)
            end = pool.next(shelfOf(isLeft), from, end);
        return end;
    }

    void take(std::size_t partner, bool isSure) {
        isLeft_[partner] = isSure ? Fit::No : Fit::Perhaps;
        for (PartnerPool& pool : pools_) {
            pool.put(PartnerPool::Free, partner, false);
            if (!isSure)
                pool.put(PartnerPool::PerhapsTaken, partner, true);
        }
    }

    Fit serve(EventIndex trigger, const Reach& reach) {
        context_.bindings[triggerVariable] = trigger;
        for (PartnerPool& pool : pools_)
            pool.aimAt(context_);
        const std::size_t end = reach.possible.end;
        bool isSure = true;
        std::size_t partner = reach.possible.begin;
        for (Fit fit = Fit::No; (partner = next(Fit::Yes, partner, end)) < end &&
                                (fit = fitOf(partner, reach)) != Fit::Yes;
             ++partner) {
            if (fit == Fit::Perhaps)
                take(partner, isSure = false);
        }
        for (std::size_t other = reach.possible.begin;
             isSure && (other = next(Fit::Perhaps, other, partner)) < partner; ++other)
            isSure = fitOf(other, reach) == Fit::No;
        if (partner == end)
            return isSure ? Fit::No : Fit::Perhaps;
        take(partner, isSure && parties_.triggers.surely[trigger]);
        return !parties_.own.then ? Fit::Yes
               : isSure           ? fitOf(*parties_.own.then, partner)
                                  : Fit::Perhaps;
    }

    const Parties& parties_;
    bool alwaysIndex_;
    Context& context_;
    std::vector<EventIndex> partners_;
    std::vector<EventIndex> triggers_;
    std::vector<Reach> reaches_;    ///< Of each trigger.
    std::vector<Fit> isLeft_;       ///< Of each partner.
    std::deque<PartnerPool> pools_; ///< One for each alternative; none for a short group.
};

/// Where any partner would do for any trigger of its case, it is enough to count.
void matchInTurn(const Parties& parties, const EventLog& log, AggregateResults& results) {
    const BitVector& triggers = parties.triggers.surely;
    const BitVector& partners = parties.partners.surely;
    std::vector<EventIndex> waiting;
    std::size_t served = 0;
    std::size_t spare = 0;
    const auto serve = [&](EventIndex trigger) {
        if (results.events()[trigger])
            results.at(trigger) = 1;
    };
    results.fill(0);
    (triggers | partners | log.firstEvents())
        .forEachSet(0, log.eventCount(), [&](std::size_t event) {
            if (log.firstEvents()[event]) {
                waiting.clear();
                served = spare = 0;
            }
            if (partners[event] && served < waiting.size())
                serve(waiting[served++]);
            if (triggers[event] && !parties.own.looksBack) {
                waiting.push_back(static_cast<EventIndex>(event));
            } else if (triggers[event] && spare > 0) {
                --spare;
                serve(static_cast<EventIndex>(event));
            }
            spare += partners[event] ? 1 : 0;
        });
}

} // namespace

void matchPartners(const Aggregate& own, Span span, const MatchingEvents& triggers,
                   const BitVector& reach, ClosedEvaluator& ofCases, Faults& faults,
                   AggregateResults& results) {
    const CheckState& check = ofCases.check();
    Parties parties{own, triggers, eventsMatching(own.partners, span, reach, ofCases, faults),
                    eventsMatching(own.blockers, span,
                                   own.blockers.empty() ? BitVector(reach.size()) : reach, ofCases,
                                   faults)};
    if (own.pairs.empty() && !own.then && own.per == nullptr && own.blockers.empty() &&
        triggers.surely == triggers.perhaps && parties.partners.surely == parties.partners.perhaps)
        return matchInTurn(parties, check.log, results);
    for (const ExpressionPtr& test : own.pairs) {
        computeAggregates(*test, span, reach, ofCases, faults);
        if (Sequences(check.log).areInTimeOrder() && isTimeLimit(*test, true, false, check.log))
            parties.lowerLimits.push_back(test);
    }
    for (const Conjuncts& tests : alternativesOf(own.pairs))
        parties.alternatives.push_back(transformed(tests, [&](const ExpressionPtr& test) {
            return check.plan.test(test, true, 0, span).node;
        }));
    if (own.then)
        computeAggregates(*own.then, span, reach, ofCases, faults);
    static const EventCopies none;
    const EventCopies& copies =
        own.per != nullptr ? EventCopies::inGroupsOf(*own.per, check.log) : none;
    const Groups groups = groupsOf(copies.firstsOf(triggers.perhaps | parties.partners.perhaps |
                                                   parties.blockers.perhaps | results.events()),
                                   own.per, {}, check.log, check.options.threads, check.job);
    AggregateResults ofFirsts(copies.firstsOf(results.events()));
    forEachStretch(groups, check, [&](std::size_t begin, std::size_t end, Context& context) {
        Matcher matcher(parties, check.options.alwaysIndex, context);
        for (std::size_t group = begin; group < end; ++group)
            matcher.match({groups.events.data() + groups.starts[group],
                           groups.events.data() + groups.starts[group + 1]},
                          ofFirsts);
    });
    results.events().forEachSet(0, check.log.eventCount(), [&](std::size_t place) {
        const auto event = static_cast<EventIndex>(place);
        results.at(event) = ofFirsts.at(copies.firstOf(event));
    });
}

} // namespace dltl::core
