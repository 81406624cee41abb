#include "log/import/load.h"

#include "base/allocator.h"
#include "base/text.h"
#include "log/import/case_table.h"
#include "log/import/several_files.h"
#include "log/import/time_options.h"
#include "log/mapping/roles.h"
#include "log/mapping/table_log.h"
#include "log/mod/mod_reader.h"
#include "log/xes/xes_reader.h"
#include "table/arrow/arrow_reader.h"

#include <QFileInfo>

namespace dltl::core {
namespace {

struct LogSuffix {
    std::string_view suffix;
    LogFormat format;
    bool isWritable = false;
};

constexpr auto suffixes = std::to_array<LogSuffix>({
    {".mod", LogFormat::Mod, true},
    {".xes", LogFormat::Xes, true},
    {".csv", LogFormat::Table, true},
    {".tsv", LogFormat::Table, true},
    {".txt", LogFormat::Table},
    {".xml", LogFormat::Xes},
    {".xlsx", LogFormat::Table},
    {".xlsm", LogFormat::Table},
    {".xls", LogFormat::Table}, // SAP gives this name to text.
    {".parquet", LogFormat::Table},
    {".zip", LogFormat::Table},
});

std::string locate(const std::string& path) {
    const bool isBare = splitLogFileName(path).stem == path;
    const std::vector<std::string> candidates =
        isBare ? std::vector{path + ".mod", path + ".mod.gz", path}
               : std::vector{path, path + ".gz", path + ".mod"};
    for (const std::string& candidate : candidates)
        if (isFile(candidate))
            return candidate;
    if (isBare)
        throw Failure(concat("there is no such log: neither ", candidates[0], " nor ",
                             candidates[1], " exists"));
    return path;
}

LogFormat formatOfSource(const Source& source) {
    return source.isTable()           ? LogFormat::Table
           : source.kind() == XesLogs ? LogFormat::Xes
                                      : LogFormat::Mod;
}

/// Takes out of the options a sheet that has served to choose a file in a zip.
std::vector<Source> sourcesOfLog(const std::vector<std::string>& paths, ImportOptions& options,
                                 Job& job, ImportReport& report) {
    refuseRepeatedFiles(paths);
    std::vector<Source> sources;
    for (const std::string& path : paths)
        std::ranges::move(
            logsIn(Source(path, options.encoding, job), options, guideForLog(options), job, report),
            std::back_inserter(sources));
    for (const Source& source : sources) {
        if (sources.size() > 1 && !source.isTable())
            throw source.placed(Failure("only CSV files and workbooks can be read as one log, and "
                                        "this is neither; export it as CSV"));
        if (source.nameInZip() == options.sheet)
            options.sheet.clear();
    }
    return sources;
}

LoadedLog readLogFiles(const std::string& path, LoadOptions options, Job& job) {
    checkTimeOptions(options.import);
    std::vector<std::string> paths = {path};
    for (std::string& other : options.import.moreFiles)
        paths.push_back(other = locate(other));
    ImportReport report;
    const ReturnLargeBlocks whileLoading;
    const std::vector<Source> sources = sourcesOfLog(paths, options.import, job, report);
    unsigned kinds = options.import.caseTable.empty() ? 0 : unsigned{CaseTables};
    for (const Source& source : sources)
        kinds |= source.kind();
    refuseInapplicableOptions(options.import, kinds);

    const Source& first = sources.front();
    LoadOptions ofEvents = options;
    ofEvents.import = withoutCaseTableTypes(options.import);
    try {
        if (first.isTable()) {
            Table table = readTables(sources, ofEvents, guideForLog(ofEvents.import), job, report);
            return logOfTable(path, std::move(table), options, job, std::move(report));
        }
        if (!ofEvents.import.types.empty())
            throw Failure(
                compose("in an XES log, ", optionFlag("type"),
                        " applies only to the case table's columns, as in case:Region=text"));
        LoadedLog loaded = first.kind() == XesLogs ? readXes(*first.open(job), options, job)
                                                   : readMod(*first.open(job), options);
        std::ranges::move(report.findings, std::back_inserter(loaded.report.findings));
        return loaded;
    } catch (const Failure& failure) {
        const std::string& file = failure.diagnostic().place.file;
        if (sources.size() == 1 && (file.empty() || file == path))
            throw first.placed(failure);
        throw;
    }
}

} // namespace

LogFileName splitLogFileName(std::string_view path) {
    const bool isGzipped = removeSuffix(path, ".gz");
    for (const auto& [suffix, format, isWritable] : suffixes)
        if (removeSuffix(path, suffix))
            return {std::string(path), suffix, format, isGzipped, isWritable};
    return {.stem = std::string(path), .isGzipped = isGzipped};
}

LogOutline outlineOfLog(const std::string& path, const ImportOptions& options, Job& job) {
    LogOutline outline{splitLogFileName(path).format.value_or(LogFormat::Mod)};
    try {
        const std::string found = locate(path);
        if (!QFileInfo(QString::fromStdString(found)).isFile())
            return outline; // A pipe can be read only once.
        const Source file(found, options.encoding, job);
        if (file.isZip())
            outline.sheets = file.namesInZip();
        ImportReport unused;
        const Source first = outline.sheets.size() == 1
                                 ? file.inZip(outline.sheets[0], job)
                                 : logsIn(file, options, guideForLog(options), job, unused).front();
        outline.format = formatOfSource(first);
        if (first.kind() == Workbooks || first.kind() == Frames)
            outline.kind = first.kind();
        if (outline.kind == Workbooks && outline.sheets.size() < 2)
            outline.sheets = first.sheets(job);
    } catch (const Failure&) {
        // Loading says what is wrong, and the sheets found so far may mend it.
    }
    return outline;
}

ProposedMapping proposeMapping(const std::string& path, const ImportOptions& options, Job& job) {
    ImportOptions rest = options;
    ImportReport unused;
    const std::vector<Source> sources = sourcesOfLog({locate(path)}, rest, job, unused);
    const TablePreview preview = sources.front().preview(rest, guideForLog(rest), job);
    return {preview, rolesByName(preview.columns, rest)};
}

LoadedLog loadFrame(ArrowStream& stream, std::size_t likelyRows, const LoadOptions& options,
                    Job& job) {
    checkTimeOptions(options.import);
    refuseInapplicableOptions(
        options.import, Frames | (options.import.caseTable.empty() ? 0U : unsigned{CaseTables}));
    LoadOptions ofEvents = options;
    ofEvents.import = withoutCaseTableTypes(options.import);
    ImportReport report;
    TableBuilder builder(ofEvents, guideForLog(ofEvents.import), job, report);
    readArrow(stream, likelyRows, "", builder, job);
    Table table = builder.finish();
    return logOfTable(std::string(frameName), std::move(table), options, job, std::move(report));
}

LoadedLog loadLog(const std::string& path, const LoadOptions& options, Job& job) {
    const std::string found = locate(path);
    try {
        return readLogFiles(found, options, job);
    } catch (const Failure& failure) {
        const Place& place = failure.diagnostic().place;
        throw Failure(failure.diagnostic(),
                      Place{place.file.empty() ? found : place.file, place.line});
    }
}

} // namespace dltl::core
