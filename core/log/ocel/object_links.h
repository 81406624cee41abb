// Which objects go with an event or a case, once a type of object is taken for the case.
#pragma once

#include "log/ocel/object_log.h"

#include <set>
#include <span>

namespace dltl::core {

class ObjectLinks {
public:
    using Code = ObjectLog::Code;

    /// It sorts the log's lists by type, and drops what is repeated or undeclared in them.
    ObjectLinks(ObjectLog& log, Code caseType);

    std::size_t undeclaredCount() const { return undeclaredCount_; }

    std::span<const Code> ofEvent(Code event, Code type) const {
        return among(log_.events[event].objects, type);
    }
    /// Those that the log relates with the case's object. Where it relates no objects of the two
    /// types, those that are alone of their type at one of its events.
    std::span<const Code> ofCase(Code object, Code type) const {
        return among(log_.objects[object].related, type);
    }
    /// The event's. Of several, just the case's own, if each of them is the only one of some case
    /// there: as when a package holds the items of two orders.
    std::span<const Code> ofEventInCase(Code event, Code object, Code type) const;

private:
    std::span<const Code> among(const std::vector<Code>& objects, Code type) const;
    /// Adds to the log the relations that `ofCase` infers.
    void relateBySharing(const ObjectLog::Event& event, Code caseType,
                         const std::vector<bool>& isRelatedAlready);
    bool areAllOfItsCases(std::span<const Code> objects, std::span<const Code> cases) const;
    void sortByType(std::vector<Code>& objects) const;

    ObjectLog& log_;
    std::vector<bool> isOnePerCase_;            ///< For each type.
    std::set<std::pair<Code, Code>> sharedOut_; ///< Events and types with `areAllOfItsCases`.
    std::size_t undeclaredCount_ = 0;
};

} // namespace dltl::core
