#include "support/log_dump.h"

#include "base/text.h"
#include "table/dates/dates.h"

#include <map>

namespace dltl::test {

using namespace core;

namespace {

std::string shown(const Column& column, EventIndex event) {
    const Value value = column.at(event);
    return column.holdsDates() && value.isNumber() ? formatDate(value.real()).value_or("?")
                                                   : repr(value);
}

} // namespace

LogDump dumpFile(const std::string& path, const LoadOptions& options,
                 const std::vector<std::string>& attributes) {
    LogDump dump;
    try {
        Job job;
        const LoadedLog loaded = loadLog(path, options, job);
        dump.log = loaded.log;
        for (const ImportReport::Finding& finding : loaded.report.findings)
            dump.report += finding.message.render() + '\n';
    } catch (const Failure& failure) {
        dump.error = concat("line ", failure.diagnostic().place.line, ": ", failure.what());
        return dump;
    }

    const EventLog& log = *dump.log;
    std::map<std::string, const Column*> byName;
    for (const Column* column : log.attributes())
        byName[column->name] = column;
    Arena arena;
    for (EventIndex event = 0; event < log.eventCount(); ++event) {
        dump.events += concat(log.traceId(log.traceOf(event)), ' ',
                              repr(log.tupleItem(event, EventLog::atomsIndex, arena)));
        for (const std::string& name : attributes)
            dump.events +=
                ' ' + (log.attributeNamed(name) != nullptr ? shown(*log.attributeNamed(name), event)
                                                           : "(no column)");
        for (const auto& [name, column] : byName)
            if (attributes.empty() && !column->at(event).is(Value::Kind::None))
                dump.events += concat(' ', name, '=', shown(*column, event));
        dump.events += '\n';
    }
    return dump;
}

LogDump dumpText(std::string_view name, std::string_view content, const ImportOptions& options,
                 const std::vector<std::string>& attributes) {
    const Folder folder;
    const std::string path = folder.write(name, content);
    LogDump dump = dumpFile(path, {.threads = 1, .import = options}, attributes);
    for (const std::size_t blockBytes : {std::size_t{7}, std::size_t{300}}) {
        const LogDump other =
            dumpFile(path, {3, blockBytes + content.size() / 2'000, options}, attributes);
        QTest::qCompare(QString::fromStdString(other.events + other.report + other.error),
                        QString::fromStdString(dump.events + dump.report + dump.error),
                        "in small blocks", "whole", __FILE__, __LINE__);
    }
    return dump;
}

} // namespace dltl::test
