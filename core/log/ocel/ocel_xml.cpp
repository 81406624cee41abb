// OCEL 2.0 as XML.
#include "log/ocel/ocel_readers.h"
#include "table/xml_reader.h"

#include <utility>

namespace dltl::core {
namespace {

class OcelXmlReader : public XmlReader {
public:
    ObjectLog log;

private:
    void start(std::string_view element, Attributes attributes) override {
        if (element == "global" || element == "string")
            throw Failure(
                "this is OCEL 1.0 in XML, which is not read; save it as JSON or as OCEL 2.0");
        if (element == "event") {
            event_ = log.addEvent(attributes["id"], attributes["type"], attributes["time"]);
        } else if (element == "relationship" || element == "relobj" ||
                   (element == "object" && (event_ || object_))) {
            // Writers differ in what they call a relation.
            event_    ? log.addToEvent(*event_, attributes["object-id"])
            : object_ ? log.relate(*object_, attributes["object-id"])
                      : void();
            isInRelation_ = true;
        } else if (element == "object") {
            object_ = log.addObject(attributes["id"], attributes["type"]);
        } else if (element == "attribute") {
            name_ = attributes["name"];
            time_ = attributes["time"];
            value_.clear();
            collectText(value_);
        }
    }

    void end(std::string_view element) override {
        if (std::exchange(isInRelation_, false))
            return;
        if (element == "attribute" && event_)
            log.setAttribute(*event_, name_, trimmed(value_));
        else if (element == "attribute" && object_)
            log.changeAttribute(*object_, name_, trimmed(value_), time_);
        else if (element == "event" || element == "object")
            event_ = object_ = std::nullopt;
    }

    std::optional<ObjectLog::Code> event_;
    std::optional<ObjectLog::Code> object_;
    bool isInRelation_ = false;
    std::string name_;
    std::string time_;
    std::string value_;
};

} // namespace

ObjectLog readOcelXml(InputFile& file) {
    OcelXmlReader reader;
    reader.read(file);
    return std::move(reader.log);
}

} // namespace dltl::core
