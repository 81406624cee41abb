#include "log/shared_events.h"

#include "log/groups.h"

#include <numeric>

namespace dltl::core {

Owners::Owners(const Column* attribute, const EventLog& log)
    : log_(log), areCases_(attribute != nullptr && isOfCase(*attribute)),
      areObjects_(attribute != nullptr && log.origin().objects.objectOf.contains(attribute->name)),
      ids_(log.attributeNamed(areObjects_ ? log.origin().objects.objectOf.at(attribute->name)
                                          : eventIdColumn)) {}

std::uint64_t Owners::of(EventIndex event) const {
    if (areCases_)
        return log_.traceOf(event);
    const std::uint64_t id = ids_ != nullptr ? ids_->keyAt(event) : noCell;
    return id != noCell ? id : noCell - 1 - event;
}

const EventCopies& EventCopies::inGroupsOf(const Column& key, const EventLog& log) {
    return log.remembered(&key, [&] {
        EventCopies copies;
        const Column* ids = log.attributeNamed(eventIdColumn);
        if (ids == nullptr)
            return copies;
        const Groups same =
            groupsOf(BitVector(log.eventCount(), true), &key, {&ids, 1}, log, 1, Job());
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

} // namespace dltl::core
