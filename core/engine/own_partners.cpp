#include "engine/own_partners.h"

#include "engine/partner_pool.h"
#include "expr/evaluate.h"

namespace dltl::core {
namespace {

enum class Fit : std::uint8_t { No, Perhaps, Yes };

struct Parties {
    const Aggregate& own;
    const Meeting& triggers;
    Meeting partners;
    Meeting blockers;
    std::vector<const PlanNode*> tests;
};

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
        pool_.reset();
        if (partners_.size() > (alwaysIndex_ ? 0 : mostScanned))
            pool_.emplace(parties_.tests, partners_, triggers_, context_);
        for (std::size_t i = 0; i < triggers_.size(); ++i)
            if (const Fit isMet = serve(triggers_[i], reaches_[i]); results.events()[triggers_[i]])
                results.at(triggers_[i]) = isMet == Fit::Perhaps ? unknownResult
                                           : isMet == Fit::Yes   ? 1
                                                                 : 0;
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

    std::size_t next(Fit isLeft, std::size_t from, std::size_t end) {
        if (pool_)
            return pool_->next(isLeft == Fit::Yes ? PartnerPool::Free : PartnerPool::PerhapsTaken,
                               from, end);
        return std::find(isLeft_.data() + from, isLeft_.data() + end, isLeft) - isLeft_.data();
    }

    void take(std::size_t partner, bool isSure) {
        isLeft_[partner] = isSure ? Fit::No : Fit::Perhaps;
        if (pool_)
            pool_->put(PartnerPool::Free, partner, false);
        if (pool_ && !isSure)
            pool_->put(PartnerPool::PerhapsTaken, partner, true);
    }

    Fit serve(EventIndex trigger, const Reach& reach) {
        context_.bindings[triggerVariable] = trigger;
        if (pool_)
            pool_->aimAt(context_);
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
    std::vector<Reach> reaches_; ///< Of each trigger.
    std::vector<Fit> isLeft_;    ///< Of each partner.
    std::optional<PartnerPool> pool_;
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

void matchPartners(const Aggregate& own, Span span, const Meeting& triggers, const BitVector& reach,
                   ClosedEvaluator& ofCases, Faults& faults, AggregateResults& results) {
    const CheckState& check = ofCases.check();
    Parties parties{own, triggers, eventsMeeting(own.partners, span, reach, ofCases, faults),
                    eventsMeeting(own.blockers, span,
                                  own.blockers.empty() ? BitVector(reach.size()) : reach, ofCases,
                                  faults)};
    if (own.pairs.empty() && !own.then && own.per == nullptr && own.blockers.empty() &&
        triggers.surely == triggers.perhaps && parties.partners.surely == parties.partners.perhaps)
        return matchInTurn(parties, check.log, results);
    for (const ExpressionPtr& test : own.pairs) {
        computeAggregates(*test, span, reach, ofCases, faults);
        parties.tests.push_back(check.plan.test(test, true, 0, span).node);
    }
    if (own.then)
        computeAggregates(*own.then, span, reach, ofCases, faults);
    const Groups groups = groupsOf(triggers.perhaps | parties.partners.perhaps |
                                       parties.blockers.perhaps | results.events(),
                                   own.per, {}, check.log, check.options.threads, check.job);
    forEachStretch(groups, check, [&](std::size_t begin, std::size_t end, Context& context) {
        Matcher matcher(parties, check.options.alwaysIndex, context);
        for (std::size_t group = begin; group < end; ++group)
            matcher.match({groups.events.data() + groups.starts[group],
                           groups.events.data() + groups.starts[group + 1]},
                          results);
    });
}

} // namespace dltl::core
