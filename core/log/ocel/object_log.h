// An object-centric log (OCEL) as its file has it, before any type of object is taken for the case.
#pragma once

#include "base/string_pool.h"
#include "calendar/moment.h"

namespace dltl::core {

/// Things are known by their codes in the pools. Each method throws a Failure for what OCEL
/// forbids.
struct ObjectLog {
    using Code = StringPool::Code;
    static constexpr Code undeclared = ~Code{0};

    struct Attribute {
        Code name = 0;
        Code value = 0;
        std::optional<Moment> since; ///< Of an object's; nothing if it has always been so.
    };
    struct Event {
        Code activity = 0;
        Code time = 0;
        Moment moment;
        std::vector<Attribute> attributes;
        std::vector<Code> objects;
    };
    struct Object {
        Code type = undeclared; ///< It stays so if the object is only referred to.
        std::vector<Attribute> attributes;
        std::vector<Code> related;
    };

    ObjectLog() { texts.intern({}); }

    Code addEvent(std::string_view id, std::string_view activity, std::string_view time);
    void setAttribute(Code event, std::string_view name, std::string_view value);
    void addToEvent(Code event, std::string_view objectId);

    Code addObject(std::string_view id, std::string_view type);
    /// It need not have been added yet.
    Code objectCalled(std::string_view id);
    /// An empty time is the beginning, and an empty value is a missing one.
    void changeAttribute(Code object, std::string_view name, std::string_view value,
                         std::string_view time);
    void relate(Code object, std::string_view otherId);

    StringPool texts; ///< Activities, times and values.
    StringPool names; ///< Of attributes.
    StringPool types;
    StringPool eventIds;
    StringPool objectIds;
    std::vector<Event> events;
    std::vector<Object> objects;
};

} // namespace dltl::core
