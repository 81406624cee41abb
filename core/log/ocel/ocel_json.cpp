// OCEL 1.0 and 2.0 as JSON.
#include "base/diagnostic.h"
#include "log/import/json_document.h"
#include "log/ocel/ocel_readers.h"

namespace dltl::core {
namespace {

void readVersion1(JsonNode root, ObjectLog& log, const Job& job) {
    for (const auto& [id, given] : membersOfJson(root["ocel:objects"])) {
        const ObjectLog::Code object = log.addObject(id, stringOf(given["ocel:type"]));
        for (const auto& [name, value] : membersOfJson(given["ocel:ovmap"]))
            log.changeAttribute(object, name, cellOfJson(value), {});
        // This and the changes are how PM4Py keeps what version 1.0 has no place for.
        for (const JsonNode& relation : itemsOfJson(given["ocel:o2o"]))
            log.relate(object, cellOfJson(relation["ocel:oid"]));
    }
    for (const JsonNode& change : itemsOfJson(root["ocel:objectChanges"])) {
        const std::string_view name = stringOf(change["ocel:field"]);
        log.changeAttribute(log.objectCalled(cellOfJson(change["ocel:oid"])), name,
                            cellOfJson(change[name]), cellOfJson(change["ocel:timestamp"]));
    }
    for (const auto& [id, given] : membersOfJson(root["ocel:events"])) {
        job.throwIfCancelled();
        const ObjectLog::Code event =
            log.addEvent(id, stringOf(given["ocel:activity"]), cellOfJson(given["ocel:timestamp"]));
        for (const auto& [name, value] : membersOfJson(given["ocel:vmap"]))
            log.setAttribute(event, name, cellOfJson(value));
        for (const JsonNode& object : itemsOfJson(given["ocel:omap"]))
            log.addToEvent(event, cellOfJson(object));
    }
}

void readVersion2(JsonNode root, ObjectLog& log, const Job& job) {
    for (const JsonNode& given : itemsOfJson(root["objects"])) {
        const ObjectLog::Code object =
            log.addObject(cellOfJson(given["id"]), stringOf(given["type"]));
        for (const JsonNode& attribute : itemsOfJson(given["attributes"]))
            log.changeAttribute(object, stringOf(attribute["name"]), cellOfJson(attribute["value"]),
                                cellOfJson(attribute["time"]));
        for (const JsonNode& relation : itemsOfJson(given["relationships"]))
            log.relate(object, cellOfJson(relation["objectId"]));
    }
    for (const JsonNode& given : itemsOfJson(root["events"])) {
        job.throwIfCancelled();
        const ObjectLog::Code event = log.addEvent(cellOfJson(given["id"]), stringOf(given["type"]),
                                                   cellOfJson(given["time"]));
        for (const JsonNode& attribute : itemsOfJson(given["attributes"]))
            log.setAttribute(event, stringOf(attribute["name"]), cellOfJson(attribute["value"]));
        for (const JsonNode& relation : itemsOfJson(given["relationships"]))
            log.addToEvent(event, cellOfJson(relation["objectId"]));
    }
}

} // namespace

ObjectLog readOcelJson(InputFile& file, const Job& job) {
    JsonDocuments documents;
    const JsonNode root = documents.read(file);
    ObjectLog log;
    (root["ocel:events"].is_object() ? readVersion1 : readVersion2)(root, log, job);
    return log;
}

} // namespace dltl::core
