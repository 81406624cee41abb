#include "expr/aggregate_definitions.h"

#include "expr/evaluate.h"
#include "log/groups.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace dltl::core {
namespace {

/// In the order that makes "and" the least.
enum class Verdict { No, Perhaps, Yes };

class Definition {
public:
    Definition(const Aggregate& aggregate, EventIndex event, const Context& outer)
        : aggregate_(aggregate), event_(event), log_(outer.log), context_(outer.log, outer.job),
          group_((aggregate.function == Aggregate::Function::Own ? searchedGroupOf : groupOf)(
              event, aggregate.per, outer.log)),
          place_(std::ranges::find(group_, event) - group_.begin()) {}

    double result() {
        if (group_.empty())
            return unknownResult;
        if (aggregate_.function == Aggregate::Function::Own)
            return ownPartner();
        const std::optional<std::vector<EventIndex>> events = members();
        return events ? resultOver(*events) : unknownResult;
    }

private:
    Verdict verdictOn(const Conjuncts& conditions, EventIndex event) {
        context_.job.throwIfCancelled();
        context_.bindings[presentVariable] = event;
        Verdict all = Verdict::Yes;
        for (std::size_t i = 0; i < conditions.size() && all != Verdict::No; ++i) {
            const Value value = evaluateCondition({}, *conditions[i], context_);
            all =
                std::min(all, value.isError() ? (log_.isClassic() ? Verdict::No : Verdict::Perhaps)
                              : value.isTruthy() ? Verdict::Yes
                                                 : Verdict::No);
        }
        return all;
    }

    double numberAt(const Expression& value, EventIndex event) {
        context_.bindings[presentVariable] = event;
        const Value found = evaluateAt({}, value, context_);
        return found.isNumber() && std::isfinite(found.real()) ? found.real() : unknownResult;
    }

    /// The place after the event's last copy.
    std::size_t endOfCopies() const {
        if (aggregate_.per == nullptr)
            return place_ + 1;
        const EventCopies& copies = EventCopies::inGroupsOf(*aggregate_.per, log_);
        std::size_t end = copies.any() ? group_.size() : place_ + 1;
        while (copies.firstOf(group_[end - 1]) != copies.firstOf(event_))
            --end;
        return end;
    }

    /// Nothing if it is not known which they are.
    std::optional<std::vector<EventIndex>> members() {
        const auto lacksKey = [&](EventIndex at) {
            return std::ranges::any_of(aggregate_.same,
                                       [&](const Column* key) { return key->keyAt(at) == noCell; });
        };
        const bool isRecent = aggregate_.extent == Aggregate::Extent::Recent;
        const double now = isRecent ? numberAt(*aggregate_.now, event_) : 0;
        if (lacksKey(event_) || std::isnan(now))
            return std::nullopt;
        std::vector<EventIndex> found;
        bool hasBegun = !isRecent;
        for (const EventIndex other : std::span(group_).first(
                 aggregate_.extent == Aggregate::Extent::Whole ? group_.size() : endOfCopies())) {
            const Verdict isMember = verdictOn(aggregate_.members, other);
            if (isMember == Verdict::No ||
                (!lacksKey(other) && std::ranges::any_of(aggregate_.same, [&](const Column* key) {
                    return key->keyAt(other) != key->keyAt(event_);
                })))
                continue;
            const double due = isRecent ? numberAt(*aggregate_.due, other) : 0;
            const bool isInRange =
                lacksKey(other) ? due >= now : (hasBegun = hasBegun || due >= now);
            if (std::isnan(due) || (isInRange && (isMember == Verdict::Perhaps || lacksKey(other))))
                return std::nullopt;
            if (isInRange)
                found.push_back(other);
        }
        return found;
    }

    static std::set<std::uint64_t> keysOf(const Column& column,
                                          const std::vector<EventIndex>& events) {
        std::set<std::uint64_t> keys;
        for (const EventIndex event : events)
            keys.insert(column.keyAt(event));
        return keys;
    }

    double resultOver(const std::vector<EventIndex>& events) {
        using enum Aggregate::Function;
        if (aggregate_.function == Count)
            return static_cast<double>(firstOfEachOwner(events).size());
        const std::set<std::uint64_t> values = keysOf(*aggregate_.value->column, events);
        const std::set<std::uint64_t> currencies = aggregate_.currency != nullptr
                                                       ? keysOf(*aggregate_.currency, events)
                                                       : std::set<std::uint64_t>();
        const auto numberOf = [&](EventIndex event) { return numberAt(*aggregate_.value, event); };
        if (values.contains(noCell) || currencies.contains(noCell) || currencies.size() > 1 ||
            (aggregate_.needsNumbers() && std::ranges::any_of(events, [&](EventIndex event) {
                 return std::isnan(numberOf(event));
             })))
            return unknownResult;
        if (aggregate_.function == Different)
            return static_cast<double>(values.size());
        if (events.empty())
            return aggregate_.function == Total    ? 0
                   : aggregate_.function == Common ? noMember
                                                   : unknownResult;
        if (aggregate_.adds())
            return sumOver(events);
        if (aggregate_.function == Highest || aggregate_.function == Lowest)
            return aggregate_.function == Highest ? *std::ranges::max_element(events, {}, numberOf)
                                                  : *std::ranges::min_element(events, {}, numberOf);
        return aggregate_.function == Last                          ? events.back()
               : aggregate_.function == First || values.size() == 1 ? events.front()
                                                                    : unknownResult;
    }

    /// One of the events for each case, object or event that they stand for.
    std::map<std::uint64_t, EventIndex>
    firstOfEachOwner(const std::vector<EventIndex>& events) const {
        const Owners owners = aggregate_.owners(log_);
        std::map<std::uint64_t, EventIndex> firsts;
        for (const EventIndex event : events)
            firsts.emplace(owners.of(event), event);
        return firsts;
    }

    double sumOver(const std::vector<EventIndex>& events) {
        const Owners owners = aggregate_.owners(log_);
        const std::map<std::uint64_t, EventIndex> firsts = firstOfEachOwner(events);
        const Column& values = *aggregate_.value->column;
        DecimalSum sum;
        for (const EventIndex event : events) {
            const EventIndex first = firsts.at(owners.of(event));
            if (owners.areObjects() && values.keyAt(event) != values.keyAt(first))
                return unknownResult;
            if (event == first)
                sum.add(numberAt(*aggregate_.value, event));
        }
        return aggregate_.function == Aggregate::Function::Total ? sum.total()
                                                                 : sum.average(firsts.size());
    }

    /// Whether each event of the group would do as a partner of the trigger at this place.
    std::vector<Verdict> fitsOf(std::size_t trigger) {
        std::vector<Verdict> fits(group_.size(), Verdict::No);
        context_.bindings[triggerVariable] = group_[trigger];
        Verdict isFree = Verdict::Yes;
        for (std::size_t at = trigger; aggregate_.looksBack ? at-- > 0 : ++at < group_.size();) {
            fits[at] = std::min({isFree, verdictOn(aggregate_.partners, group_[at]),
                                 verdictOn(aggregate_.pairs, group_[at])});
            if (const Verdict blocks = aggregate_.blockers.empty()
                                           ? Verdict::No
                                           : verdictOn(aggregate_.blockers, group_[at]);
                blocks != Verdict::No)
                isFree = std::min(isFree, blocks == Verdict::Yes ? Verdict::No : Verdict::Perhaps);
        }
        return fits;
    }

    /// Each trigger in turn takes the earliest partner that is left. One that may have been taken
    /// is no longer sure to be there.
    double ownPartner() {
        std::vector<Verdict> isLeft(group_.size(), Verdict::Yes);
        for (std::size_t trigger = 0;; ++trigger) {
            const Verdict isTrigger = verdictOn(aggregate_.members, group_[trigger]);
            const std::vector<Verdict> fits =
                isTrigger == Verdict::No ? std::vector<Verdict>() : fitsOf(trigger);
            std::optional<EventIndex> partner;
            bool isSure = true;
            for (std::size_t at = 0; at < fits.size() && !partner; ++at) {
                const Verdict serves = std::min(fits[at], isLeft[at]);
                isSure = isSure && serves != Verdict::Perhaps;
                if (serves != Verdict::No)
                    isLeft[at] =
                        isSure && isTrigger == Verdict::Yes ? Verdict::No : Verdict::Perhaps;
                if (serves == Verdict::Yes)
                    partner = group_[at];
            }
            if (trigger < place_)
                continue;
            const Verdict isMet = !isSure && (!partner || aggregate_.then) ? Verdict::Perhaps
                                  : !partner                               ? Verdict::No
                                  : aggregate_.then ? verdictOn({aggregate_.then}, *partner)
                                                    : Verdict::Yes;
            return isMet == Verdict::Perhaps ? unknownResult : isMet == Verdict::Yes ? 1 : 0;
        }
    }

    const Aggregate& aggregate_;
    EventIndex event_;
    const EventLog& log_;
    Context context_;
    std::vector<EventIndex> group_;
    std::size_t place_; ///< Of the event, in that.
};

} // namespace

double resultByDefinition(const Aggregate& aggregate, EventIndex event, Context& context) {
    return Definition(aggregate, event, context).result();
}

} // namespace dltl::core
