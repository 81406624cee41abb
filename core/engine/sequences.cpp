#include "engine/sequences.h"

#include <algorithm>

namespace dltl::core {

Sequences::Sequences(const EventLog& log, Groups groups)
    : log_(log), groups_(std::move(groups)), ownFirsts_(groups_.events.size()),
      ownLasts_(groups_.events.size()), firsts_(&ownFirsts_), lasts_(&ownLasts_) {
    for (std::size_t number = 0; number < count(); ++number) {
        ownFirsts_.set(groups_.starts[number]);
        ownLasts_.set(groups_.starts[number + 1] - 1);
    }
    std::size_t starts = 0;
    for (const BitVector::Word word : ownFirsts_.words())
        earlierStarts_.push_back(
            static_cast<EventIndex>(std::exchange(starts, starts + bitCount(word))));
}

bool Sequences::areInTimeOrder() const {
    const Column* time = log_.column(Role::Time);
    return time != nullptr && time->type == ColumnType::Date && !time->hasMissing() &&
           (!areCases() || (log_.origin().ordering.isByTime && !time->mixesDaysAndTimes()));
}

BitVector Sequences::atPlaces(const BitVector& events) const {
    BitVector places(size());
    for (std::size_t begin = 0; begin < size(); begin += BitVector::wordBits) {
        BitVector::Word word = 0;
        for (std::size_t i = 0; i < std::min(BitVector::wordBits, size() - begin); ++i)
            word |= BitVector::Word{events[groups_.events[begin + i]]} << i;
        places.words()[begin / BitVector::wordBits] = word;
    }
    return places;
}

BitVector Sequences::atEvents(const BitVector& places) const {
    BitVector events(log_.eventCount());
    places.forEachSet(0, size(), [&](std::size_t place) { events.set(groups_.events[place]); });
    return events;
}

} // namespace dltl::core
