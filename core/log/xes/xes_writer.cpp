// Writes XES. What was read from XES goes back with its types, its nested attributes and the log's
// own header.
#include "base/diagnostic.h"
#include "base/number_text.h"
#include "base/qt_text.h"
#include "base/text.h"
#include "log/export/writers.h"
#include "log/xes/xes_cell.h"
#include "table/dates/dates.h"

#include <QBuffer>
#include <QXmlStreamWriter>

#include <cmath>

namespace dltl::core {
namespace {

using Kind = Value::Kind;

/// As XML Schema spells it.
std::string doubleText(double number) {
    return std::isnan(number)   ? "NaN"
           : std::isinf(number) ? (number > 0 ? "INF" : "-INF")
                                : formatFloat(number);
}

XesHeader standardHeader() {
    XesHeader header;
    for (const auto& [name, prefix] : {std::pair("Concept", "concept"),
                                       {"Time", "time"},
                                       {"Organizational", "org"},
                                       {"Lifecycle", "lifecycle"}})
        header.elements.push_back(
            {"extension",
             {{"name", name},
              {"prefix", prefix},
              {"uri", concat("http://www.xes-standard.org/", prefix, ".xesext")}},
             header.attributes});
    return header;
}

class XesWriter {
public:
    explicit XesWriter(const Export& selection)
        : selection_(selection), log_(selection.log), xml_(&buffer_) {
        buffer_.open(QIODevice::WriteOnly);
        xml_.setAutoFormatting(true);
        xml_.setAutoFormattingIndent(-1);
        const bool isFromXes = log_.origin().format == LogFormat::Xes;
        if (isFromXes && log_.origin().roles.at(Role::Activity) != standardNameOf(Role::Activity))
            selection.note("events keep their own attributes, so give the same ",
                           optionFlag("classifier"), " when you open the file");
        for (ExportedColumn& exported :
             exportedColumns(selection, [&](Role) { return !isFromXes; })) {
            if (exported.name == standardNameOf(Role::Case))
                idColumn_ = exported.column;
            else if (!exported.column->isDerived)
                (isOfTraces(exported) ? traceColumns_ : eventColumns_)
                    .push_back(std::move(exported));
        }
    }

    void write() {
        xml_.writeStartDocument();
        start("log");
        property("xes.version", "1849-2016");
        property("xes.features", "nested-attributes");
        property("xmlns", "http://www.xes-standard.org/");
        writeHeader(log_.origin().xesHeader ? *log_.origin().xesHeader : standardHeader());
        for (const std::uint32_t trace : selection_.traces) {
            writeTrace(trace);
            selection_.finishTrace(takeText());
        }
        xml_.writeEndDocument();
        selection_.files.write(takeText());
    }

private:
    /// Whether the column is named as a trace attribute, and has one value in each trace.
    bool isOfTraces(const ExportedColumn& exported) const {
        const Column* column = exported.column;
        if (!exported.name.starts_with(casePrefix) || column->isOfEvents)
            return false;
        for (EventIndex event = 1; event < log_.eventCount(); ++event) {
            const bool isSame =
                column->isCoded()
                    ? column->codes[event] == column->codes[event - 1]
                    : std::bit_cast<std::uint64_t>(column->numbers[event]) ==
                              std::bit_cast<std::uint64_t>(column->numbers[event - 1]) &&
                          column->offsets[event] == column->offsets[event - 1] &&
                          column->at(event).kind() == column->at(event - 1).kind();
            if (!isSame && !log_.firstEvents()[event])
                return false;
        }
        return true;
    }

    std::string takeText() {
        std::string text(buffer_.data().constData(), buffer_.pos());
        buffer_.seek(0);
        return text;
    }

    void start(std::string_view element) { xml_.writeStartElement(qt(element)); }

    void property(std::string_view name, std::string_view value) {
        xml_.writeAttribute(qt(name), qt(value));
        if (xml_.hasError())
            throw Failure(concat("XML cannot hold the control character in ", cited(value),
                                 "; export as CSV instead"));
    }

    void writeHeader(const XesHeader& header) {
        for (const XesHeader::Element& element : header.elements) {
            start(element.name);
            for (const auto& [name, value] : element.properties)
                property(name, value);
            writeChildren(parseXesCell(element.cell));
            xml_.writeEndElement();
        }
        writeChildren(parseXesCell(header.attributes));
    }

    void writeTrace(std::size_t trace) {
        const EventRange events = log_.eventsOf(trace);
        start("trace");
        if (idColumn_ != nullptr && idColumn_ == log_.column(Role::Case))
            writeCell(standardNameOf(Role::Activity), *idColumn_, events.begin);
        else
            writeValue(standardNameOf(Role::Activity), Value::ofStr(log_.traceId(trace)));
        for (const auto& [name, column] : traceColumns_)
            writeCell(std::string_view(name).substr(casePrefix.size()), *column, events.begin);
        for (EventIndex event = events.begin; event < events.end; ++event) {
            start("event");
            for (const auto& [name, column] : eventColumns_)
                writeCell(name, *column, event);
            xml_.writeEndElement();
        }
        xml_.writeEndElement();
    }

    void writeCell(std::string_view key, const Column& column, EventIndex event) {
        const Value value = column.at(event);
        const std::optional<Moment> moment = column.momentAt(event);
        const std::optional<std::string> date = moment ? formatDate(*moment) : std::nullopt;
        if (column.type == ColumnType::Mixed && column.codes[event] != 0) {
            XesAttribute attribute = parseXesCell(column.xesCells[column.codes[event]]);
            attribute.key = key;
            if (date && column.zone)
                attribute.value = *date;
            writeAttribute(attribute);
        } else if (date) {
            writeAttribute({key, XesType::Date, *date});
        } else {
            writeValue(key, value);
        }
    }

    void writeValue(std::string_view key, Value value) {
        if (value.is(Kind::Str))
            writeAttribute({key, XesType::String, value.text()});
        else if (value.is(Kind::Bool))
            writeAttribute({key, XesType::Boolean, value.isTruthy() ? "true" : "false"});
        else if (value.isNumber())
            writeAttribute(value.is(Kind::Int)
                               ? XesAttribute{key, XesType::Int, repr(value)}
                               : XesAttribute{key, XesType::Float, doubleText(value.real())});
        else if (value.hasItems())
            writeCollection(key, value);
    }

    void writeCollection(std::string_view key, Value collection) {
        const bool isDict = collection.is(Kind::Dict);
        start(elementOf(isDict ? XesType::Container : XesType::List));
        property("key", key);
        if (!isDict)
            start(elementOf(XesType::Values));
        for (std::size_t i = isDict ? 1 : 0; i < collection.items().size(); i += isDict ? 2 : 1)
            writeValue(isDict ? collection.items()[i - 1].text() : key, collection.items()[i]);
        if (!isDict)
            xml_.writeEndElement();
        xml_.writeEndElement();
    }

    void writeAttribute(const XesAttribute& attribute) {
        start(elementOf(attribute.type));
        if (attribute.type != XesType::Values)
            property("key", attribute.key);
        if (hasValue(attribute.type) || !attribute.value.empty())
            property("value", attribute.value);
        writeChildren(attribute);
        xml_.writeEndElement();
    }

    void writeChildren(const XesAttribute& parent) {
        for (const XesAttribute& child : parent.children)
            writeAttribute(child);
    }

    const Export& selection_;
    const EventLog& log_;
    QBuffer buffer_;
    QXmlStreamWriter xml_;
    const Column* idColumn_ = nullptr;
    std::vector<ExportedColumn> traceColumns_;
    std::vector<ExportedColumn> eventColumns_;
};

} // namespace

void writeXes(const Export& selection) {
    XesWriter(selection).write();
}

} // namespace dltl::core
