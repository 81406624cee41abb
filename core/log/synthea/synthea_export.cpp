#include "log/synthea/synthea_export.h"

#include "base/qt_text.h"
#include "base/ranges.h"
#include "log/synthea/synthea_readers.h"

#include <QDir>

namespace dltl::core {

std::vector<std::string> syntheaTablesAmong(const std::vector<std::string>& paths) {
    std::vector<std::string> tables;
    std::ranges::copy_if(paths, std::back_inserter(tables),
                         [](const std::string& path) { return !syntheaTableOf(path).empty(); });
    const auto has = [&](std::string_view table) {
        return std::ranges::count(tables, table, syntheaTableOf) > 0;
    };
    return has("patients") && has("encounters") ? tables : std::vector<std::string>();
}

std::vector<std::string> syntheaFilesIn(const std::string& folder) {
    for (const bool isCsv : {true, false}) {
        const QString own = isCsv ? "/csv" : "/fhir";
        for (const QString& inner : {QString(), own, "/output" + own}) {
            const QDir place(qt(folder) + inner);
            const QStringList patterns =
                isCsv ? QStringList{"*.csv", "*.csv.gz"} : QStringList{"*.json", "*.json.gz"};
            const std::vector<std::string> paths = transformed(
                place.entryList(patterns, QDir::Files, QDir::Name),
                [&](const QString& name) { return place.filePath(name).toStdString(); });
            if (std::vector<std::string> found = isCsv ? syntheaTablesAmong(paths) : paths;
                !found.empty())
                return found;
        }
    }
    throw Failure("this is a folder, and holds neither Synthea's patients.csv and encounters.csv "
                  "nor its FHIR bundles; choose a file in it",
                  Place{folder});
}

bool isSyntheaExport(const std::vector<Source>& sources) {
    return std::ranges::count(sources, unsigned{SyntheaLogs}, &Source::kind) ==
               std::ssize(sources) ||
           syntheaTablesAmong(transformed(sources, &Source::fileName)).size() == sources.size();
}

LoadedLog readSynthea(const std::string& path, const std::vector<Source>& sources,
                      const LoadOptions& options, Job& job, ImportReport report) {
    PatientRecords records;
    if (sources.front().kind() == SyntheaLogs)
        readFhirBundles(sources, records, job, report);
    else
        readSyntheaTables(sources, options, records, job, report);
    Origin origin{path, LogFormat::Synthea};
    for (const Source& source : sources)
        if (source.path() != path &&
            (origin.otherFiles.empty() || origin.otherFiles.back() != source.path()))
            origin.otherFiles.push_back(source.path());
    return records.finish(std::move(origin), options, job, std::move(report));
}

} // namespace dltl::core
