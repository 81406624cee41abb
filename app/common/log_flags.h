// The flags that say how a log is read, for each program that takes one.
#pragma once

#include "base/qt_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "graph/files.h"
#include "log/import/import.h"

#include <QCommandLineParser>

namespace dltl {

inline std::vector<std::string> valuesOf(const QCommandLineParser& parser, const QString& option) {
    return core::transformed(parser.values(option), &QString::toStdString);
}

/// Throws a Failure if one of them is empty.
inline std::vector<std::string> filledValuesOf(const QCommandLineParser& parser,
                                               const QString& option) {
    if (parser.values(option).contains(QString()))
        throw core::Failure(
            core::concat("--", option.toStdString(), " needs a value, but it is empty"));
    return valuesOf(parser, option);
}

/// The value of a flag that may be given once; empty if it is not. Throws a Failure otherwise.
inline std::string onlyValueOf(const QCommandLineParser& parser, const QString& option) {
    const std::vector<std::string> values = filledValuesOf(parser, option);
    if (values.size() > 1)
        throw core::Failure(core::concat("--", option.toStdString(), " may be given only once"));
    return values.empty() ? "" : values.front();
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
    QList<QCommandLineOption> flags;
    for (const core::ImportOption& option : core::importOptionTable())
        if (!option.help.empty())
            flags.emplace_back(core::qt(option.name), core::qt(option.help),
                               core::qt(option.valueName));
    return flags;
}

inline core::ImportOptions importOptionsOf(const QCommandLineParser& parser) {
    core::ImportOptions options;
    for (const core::ImportOption& option : core::importOptionTable()) {
        const QString name = core::qt(option.name);
        if (option.help.empty() || !parser.isSet(name))
            continue;
        option.set(options, option.isSwitch() ? std::vector<std::string>{"yes"}
                            : option.isList() ? filledValuesOf(parser, name)
                                              : std::vector{onlyValueOf(parser, name)});
    }
    return options;
}

/// The first --log-file, or nothing. The others go into the options.
inline std::string logFileOf(const QCommandLineParser& parser, core::ImportOptions& options) {
    const std::vector<std::string> paths = filledValuesOf(parser, "log-file");
    if (paths.empty())
        return {};
    options.moreFiles.assign(paths.begin() + 1, paths.end());
    return paths.front();
}

} // namespace dltl
