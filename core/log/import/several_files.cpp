#include "log/import/several_files.h"

#include "base/hash_index.h"
#include "base/ranges.h"
#include "log/mapping/roles.h"

#include <QFileInfo>

#include <bit>
#include <set>

namespace dltl::core {
namespace {

/// The shortest that tell the sources apart; none if there is only one.
std::vector<std::string> namesOfSources(const std::vector<Source>& sources) {
    if (sources.size() == 1)
        return {""};
    std::vector<std::string> paths;
    std::vector<std::string> names;
    for (const Source& source : sources) {
        paths.push_back(source.nameInZip().empty()
                            ? source.path()
                            : concat(source.path(), '/', source.nameInZip()));
        names.push_back(QFileInfo(QString::fromStdString(paths.back())).fileName().toStdString());
    }
    return std::set(names.begin(), names.end()).size() == names.size() ? names : paths;
}

/// The rows that agree in these columns with a row of an earlier file.
Occurrences rowsInEarlierFiles(const Table& table, const std::vector<const Column*>& columns,
                               const Job& job) {
    const std::vector<std::size_t> ends = table.lines.sourceEnds();
    HashIndex index;
    std::size_t source = 0;
    return table.lines.where([&](std::size_t row) {
        job.throwIfCancelled();
        source += row == ends[source] ? 1 : 0;
        std::uint64_t hash = 0;
        for (const Column* column : columns)
            hash = (std::rotl(hash, 29) ^ column->keyAt(row)) * 0x9E3779B97F4A7C15;
        const auto isSame = [&](std::size_t other) {
            return std::ranges::all_of(columns, [&](const Column* column) {
                return column->keyAt(row) == column->keyAt(other);
            });
        };
        const auto shortHash = static_cast<std::uint32_t>(hash >> 32);
        const std::size_t first = source + 1 == ends.size()
                                      ? index.find(shortHash, isSame)
                                      : index.findOrAdd(shortHash, isSame, [&] {
                                            return static_cast<HashIndex::Number>(row);
                                        });
        return source > 0 && first < ends[source - 1];
    });
}

void checkOverlap(const Table& table, const ImportOptions& options, const Job& job,
                  ImportReport& report) {
    const std::vector<const Column*> all =
        transformed(table.columns, [](const Column& it) { return &it; });
    // Exports of different days may differ in a status, or in the day of the export.
    std::vector<const Column*> key;
    const Roles roles = rolesByName(transformed(table.columns, &Column::name), options);
    for (const auto& [role, column] : roles)
        key.push_back(all[column]);
    for (const std::string& name : options.caseColumns)
        key.push_back(all[chosenColumn(transformed(table.columns, &Column::name), name, "case")]);
    if (!roles.contains(Role::Case) || !roles.contains(Role::Activity) ||
        !roles.contains(Role::Time))
        key = all;
    const Occurrences alike = rowsInEarlierFiles(table, key, job);
    if (alike.count() == 0)
        return;
    const Occurrences same = key == all ? alike : rowsInEarlierFiles(table, all, job);
    // Without a time, an activity that is done again gives the same row.
    const bool hasTimes =
        roles.contains(Role::Time) || std::ranges::any_of(all, &Column::holdsDates);
    if (same.count() > 0 && hasTimes && !options.dropsDuplicates)
        throw Failure(compose("the files overlap, with ", counted(same.count(), "row"),
                              " that an earlier file has too: ", same.places(),
                              "; to count each once, use ", optionFlag("drop-duplicates")));
    if (alike.count() > same.count() || !options.dropsDuplicates)
        report.warn(
            ImportReport::Topic::Layout,
            compose(
                "the files may overlap: an earlier file has the case, activity and any time of ",
                counted(alike.count(), "row"), "; all are kept",
                options.dropsDuplicates ? " that differ in another column: " : ": ",
                alike.places()),
            alike.count());
}

} // namespace

void refuseRepeatedFiles(const std::vector<std::string>& paths) {
    std::set<QString> seen;
    for (const std::string& path : paths)
        if (const QString real = QFileInfo(QString::fromStdString(path)).canonicalFilePath();
            !real.isEmpty() && !seen.insert(real).second)
            throw Failure("this file is given twice, which would double its events", Place{path});
}

Table readTables(const std::vector<Source>& sources, const LoadOptions& options,
                 const TableGuide& guide, Job& job, ImportReport& report) {
    const std::vector<std::string> names = namesOfSources(sources);
    TableBuilder builder(options, guide, job, report);
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (sources.size() > 1)
            job.beginStep(i, sources.size());
        sources[i].readInto(builder, names[i], job);
    }
    if (sources.size() == 1)
        return builder.finish();
    job.beginStep(0, 1);
    Table table = builder.finish();
    checkOverlap(table, options.import, job, report);
    return table;
}

} // namespace dltl::core
