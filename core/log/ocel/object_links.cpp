#include "log/ocel/object_links.h"

#include <algorithm>

namespace dltl::core {

ObjectLinks::ObjectLinks(ObjectLog& log, Code caseType)
    : log_(log), isOnePerCase_(log.types.size(), true),
      undeclaredCount_(
          std::ranges::count(log.objects, ObjectLog::undeclared, &ObjectLog::Object::type)) {
    std::vector<bool> isRelated(log.types.size());
    for (ObjectLog::Object& object : log.objects) {
        sortByType(object.related);
        for (const Code other : object.related)
            if (object.type == caseType)
                isRelated[log.objects[other].type] = true;
    }
    for (ObjectLog::Event& event : log.events) {
        sortByType(event.objects);
        relateBySharing(event, caseType, isRelated);
    }
    for (ObjectLog::Object& object : log.objects)
        sortByType(object.related);
    // An inferred relation is incomplete where it leaves some object of an event with no case.
    std::vector<std::vector<Code>> further(log.objects.size());
    for (Code event = 0; event < log.events.size(); ++event) {
        for (Code type = 0; type < log.types.size(); ++type) {
            const std::span<const Code> several = ofEvent(event, type);
            if (several.size() < 2 || type == caseType)
                continue;
            if (areAllOfItsCases(several, ofEvent(event, caseType)))
                sharedOut_.emplace(event, type);
            else if (!isRelated[type])
                for (const Code own : ofEvent(event, caseType))
                    further[own].insert(further[own].end(), several.begin(), several.begin() + 2);
        }
    }
    for (Code object = 0; object < further.size(); ++object)
        std::ranges::copy(further[object], std::back_inserter(log.objects[object].related));
    for (ObjectLog::Object& object : log.objects) {
        if (object.type != caseType)
            continue;
        sortByType(object.related);
        for (std::size_t i = 1; i < object.related.size(); ++i)
            if (const Code type = log.objects[object.related[i]].type;
                type == log.objects[object.related[i - 1]].type)
                isOnePerCase_[type] = false;
    }
}

void ObjectLinks::relateBySharing(const ObjectLog::Event& event, Code caseType,
                                  const std::vector<bool>& isRelatedAlready) {
    for (const Code other : event.objects)
        if (const Code type = log_.objects[other].type;
            !isRelatedAlready[type] && among(event.objects, type).size() == 1)
            for (const Code own : among(event.objects, caseType))
                log_.objects[own].related.push_back(other);
}

bool ObjectLinks::areAllOfItsCases(std::span<const Code> objects,
                                   std::span<const Code> cases) const {
    std::set<Code> owned;
    for (const Code own : cases)
        if (const std::span<const Code> related = ofCase(own, log_.objects[objects[0]].type);
            related.size() == 1)
            owned.insert(related[0]);
    return std::ranges::includes(owned, objects);
}

void ObjectLinks::sortByType(std::vector<Code>& objects) const {
    std::erase_if(objects, [&](Code it) { return log_.objects[it].type == ObjectLog::undeclared; });
    std::ranges::sort(objects, {}, [&](Code it) { return std::pair(log_.objects[it].type, it); });
    objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
}

std::span<const ObjectLinks::Code> ObjectLinks::among(const std::vector<Code>& objects,
                                                      Code type) const {
    return std::ranges::equal_range(objects, type, {},
                                    [&](Code it) { return log_.objects[it].type; });
}

std::span<const ObjectLinks::Code> ObjectLinks::ofEventInCase(Code event, Code object,
                                                              Code type) const {
    const std::span<const Code> all = ofEvent(event, type);
    const std::span<const Code> own = ofCase(object, type);
    return isOnePerCase_[type] && sharedOut_.contains({event, type}) && own.size() == 1 &&
                   std::ranges::binary_search(all, own[0])
               ? own
               : all;
}

} // namespace dltl::core
