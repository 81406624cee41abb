// In an object-centric log, several cases may each have a copy of one event. Across cases, the
// copies count as one.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

/// The copies of an event have its id here. PM4Py keeps that name when it flattens a log.
inline constexpr std::string_view eventIdColumn = "ocel:eid";

class EventCopies;

/// What the events of a total stand for, where two of them may stand for the same thing.
class Owners {
public:
    /// The values of `attribute` are those of cases, objects or events. Null is for a count of
    /// events.
    Owners(const Column* attribute, const EventLog& log);

    bool areEvents() const { return !areCases_ && !areObjects_; }
    /// Then one owner can have several values, in the course of time.
    bool areObjects() const { return areObjects_; }
    /// False if each event is its own.
    bool mayRepeat() const { return areCases_ || ids_ != nullptr || copies_ != nullptr; }
    std::uint64_t of(EventIndex event) const;

private:
    const EventLog& log_;
    bool areCases_;
    bool areObjects_;
    const Column* ids_ = nullptr; ///< Of objects.
    const EventCopies* copies_ = nullptr;
};

/// The copies of events within the groups of an attribute. They have one id and one time, since two
/// exports may use the same ids.
class EventCopies {
public:
    /// It lives as long as the log.
    static const EventCopies& inGroupsOf(const Column& key, const EventLog& log);

    bool any() const { return !firsts_.empty(); }
    /// The copy that stands for all of its group; the event itself if it has no other there.
    EventIndex firstOf(EventIndex event) const { return any() ? firsts_[event] : event; }
    /// With the first copy in place of each.
    BitVector firstsOf(const BitVector& events) const;
    /// Those of `among` whose first copy is one of these.
    BitVector spread(const BitVector& firsts, const BitVector& among) const;
    bool differIn(const Column& column) const;

private:
    std::vector<EventIndex> firsts_;
};

/// Of the event that a copy picked at random stands for, on average. Evidence that counts copies as
/// independent is too strong by about this factor.
double copiesPerEvent(const EventLog& log);

} // namespace dltl::core
