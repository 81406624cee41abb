#include "engine/running_totals.h"

#include <cmath>
#include <unordered_map>

namespace dltl::core {
namespace {

using AggregateFunction = Aggregate::Function;

/// Of the numbers that are in a window, how many differ.
class DistinctCounter {
public:
    std::size_t size() const { return many_.empty() ? few_.size() : many_.size(); }

    /// These return whether the size has changed.
    bool add(std::uint64_t key) {
        constexpr std::size_t mostScanned = 16;
        if (many_.empty()) {
            if (const auto known = std::ranges::find(few_, key, &Entry::first);
                known != few_.end()) {
                ++known->second;
                return false;
            }
            if (few_.emplace_back(key, 1); few_.size() > mostScanned) {
                many_.insert(few_.begin(), few_.end());
                few_.clear();
            }
            return true;
        }
        return ++many_[key] == 1;
    }

    bool remove(std::uint64_t key) {
        if (!many_.empty())
            return --many_.at(key) == 0 && many_.erase(key) == 1;
        const auto known = std::ranges::find(few_, key, &Entry::first);
        if (--known->second > 0)
            return false;
        few_.erase(known);
        return true;
    }

    void clear() {
        few_.clear();
        if (!many_.empty())
            many_ = {};
    }

private:
    using Entry = std::pair<std::uint64_t, std::size_t>;

    std::vector<Entry> few_;
    std::unordered_map<std::uint64_t, std::size_t> many_;
};

/// A value for each of the events. NaN where there is none.
std::vector<double> numbersAt(const Expression& value, std::span<const EventIndex> events,
                              const Context& context) {
    std::vector<double> numbers(events.size());
    for (std::size_t begin = 0; begin < events.size(); begin += batchSize)
        numbersOf(value, {std::min(batchSize, events.size() - begin), &events[begin]}, context,
                  &numbers[begin]);
    return numbers;
}

/// The members from `begin` up to `end`, among those of a stretch of groups.
class Window {
public:
    Window(const Aggregate& aggregate, const MatchingEvents& matching,
           std::span<const EventIndex> members, const Context& context)
        : aggregate_(aggregate), members_(members),
          numbers_(aggregate.needsNumbers() ? numbersAt(*aggregate.value, members, context)
                                            : std::vector<double>()),
          sum_(decimalsIn(aggregate.adds() ? numbers_ : std::span<const double>())),
          owners_(aggregate.owners(context.log)),
          takesOwnersOnce_(owners_.mayRepeat() &&
                           (aggregate.adds() || aggregate.function == AggregateFunction::Count)),
          unsoundBefore_(members.size() + 1) {
        const Column* column = aggregate.value && aggregate.value->column->hasMissing()
                                   ? aggregate.value->column
                                   : nullptr;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const bool isUnsound = !matching.surely[members[i]] ||
                                   (column != nullptr && column->missing[members[i]]) ||
                                   (!numbers_.empty() && !std::isfinite(numbers_[i])) ||
                                   (aggregate_.currency != nullptr &&
                                    aggregate_.currency->keyAt(members[i]) == noCell);
            unsoundBefore_[i + 1] = unsoundBefore_[i] + (isUnsound ? 1 : 0);
            if (isUnsound && !numbers_.empty())
                numbers_[i] = 0;
        }
    }

    /// It is quickest if both ends only move on.
    void moveTo(std::size_t begin, std::size_t end) {
        if (begin >= end_ || begin < begin_ || end < end_)
            restartAt(begin);
        for (; end_ < end; ++end_)
            add(end_);
        for (; begin_ < begin; ++begin_)
            remove(begin_);
    }

    double result() const {
        const std::size_t count = takesOwnersOnce_ ? values_.size() : end_ - begin_;
        if (unsoundBefore_[end_] != unsoundBefore_[begin_] || versions_.size() > values_.size() ||
            (aggregate_.currency != nullptr && currencies_.size() > 1))
            return unknownResult;
        switch (aggregate_.function) {
        case AggregateFunction::Count:
            return static_cast<double>(count);
        case AggregateFunction::Different:
            return static_cast<double>(values_.size());
        case AggregateFunction::Total:
            return sum_.total();
        case AggregateFunction::Common:
            return count == 0 ? noMember : values_.size() == 1 ? members_[begin_] : unknownResult;
        default:
            break;
        }
        if (count == 0)
            return unknownResult;
        if (aggregate_.function == AggregateFunction::Average)
            return sum_.average(count);
        return members_[aggregate_.function == AggregateFunction::First ? begin_
                        : aggregate_.function == AggregateFunction::Last
                            ? end_ - 1
                            : extremes_[firstExtreme_]];
    }

private:
    static Decimals decimalsIn(std::span<const double> numbers) {
        Decimals decimals;
        decimals.include(numbers);
        return decimals;
    }

    bool tellsValuesApart() const {
        return aggregate_.function == AggregateFunction::Different ||
               aggregate_.function == AggregateFunction::Common;
    }
    bool seeksExtreme() const {
        return aggregate_.function == AggregateFunction::Highest ||
               aggregate_.function == AggregateFunction::Lowest;
    }

    /// An object, with the value that it has there.
    std::uint64_t versionAt(std::size_t i) const {
        return owners_.of(members_[i]) * 0x9E3779B97F4A7C15 +
               aggregate_.value->column->keyAt(members_[i]);
    }

    void restartAt(std::size_t begin) {
        begin_ = end_ = begin;
        sum_.clear();
        values_.clear();
        versions_.clear();
        currencies_.clear();
        extremes_.clear();
        firstExtreme_ = 0;
    }

    void add(std::size_t i) {
        if (takesOwnersOnce_) {
            const bool isOnly = values_.add(owners_.of(members_[i]));
            if ((owners_.areObjects() ? versions_.add(versionAt(i)) : isOnly) && aggregate_.adds())
                sum_.add(numbers_[i]);
        } else if (aggregate_.adds()) {
            sum_.add(numbers_[i]);
        } else if (tellsValuesApart()) {
            values_.add(aggregate_.value->column->keyAt(members_[i]));
        } else if (seeksExtreme()) {
            const double sign = aggregate_.function == AggregateFunction::Highest ? 1 : -1;
            while (extremes_.size() > firstExtreme_ &&
                   sign * numbers_[extremes_.back()] < sign * numbers_[i])
                extremes_.pop_back();
            extremes_.push_back(i);
        }
        if (aggregate_.currency != nullptr)
            currencies_.add(aggregate_.currency->keyAt(members_[i]));
    }

    void remove(std::size_t i) {
        if (takesOwnersOnce_) {
            const bool isOnly = values_.remove(owners_.of(members_[i]));
            if ((owners_.areObjects() ? versions_.remove(versionAt(i)) : isOnly) &&
                aggregate_.adds())
                sum_.remove(numbers_[i]);
        } else if (aggregate_.adds()) {
            sum_.remove(numbers_[i]);
        } else if (tellsValuesApart()) {
            values_.remove(aggregate_.value->column->keyAt(members_[i]));
        } else if (seeksExtreme() && extremes_[firstExtreme_] == i) {
            ++firstExtreme_;
        }
        if (aggregate_.currency != nullptr)
            currencies_.remove(aggregate_.currency->keyAt(members_[i]));
    }

    const Aggregate& aggregate_;
    std::span<const EventIndex> members_;
    std::vector<double> numbers_;
    DecimalSum sum_;
    Owners owners_;
    bool takesOwnersOnce_;
    std::vector<std::uint32_t> unsoundBefore_; ///< Members that make a result unknown.
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    DistinctCounter values_;   ///< Or the owners, if each counts once.
    DistinctCounter versions_; ///< If an object has two, its value changed, and the sum is unknown.
    DistinctCounter currencies_;
    /// From `firstExtreme_` on: the members that no later one in the window outdoes.
    std::vector<std::size_t> extremes_;
    std::size_t firstExtreme_ = 0;
};

/// The events that want a result and, for each, the members of its group up to and including it.
struct Requests {
    std::vector<EventIndex> events;
    std::vector<EventRange> ranges;
};

/// Moves the start of each range on to the earliest member that is recent, and returns for which
/// that is unknown.
std::vector<bool> keepRecent(const Aggregate& aggregate, std::span<const EventIndex> members,
                             Requests& requests, const Context& context) {
    std::vector<double> latestDue = numbersAt(*aggregate.due, members, context);
    const std::vector<double> now = numbersAt(*aggregate.now, requests.events, context);
    std::vector<bool> isUnknown(now.size());
    EventRange seen;
    EventIndex first = 0;
    for (std::size_t i = 0; i < now.size(); ++i) {
        EventRange& range = requests.ranges[i];
        if (range.begin != seen.begin)
            seen = {first = range.begin, range.begin};
        // A member without a time leaves a NaN, which stays.
        for (; seen.end < range.end; ++seen.end)
            if (seen.end > seen.begin && !std::isnan(latestDue[seen.end]))
                latestDue[seen.end] = std::max(latestDue[seen.end - 1], latestDue[seen.end]);
        isUnknown[i] =
            std::isnan(now[i]) || (!range.empty() && std::isnan(latestDue[range.end - 1]));
        while (!isUnknown[i] && first > range.begin && latestDue[first - 1] >= now[i])
            --first;
        while (!isUnknown[i] && first < range.end && latestDue[first] < now[i])
            ++first;
        range.begin = std::min(first, range.end);
    }
    return isUnknown;
}

/// What has happened up to an event includes all of its copies.
void includeCopies(const EventCopies& copies, std::span<const EventIndex> members,
                   std::size_t firstMember, Requests& requests, EventRange ofGroup) {
    std::unordered_map<EventIndex, EventIndex> ends;
    for (std::size_t i = firstMember; i < members.size(); ++i)
        ends[copies.firstOf(members[i])] = static_cast<EventIndex>(i + 1);
    for (EventIndex i = ofGroup.begin; i < ofGroup.end; ++i)
        requests.ranges[i].end =
            std::max(requests.ranges[i].end, ends[copies.firstOf(requests.events[i])]);
}

} // namespace

void sweepTotals(const Aggregate& aggregate, const MatchingEvents& members, const CheckState& check,
                 AggregateResults& results) {
    const Groups groups = groupsOf(members.perhaps | results.events(), aggregate.per,
                                   aggregate.same, check.log, check.options.threads, check.job);
    const EventCopies* copies =
        aggregate.per != nullptr ? &EventCopies::inGroupsOf(*aggregate.per, check.log) : nullptr;
    forEachStretch(groups, check, [&](std::size_t begin, std::size_t end, Context& context) {
        const std::size_t size = groups.starts[end] - groups.starts[begin];
        std::vector<EventIndex> own(size + 1);
        Requests requests{std::vector<EventIndex>(size + 1), std::vector<EventRange>(size + 1)};
        EventIndex ownCount = 0;
        std::size_t requestCount = 0;
        for (std::size_t group = begin; group < end; ++group) {
            const EventIndex firstOwn = ownCount;
            const std::size_t firstRequest = requestCount;
            for (EventIndex place = groups.starts[group]; place < groups.starts[group + 1];
                 ++place) {
                const EventIndex event = requests.events[requestCount] = own[ownCount] =
                    groups.events[place];
                ownCount += members.perhaps[event] ? 1 : 0;
                requests.ranges[requestCount] = {firstOwn, ownCount};
                requestCount += results.events()[event] ? 1 : 0;
            }
            for (std::size_t i = firstRequest;
                 i < requestCount && aggregate.extent == Aggregate::Extent::Whole; ++i)
                requests.ranges[i].end = ownCount;
            if (copies != nullptr && copies->any())
                includeCopies(
                    *copies, std::span(own).first(ownCount), firstOwn, requests,
                    {static_cast<EventIndex>(firstRequest), static_cast<EventIndex>(requestCount)});
        }
        own.resize(ownCount);
        requests.events.resize(requestCount);
        const std::vector<bool> isUnknown = aggregate.extent == Aggregate::Extent::Recent
                                                ? keepRecent(aggregate, own, requests, context)
                                                : std::vector<bool>(requestCount);
        Window window(aggregate, members, own, context);
        for (std::size_t i = 0; i < requestCount; ++i) {
            if (isUnknown[i])
                continue;
            window.moveTo(requests.ranges[i].begin, requests.ranges[i].end);
            results.at(requests.events[i]) = window.result();
        }
    });
}

} // namespace dltl::core
