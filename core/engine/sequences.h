// The traces that the fast engine runs along: the cases of the log or, under `PER`, groups of its
// events. Its bit vectors have a bit for each *place*, which among cases is the event itself.
#pragma once

#include "log/groups.h"

namespace dltl::core {

class Sequences {
public:
    /// The cases.
    explicit Sequences(const EventLog& log)
        : log_(log), firsts_(&log.firstEvents()), lasts_(&log.lastEvents()) {}
    Sequences(const EventLog& log, Groups groups);
    Sequences(const Sequences&) = delete;
    Sequences& operator=(const Sequences&) = delete;

    bool areCases() const { return groups_.starts.empty(); }
    std::size_t size() const { return firsts_->size(); }
    std::size_t count() const { return areCases() ? log_.traceCount() : groups_.starts.size() - 1; }
    /// Whether each event has a time, and none is earlier than one before it.
    bool areInTimeOrder() const;

    EventIndex eventAt(EventIndex place) const {
        return areCases() ? place : groups_.events[place];
    }
    std::size_t numberAt(EventIndex place) const {
        return areCases() ? log_.traceOf(place)
                          : earlierStarts_[place / BitVector::wordBits] +
                                bitCount(ownFirsts_.words()[place / BitVector::wordBits]
                                         << (~place % BitVector::wordBits)) -
                                1;
    }
    EventRange placesOf(std::size_t number) const {
        return areCases() ? log_.eventsOf(number)
                          : EventRange{groups_.starts[number], groups_.starts[number + 1]};
    }
    const BitVector& firsts() const { return *firsts_; }
    const BitVector& lasts() const { return *lasts_; }

    // For groups.
    BitVector atPlaces(const BitVector& events) const;
    BitVector atEvents(const BitVector& places) const;

private:
    const EventLog& log_;
    Groups groups_;
    BitVector ownFirsts_;
    BitVector ownLasts_;
    /// For each word of `ownFirsts_`, how many bits are set in the words before it.
    std::vector<EventIndex> earlierStarts_;
    const BitVector* firsts_;
    const BitVector* lasts_;
};

} // namespace dltl::core
