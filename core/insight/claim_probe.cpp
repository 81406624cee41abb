#include "insight/claim_probe.h"

#include "analysis/closing.h"
#include "engine/kernels.h"
#include "expr/evaluate.h"
#include "formula/shapes.h"
#include "log/plain_values.h"
#include "log/shared_events.h"

namespace dltl::core {
namespace {

constexpr std::size_t mostScannedForAlike = 32;

} // namespace

ClaimProbe::ClaimProbe(CheckedClaim claim, const Result& result, const BitVector& anchors,
                       Checker& checker, Job& job)
    : checked(std::move(claim)), log(checker.log()), time(log.column(Role::Time)),
      calendar(checker.calendar()), closing(result.analysis->activities.closing) {
    if (time != nullptr)
        times.emplace(log, *calendar);
    reach = std::max<std::size_t>(200, 50'000'000 / std::max<std::size_t>(anchors.count(), 1));
    if (times && log.asOf())
        asOf = times->momentOf(*log.asOf());
    if (checked.kindOfFailure)
        return;
    const ClaimParts& parts = checked.parts;
    const BitVector care = arrange(anchors, result.analysis->engine.threads, job);
    const TestInputs inputs{checked.anchors, checked.group != nullptr, care, checker, job, totals};
    activity = {parts.activity, inputs};
    const BitVector candidates = activity.candidates(care) | anchors;
    const TestInputs ofPartners{checked.anchors, checked.group != nullptr, candidates, checker, job,
                                totals};
    condition = {parts.condition, ofPartners};
    timing = {parts.timing, ofPartners};
    timingBack = {parts.timingBack, ofPartners};
    relation = {parts.relation, ofPartners};
    tie = {parts.tie, ofPartners};
    second = {parts.second, inputs};
    if (checked.claim.isDirect || !checked.claim.trigger)
        isExecution = {checked.skipped ? applied(Op::Not, {checked.skipped}) : nullptr, inputs};
    isStop = checked.claim.isDirect ? isExecution : second;

    const TestInputs ofAnchors{0, checked.group != nullptr, anchors, checker, job, totals};
    if (checked.claim.trigger && !result.isClassic())
        trigger = {parts.trigger, ofAnchors};
    for (const FormulaPtr& conjunct : parts.conjuncts)
        conjuncts.emplace_back(conjunct, ofAnchors);
    if (!checked.claim.trigger && checked.claim.demand == Claim::Demand::Lasts)
        isOpen = {openCases(closing, log), ofAnchors};
    for (const std::vector<ShownValue>* values : {&parts.values, &parts.triggerValues})
        for (const ShownValue& value : *values)
            if (value.operand.variable.empty())
                checker.addTotals(*(calls_[&value] = checker.compiled(
                                        *dataFormula({value.variable}, value.operand.text))),
                                  checked.claim.trigger ? anchors : candidates, job, totals);

    if (parts.activity)
        named_ = placesOf(activity.candidates(care));
    if (checked.claim.trigger && (checked.claim.isDirect || parts.second))
        stops_ = placesOf(isStop.candidates(care));
    // Texts that hold numbers may be equal though they are spelt otherwise.
    std::ranges::copy_if(parts.same, std::back_inserter(same_), [&](const Column* column) {
        return !column->isCoded() ||
               (column->type == ColumnType::Text && log.plainValuesOf(*column).scalars == 0);
    });
    bool isAnyLong = false;
    for (std::size_t i = mostScannedForAlike; i < named_.size() && !same_.empty() && !isAnyLong;
         ++i)
        isAnyLong = named_[i - mostScannedForAlike] >= placesAround(eventAt(named_[i])).begin;
    if (!isAnyLong)
        return;
    std::vector<std::pair<std::uint64_t, EventIndex>> keyed;
    for (const EventIndex place : named_)
        keyed.emplace_back(hashAt(eventAt(place)), place);
    std::ranges::sort(keyed);
    for (const auto& [hash, place] : keyed) {
        hashes_.push_back(hash);
        byHash_.push_back(place);
    }
}

/// Returns all events of the anchors' cases and groups.
BitVector ClaimProbe::arrange(const BitVector& anchors, int threads, const Job& job) {
    BitVector care = Kernels(log, Direction::Past)
                         .eventually(Kernels(log, Direction::Future).eventually(anchors));
    if (checked.group == nullptr)
        return care;
    const EventCopies& copies = EventCopies::inGroupsOf(*checked.group, log);
    const BitVector asked = copies.firstsOf(anchors);
    groups_ = groupsOf(copies.firstsOf(BitVector(log.eventCount(), true)), checked.group, {}, log,
                       threads, job);
    places_.resize(log.eventCount());
    for (std::size_t group = 0; group + 1 < groups_.starts.size(); ++group) {
        bool isWanted = false;
        for (EventIndex place = groups_.starts[group]; place < groups_.starts[group + 1]; ++place) {
            places_[groups_.events[place]] = place;
            isWanted = isWanted || asked[groups_.events[place]];
        }
        for (EventIndex place = groups_.starts[group];
             isWanted && place < groups_.starts[group + 1]; ++place)
            care.set(groups_.events[place]);
    }
    for (EventIndex event = 0; copies.any() && event < log.eventCount(); ++event)
        places_[event] = places_[copies.firstOf(event)];
    return care;
}

std::vector<EventIndex> ClaimProbe::placesOf(const BitVector& events) const {
    std::vector<EventIndex> places;
    if (checked.group == nullptr)
        events.forEachSet(0, events.size(), [&](std::size_t event) {
            places.push_back(static_cast<EventIndex>(event));
        });
    for (EventIndex place = 0; place < groups_.events.size(); ++place)
        if (events[groups_.events[place]])
            places.push_back(place);
    return places;
}

EventRange ClaimProbe::placesAround(EventIndex event) const {
    if (checked.group == nullptr)
        return log.eventsOf(log.traceOf(event));
    if (checked.group->keyAt(event) == noCell)
        return {};
    const auto end = std::ranges::upper_bound(groups_.starts, places_[event]);
    return {end[-1], end[0]};
}

std::span<const EventIndex> ClaimProbe::within(std::span<const EventIndex> places,
                                               EventRange range) {
    const auto begin = std::ranges::lower_bound(places, range.begin);
    const auto last = begin + std::min<std::ptrdiff_t>(places.end() - begin, range.size());
    return {begin, std::lower_bound(begin, last, range.end)};
}

std::uint64_t ClaimProbe::hashAt(EventIndex event) const {
    std::uint64_t hash = 0;
    for (const Column* column : same_)
        hash = (std::rotl(hash, 29) ^ column->keyAt(event)) * 0x9E3779B97F4A7C15;
    return hash;
}

std::span<const EventIndex> ClaimProbe::alike(EventIndex anchor, EventRange range) const {
    if (hashes_.empty())
        return named(range);
    const auto same = std::ranges::equal_range(hashes_, hashAt(anchor));
    return within(std::span(byHash_).subspan(same.begin() - hashes_.begin(), same.size()), range);
}

Value ClaimProbe::totalAt(const ShownValue& total, EventIndex event, Context& context) const {
    context.bindings[total.variable - 'a'] = event;
    return evaluateAt({}, *calls_.at(&total), context);
}

} // namespace dltl::core
