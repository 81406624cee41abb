// The flags that say how a log is read, for each program that takes one.
#pragma once

#include "base/qt_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "graph/files.h"
#include "log/import/import.h"

#include <QCommandLineParser>

namespace dltl {

/// The value of a flag that may be given once; empty if it is not. Throws a Failure otherwise.
inline std::string onlyValueOf(const QCommandLineParser& parser, const QString& option) {
    if (parser.values(option).size() > 1)
        throw core::Failure(core::concat("--", option.toStdString(), " may be given only once"));
    if (parser.isSet(option) && parser.value(option).isEmpty())
        throw core::Failure(
            core::concat("--", option.toStdString(), " needs a value, but it is empty"));
    return parser.value(option).toStdString();
}

inline std::vector<std::string> valuesOf(const QCommandLineParser& parser, const QString& option) {
    return core::transformed(parser.values(option), &QString::toStdString);
}

inline QList<QCommandLineOption> propositionFlags() {
    return {{"propositions", "A file of Python (.py) or SPARQL (.rq) that replaces PROP.", "FILE"},
            {"graph", "RDF with the events' graphs, instead of LOG.nq; may be repeated.", "FILE"},
            {"ontology", "RDF that every event's graph sees; may be repeated.", "FILE"}};
}

inline core::GraphFiles graphFilesOf(const QCommandLineParser& parser) {
    return {valuesOf(parser, "graph"), valuesOf(parser, "ontology")};
}

inline QList<QCommandLineOption> importFlags() {
    return {
        {"case", "CSV: the column of case ids.", "COLUMN"},
        {"activity", "CSV: the column of activities.", "COLUMN"},
        {"timestamp", "CSV: the column of times, or none.", "COLUMN"},
        {"date-format",
         "CSV: dmy, mdy, unix, unix-ms, excel, or a pattern such as '%d/%m/%Y %H:%M'.", "FORMAT"},
        {"decimal", "CSV: the decimal mark, point or comma.", "MARK"},
        {"separator", "CSV: comma, semicolon, tab, or one character.", "SEP"},
        {"encoding", "The log's encoding, such as windows-1252, if it is not UTF-8.", "NAME"},
        {"classifier", "XES: one of the log's classifiers, or keys, as the activity.", "NAME"},
        {"lifecycle", "Keep only events with this transition, such as complete.", "VALUE"},
        {"time-zone", "Convert times to this zone, such as Europe/Rome; read plain ones in it.",
         "NAME"},
        {"as-of", "Check as of this time, or the end of this day; leave out later events.", "TIME"},
        {"atom", "Make this column's values atoms too; may be repeated.", "COLUMN"},
    };
}

inline core::ImportOptions importOptionsOf(const QCommandLineParser& parser) {
    core::ImportOptions options{.atomColumns = valuesOf(parser, "atom")};
    for (const auto& [name, field] : core::importOptionFields)
        options.*field = onlyValueOf(parser, core::qt(name));
    return options;
}

} // namespace dltl
