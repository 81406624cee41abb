#include "log/ocel/object_log.h"

#include "base/diagnostic.h"
#include "table/dates/dates.h"

#include <utility>

namespace dltl::core {
namespace {

Moment momentInOcel(std::string_view time, std::string_view owner, std::string_view id) {
    const DateReadings date = readDate(trimmed(time));
    if (!date.certain)
        throw Failure(concat(
            "the ", owner, ' ', cited(id),
            time.empty() ? " has no time"
                         : concat(" has the time ", cited(time), ", which is not in ISO 8601")));
    return {*date.certain, date.offset};
}

} // namespace

ObjectLog::Code ObjectLog::addEvent(std::string_view id, std::string_view activity,
                                    std::string_view time) {
    if (id.empty() || activity.empty())
        throw Failure(
            concat("event number ", events.size() + 1, " has no ", id.empty() ? "id" : "type"));
    const Code event = eventIds.intern(id);
    if (event < events.size())
        throw Failure(concat("two events have the id ", cited(id)));
    events.push_back({texts.intern(activity), texts.intern(time), momentInOcel(time, "event", id)});
    return event;
}

void ObjectLog::setAttribute(Code event, std::string_view name, std::string_view value) {
    if (!name.empty() && !value.empty())
        events[event].attributes.push_back({names.intern(name), texts.intern(value)});
}

void ObjectLog::addToEvent(Code event, std::string_view objectId) {
    events[event].objects.push_back(objectCalled(objectId));
}

ObjectLog::Code ObjectLog::objectCalled(std::string_view id) {
    if (id.empty())
        throw Failure("an object, or a relation to one, has no id");
    const Code object = objectIds.intern(id);
    objects.resize(objectIds.size());
    return object;
}

ObjectLog::Code ObjectLog::addObject(std::string_view id, std::string_view type) {
    const Code object = objectCalled(id);
    if (type.empty())
        throw Failure(concat("the object ", cited(id), " has no type"));
    const Code code = types.intern(type);
    if (const Code earlier = std::exchange(objects[object].type, code);
        earlier != undeclared && earlier != code)
        throw Failure(concat("the id ", cited(id), " is that of objects of two types, ",
                             cited(types[earlier]), " and ", cited(type)));
    return object;
}

void ObjectLog::changeAttribute(Code object, std::string_view name, std::string_view value,
                                std::string_view time) {
    if (!name.empty())
        objects[object].attributes.push_back(
            {names.intern(name), texts.intern(value),
             time.empty() ? std::nullopt
                          : std::optional(momentInOcel(time, "object", objectIds[object]))});
}

void ObjectLog::relate(Code object, std::string_view otherId) {
    const Code other = objectCalled(otherId);
    objects[object].related.push_back(other);
    objects[other].related.push_back(object);
}

} // namespace dltl::core
