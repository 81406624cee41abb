#include "log/import/load.h"

#include "base/allocator.h"
#include "base/text.h"
#include "log/import/case_table.h"
#include "log/import/several_files.h"
#include "log/import/time_options.h"
#include "log/mapping/roles.h"
#include "log/mapping/table_log.h"
#include "log/mod/mod_reader.h"
#include "log/ocel/flattening.h"
#include "log/ocel/ocel_readers.h"
#include "log/synthea/synthea_export.h"
#include "log/xes/xes_reader.h"
#include "table/arrow/arrow_reader.h"
#include "table/database/database_url.h"

#include <QDir>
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
    {".sqlite", LogFormat::Table},
    {".sqlite3", LogFormat::Table},
    {".db", LogFormat::Table},
    {".jsonocel", LogFormat::Ocel},
    {".xmlocel", LogFormat::Ocel},
    {".json", LogFormat::Synthea},
});

std::string locate(const std::string& path) {
    if (std::string source = takePasswordFrom(path); isDatabaseUrl(source))
        return source;
    const bool isBare = splitLogFileName(path).stem == path;
    const std::vector<std::string> candidates =
        isBare ? std::vector{path + ".mod", path + ".mod.gz", path}
               : std::vector{path, path + ".gz", path + ".mod"};
    for (const std::string& candidate : candidates)
        if (isFile(candidate))
            return candidate;
    if (isFolder(path)) // Results are named after it, so `.` must become a name.
        return QDir(QString::fromStdString(path)).absolutePath().toStdString();
    if (isBare)
        throw Failure(concat("there is no such log: neither ", candidates[0], " nor ",
                             candidates[1], " exists"));
    return path;
}

LogFormat formatOfKind(unsigned kind) {
    return kind == XesLogs       ? LogFormat::Xes
           : kind == ObjectLogs  ? LogFormat::Ocel
           : kind == SyntheaLogs ? LogFormat::Synthea
           : kind == ModLogs     ? LogFormat::Mod
                                 : LogFormat::Table;
}

/// That of the first source, unless the whole is something else.
unsigned kindOfLog(const std::vector<Source>& sources, const ImportOptions& options, Job& job) {
    const Source& first = sources.front();
    if (isSyntheaExport(sources))
        return SyntheaLogs;
    const bool mayBeOcel = sources.size() == 1 && first.kind() == Databases &&
                           !isDatabaseUrl(first.path()) && options.table.empty() &&
                           options.query.empty();
    return mayBeOcel && areTablesOfOcel(first.sheets(job)) ? unsigned{ObjectLogs} : first.kind();
}

/// Takes out of the options a sheet that has served to choose a file in a zip.
std::vector<Source> sourcesOfLog(const std::string& path, ImportOptions& options, Job& job,
                                 ImportReport& report) {
    if (std::ranges::any_of(filesIn(options), isDatabaseUrl))
        throw Failure(
            "a database server can only be the log's first source; join its tables in the query");
    std::vector<std::string> paths = {path};
    for (std::string& other : options.moreFiles)
        paths.push_back(other = locate(other));
    std::vector<std::string> files;
    for (const std::string& each : paths)
        std::ranges::move(isFolder(each) ? syntheaFilesIn(each) : std::vector{each},
                          std::back_inserter(files));
    refuseRepeatedFiles(files);
    if (const std::vector<std::string> tables = syntheaTablesAmong(files);
        !tables.empty() && tables != files) {
        std::erase_if(files,
                      [&](const std::string& it) { return std::ranges::count(tables, it) > 0; });
        report.warn(ImportReport::Topic::Layout,
                    "of Synthea's files, did not read " + citedList(files), files.size());
        files = tables;
    }
    std::vector<Source> sources;
    for (const std::string& file : files)
        std::ranges::move(isDatabaseUrl(file) ? std::vector{Source::onServer(file)}
                                              : logsIn(Source(file, options.encoding, job), options,
                                                       guideForLog(options), job, report),
                          std::back_inserter(sources));
    const bool mustBeTables = sources.size() > 1 && !isSyntheaExport(sources);
    for (const Source& source : sources) {
        if (mustBeTables && !source.isTable())
            throw source.placed(Failure("only CSV files and workbooks can be read as one log, and "
                                        "this is neither; export it as CSV"));
        if (source.nameInZip() == options.sheet)
            options.sheet.clear();
    }
    return sources;
}

ObjectLog readOcel(const Source& source, Job& job) {
    if (source.kind() == Databases)
        return readOcelSqlite(source.path(), job);
    const std::shared_ptr<InputFile> file = source.open(job);
    const std::string_view start = file->peek(4096);
    return start.find('<') < start.find('{') ? readOcelXml(*file) : readOcelJson(*file, job);
}

LoadedLog readLogFiles(const std::string& path, LoadOptions options, Job& job) {
    checkTimeOptions(options.import);
    ImportReport report;
    const ReturnLargeBlocks whileLoading;
    const std::vector<Source> sources = sourcesOfLog(path, options.import, job, report);
    const unsigned kind = kindOfLog(sources, options.import, job);
    unsigned kinds = kind | (options.import.caseTable.empty() ? 0 : unsigned{CaseTables});
    for (const Source& source : sources)
        kinds |= (kind & TableLogs) != 0 ? source.kind() : 0;
    refuseInapplicableOptions(options.import, kinds);

    const Source& first = sources.front();
    LoadOptions ofEvents = options;
    ofEvents.import = withoutCaseTableTypes(options.import);
    try {
        if (kind == ObjectLogs)
            return flatten(readOcel(first, job), path, options, job, std::move(report));
        if ((kind & TableLogs) != 0) {
            Table table = readTables(sources, ofEvents, guideForLog(ofEvents.import), job, report);
            return logOfTable({path, LogFormat::Table}, std::move(table), options, job,
                              std::move(report));
        }
        if (!ofEvents.import.types.empty())
            throw Failure(compose(
                "in ", kind == XesLogs ? "an XES" : "a Synthea", " log, ", optionFlag("type"),
                " applies only to the case table's columns, as in case:Region=text"));
        if (kind == SyntheaLogs)
            return readSynthea(path, sources, options, job, std::move(report));
        LoadedLog loaded = kind == XesLogs ? readXes(*first.open(job), options, job)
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
    if (isDatabaseUrl(path))
        return {.stem = databaseNameOf(std::string(path)), .format = LogFormat::Table};
    const bool isGzipped = removeSuffix(path, ".gz");
    for (const auto& [suffix, format, isWritable] : suffixes)
        if (removeSuffix(path, suffix))
            return {std::string(path), suffix, format, isGzipped, isWritable};
    return {.stem = std::string(path), .isGzipped = isGzipped};
}

bool namesPlainLog(std::string_view path) {
    constexpr auto plain = std::to_array<std::string_view>(
        {".mod", ".xes", ".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".parquet"});
    return std::ranges::count(plain, splitLogFileName(path).suffix) > 0;
}

LogOutline outlineByName(const std::string& path) {
    const LogFormat format = splitLogFileName(path).format.value_or(LogFormat::Mod);
    return {format, isDatabaseUrl(path)          ? Databases
                    : format == LogFormat::Table ? CsvLogs
                    : format == LogFormat::Ocel  ? ObjectLogs
                                                 : XesLogs};
}

LogOutline outlineOfLog(const std::string& path, const ImportOptions& options, Job& job) {
    LogOutline outline = outlineByName(path);
    try {
        const std::string found = locate(path);
        if (isFile(found) && !QFileInfo(QString::fromStdString(found)).isFile())
            return outline; // A pipe can be read only once.
        ImportOptions rest = options;
        if (isFile(found))
            if (const Source file(found, options.encoding, job); file.isZip())
                outline.sheets = file.namesInZip();
        if (outline.sheets.size() == 1)
            rest.sheet = outline.sheets[0];
        ImportReport unused;
        const std::vector<Source> sources = sourcesOfLog(found, rest, job, unused);
        outline.kind = kindOfLog(sources, rest, job);
        outline.format = formatOfKind(outline.kind);
        if (outline.kind == SyntheaLogs)
            outline.sheets.clear();
        if ((outline.kind == Workbooks || outline.kind == Databases) && outline.sheets.size() < 2)
            outline.sheets = sources.front().sheets(job);
    } catch (const Failure&) {
        // Loading says what is wrong, and the sheets found so far may mend it. But a server counts
        // each failed login.
        if (isDatabaseUrl(path))
            throw;
    }
    return outline;
}

ProposedMapping proposeMapping(const std::string& path, const ImportOptions& options, Job& job) {
    ImportOptions rest = options;
    ImportReport unused;
    const std::vector<Source> sources = sourcesOfLog(locate(path), rest, job, unused);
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
    return logOfTable({std::string(frameName), LogFormat::Table}, std::move(table), options, job,
                      std::move(report));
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
