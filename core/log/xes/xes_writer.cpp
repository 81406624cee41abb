// Writes XES. What was read from XES goes back with its types, its nested attributes and the log's
// own header.
#include "base/diagnostic.h"
#include "base/number_text.h"
#include "base/pipeline.h"
#include "base/text.h"
#include "log/export/writers.h"
#include "log/xes/xes_cell.h"
#include "log/xes/xml_text.h"

#include <cmath>

namespace dltl::core {
namespace {

using Kind = Value::Kind;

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
    explicit XesWriter(const Export& selection) : selection_(selection), log_(selection.log) {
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
        xml_.text() = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
        xml_.start("log");
        xml_.attribute("xes.version", "1849-2016");
        xml_.attribute("xes.features", "nested-attributes");
        xml_.attribute("xmlns", "http://www.xes-standard.org/");
        writeHeader(log_.origin().xesHeader ? *log_.origin().xesHeader : standardHeader());
        selection_.files.write(std::exchange(xml_.text(), {}));
        writeTraces();
        xml_.end();
        selection_.files.write(xml_.text());
    }

private:
    void writeTraces() const {
        constexpr std::size_t eventsAtOnce = 2'048;
        using Some = std::span<const std::uint32_t>;
        Some rest = selection_.traces;
        runOrderedPipeline<Some>(
            0,
            [&](Some& traces) {
                std::size_t count = 0;
                for (std::size_t events = 0; count < rest.size() && events < eventsAtOnce; ++count)
                    events += log_.eventsOf(rest[count]).size();
                traces = rest.first(count);
                rest = rest.subspan(count);
                return count > 0;
            },
            [&](Some traces) {
                XesWriter own = *this;
                own.xml_ = {};
                own.xml_.setDepth(1);
                for (const std::uint32_t trace : traces)
                    own.writeTrace(trace);
                return std::pair(std::move(own.xml_.text()), traces.size());
            },
            [&](const std::pair<std::string, std::size_t>& written) {
                selection_.finishTraces(written.first, written.second);
            });
    }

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

    void writeHeader(const XesHeader& header) {
        for (const XesHeader::Element& element : header.elements) {
            xml_.start(element.name);
            for (const auto& [name, value] : element.properties)
                xml_.attribute(name, value);
            writeChildren(parseXesCell(element.cell));
            xml_.end();
        }
        writeChildren(parseXesCell(header.attributes));
    }

    void writeTrace(std::size_t trace) {
        const EventRange events = log_.eventsOf(trace);
        xml_.start("trace");
        if (idColumn_ != nullptr && idColumn_ == log_.column(Role::Case))
            writeCell(standardNameOf(Role::Activity), *idColumn_, events.begin);
        else
            writeValue(standardNameOf(Role::Activity), Value::ofStr(log_.traceId(trace)));
        for (const auto& [name, column] : traceColumns_)
            writeCell(std::string_view(name).substr(casePrefix.size()), *column, events.begin);
        for (EventIndex event = events.begin; event < events.end; ++event) {
            xml_.start("event");
            for (const auto& [name, column] : eventColumns_)
                writeCell(name, *column, event);
            xml_.end();
        }
        xml_.end();
    }

    void writeCell(std::string_view key, const Column& column, EventIndex event) {
        const Value value = column.at(event);
        const std::optional<Moment> moment = column.momentAt(event);
        const std::optional<std::string> date = moment ? exportedDate(*moment) : std::nullopt;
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
                               : XesAttribute{key, XesType::Float, formatXsdDouble(value.real())});
        else if (value.hasItems())
            writeCollection(key, value);
    }

    void writeCollection(std::string_view key, Value collection) {
        const bool isDict = collection.is(Kind::Dict);
        xml_.start(elementOf(isDict ? XesType::Container : XesType::List));
        xml_.attribute("key", key);
        if (!isDict)
            xml_.start(elementOf(XesType::Values));
        for (std::size_t i = isDict ? 1 : 0; i < collection.items().size(); i += isDict ? 2 : 1)
            writeValue(isDict ? collection.items()[i - 1].text() : key, collection.items()[i]);
        if (!isDict)
            xml_.end();
        xml_.end();
    }

    void writeAttribute(const XesAttribute& attribute) {
        xml_.start(elementOf(attribute.type));
        if (attribute.type != XesType::Values)
            xml_.attribute("key", attribute.key);
        if (hasValue(attribute.type) || !attribute.value.empty())
            xml_.attribute("value", attribute.value);
        writeChildren(attribute);
        xml_.end();
    }

    void writeChildren(const XesAttribute& parent) {
        for (const XesAttribute& child : parent.children)
            writeAttribute(child);
    }

    const Export& selection_;
    const EventLog& log_;
    XmlText xml_;
    const Column* idColumn_ = nullptr;
    std::vector<ExportedColumn> traceColumns_;
    std::vector<ExportedColumn> eventColumns_;
};

} // namespace

void writeXes(const Export& selection) {
    XesWriter(selection).write();
}

} // namespace dltl::core
