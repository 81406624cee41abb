#include "log/shared_events.h"

#include "log/groups.h"

#include <numeric>

namespace dltl::core {

Owners::Owners(const Column* attribute, const EventLog& log)
    : log_(log), areCases_(attribute != nullptr && isOfCase(*attribute)),
      areObjects_(attribute != nullptr && log.origin().objects.objectOf.contains(attribute->name)),
      ids_(areObjects_ ? log.attributeNamed(log.origin().objects.idsOf(attribute->name))
                       : nullptr) {
    if (const Column* ids = log.attributeNamed(eventIdColumn); ids != nullptr && areEvents())
        copies_ = &EventCopies::inGroupsOf(*ids, log);
}

std::uint64_t Owners::of(EventIndex event) const {
    if (areCases_)
        return log_.traceOf(event);
    if (copies_ != nullptr)
        return copies_->firstOf(event);
    const std::uint64_t id = ids_ != nullptr ? ids_->keyAt(event) : noCell;
    return id != noCell ? id : noCell - 1 - event;
}

const EventCopies& EventCopies::inGroupsOf(const Column& key, const EventLog& log) {
    return log.remembered(&key, [&] {
        EventCopies copies;
        const Column* ids = log.attributeNamed(eventIdColumn);
        if (ids == nullptr)
            return copies;
        std::vector<const Column*> identity = {ids};
        if (const Column* time = log.column(Role::Time))
            identity.push_back(time);
        const Groups same =
            groupsOf(BitVector(log.eventCount(), true), &key, identity, log, 1, Job());
        if (same.starts.size() == same.events.size() + 1)
            return copies;
        copies.firsts_.resize(log.eventCount());
        std::iota(copies.firsts_.begin(), copies.firsts_.end(), 0);
        for (std::size_t group = 0; group + 1 < same.starts.size(); ++group)
            for (EventIndex place = same.starts[group]; place < same.starts[group + 1]; ++place)
                copies.firsts_[same.events[place]] = same.events[same.starts[group]];
        return copies;
    });
}

BitVector EventCopies::firstsOf(const BitVector& events) const {
    if (!any())
        return events;
    BitVector firsts(events.size());
    events.forEachSet(0, events.size(), [&](std::size_t event) { firsts.set(firsts_[event]); });
    return firsts;
}

BitVector EventCopies::spread(const BitVector& firsts, const BitVector& among) const {
    if (!any())
        return firsts & among;
    BitVector events(among.size());
    among.forEachSet(0, among.size(), [&](std::size_t event) {
        if (firsts[firsts_[event]])
            events.set(event);
    });
    return events;
}

bool EventCopies::differIn(const Column& column) const {
    for (std::size_t event = 0; event < firsts_.size(); ++event)
        if (column.keyAt(event) != column.keyAt(firsts_[event]))
            return true;
    return false;
}

double copiesPerEvent(const EventLog& log) {
    const Column* ids = log.attributeNamed(eventIdColumn);
    if (ids == nullptr)
        return 1;
    const EventCopies& copies = EventCopies::inGroupsOf(*ids, log);
    std::vector<double> counts(log.eventCount());
    for (EventIndex event = 0; event < counts.size(); ++event)
        ++counts[copies.firstOf(event)];
    return std::inner_product(counts.begin(), counts.end(), counts.begin(), 0.0) /
           static_cast<double>(counts.size());
}

} // namespace dltl::core
