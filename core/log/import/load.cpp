#include "log/import/load.h"

#include "base/input_file.h"
#include "base/text.h"
#include "log/import/time_options.h"
#include "log/mapping/roles.h"
#include "log/mapping/table_log.h"
#include "log/mod/mod_reader.h"
#include "log/xes/xes_reader.h"
#include "table/csv/csv_layout.h"
#include "table/csv/csv_reader.h"

namespace dltl::core {
namespace {

constexpr auto suffixes = std::to_array<std::pair<std::string_view, LogFormat>>({
    {".mod", LogFormat::Mod},
    {".xes", LogFormat::Xes},
    {".csv", LogFormat::Csv},
    {".tsv", LogFormat::Csv},
    {".txt", LogFormat::Csv},
});

std::string locate(const std::string& path) {
    if (std::string_view rest = path;
        removeSuffix(rest, ".xlsx") || removeSuffix(rest, ".xls") || removeSuffix(rest, ".ods"))
        throw Failure("a workbook cannot be read; save its sheet as CSV", Place{path});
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

} // namespace

LogFileName splitLogFileName(std::string_view path) {
    const bool isGzipped = removeSuffix(path, ".gz");
    for (const auto& [suffix, format] : suffixes)
        if (removeSuffix(path, suffix))
            return {std::string(path), suffix, format, isGzipped};
    return {.stem = std::string(path), .isGzipped = isGzipped};
}

ProposedMapping proposeMapping(const std::string& path, const ImportOptions& options, Job& job) {
    InputFile file(path, job, options.encoding);
    const TablePreview preview = previewCsv(file, options, guideForLog(options));
    return {preview, rolesByName(preview.columns, options)};
}

LoadedLog loadLog(const std::string& path, const LoadOptions& options, Job& job) {
    const std::string found = locate(path);
    try {
        const LogFormat format = splitLogFileName(found).format.value_or(LogFormat::Mod);
        refuseInapplicableOptions(options.import, format == LogFormat::Csv   ? CsvLogs
                                                  : format == LogFormat::Xes ? XesLogs
                                                                             : ModLogs);
        checkTimeOptions(options.import);
        InputFile file(found, job, options.import.encoding);
        if (format != LogFormat::Csv)
            return format == LogFormat::Xes ? readXes(file, options, job) : readMod(file, options);
        ImportReport report;
        TableBuilder builder(options, guideForLog(options.import), job, report);
        readCsv(file, "", builder);
        Table table = builder.finish();
        return logOfTable(found, std::move(table), options, std::move(report));
    } catch (const Failure& failure) {
        throw Failure(failure.diagnostic(), Place{found, failure.diagnostic().place.line});
    }
}

} // namespace dltl::core
