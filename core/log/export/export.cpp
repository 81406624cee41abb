#include "log/export/export.h"

#include "base/text.h"
#include "log/display.h"
#include "log/export/writers.h"
#include "log/import/load.h"
#include "log/pseudonyms.h"
#include "table/dates/dates.h"

#include <QFileInfo>

namespace dltl::core {

std::optional<std::string> exportedDate(Moment moment) {
    constexpr Offset widest = 14 * 3'600;
    for (const Offset offset : {moment.offset, 0, widest, -widest})
        if (std::optional<std::string> text = formatDate(Moment{moment.instant, offset}))
            return text;
    return std::nullopt;
}

std::vector<ExportedColumn> exportedColumns(const Export& selection,
                                            const std::function<bool(Role)>& needsStandardName) {
    const EventLog& log = selection.log;
    std::vector<ExportedColumn> columns;
    const auto add = [&](std::string name, const Column* column) {
        if (std::ranges::count(columns, name, &ExportedColumn::name) == 0)
            columns.push_back({std::move(name), column});
    };
    // Starts that come from the lifecycle are worked out again when the file is read.
    const auto isDerivedStart = [&](const Column* column) {
        return column != nullptr && column->isDerived && column == log.column(Role::Start);
    };
    for (const Column* column : log.attributes())
        if (!isDerivedStart(column))
            add(column->name, column);
    for (const Column& column : log.columns())
        if (column.type == ColumnType::Atom)
            add(log.origin().format == LogFormat::Mod && log.attributeNamed(column.name) != nullptr
                    ? "atom:" + column.name
                    : column.name,
                &column);

    for (const auto& [role, alias, standardName] : roleNames) {
        const Column* column = log.column(role);
        if (role == Role::Activity && column == nullptr) // In a .mod log: its first atoms.
            column = activityColumn(log);
        if ((column == nullptr && role != Role::Case) || isDerivedStart(column) ||
            !needsStandardName(role))
            continue;
        for (ExportedColumn& other : columns) {
            if (other.name != standardName || other.column == column)
                continue;
            other.name.insert(0, "original:");
            selection.note(cited(standardName), " is not this log's ", alias,
                           ", so it is saved as ", cited(other.name));
        }
        add(std::string(standardName), role == Role::Case ? nullptr : column);
    }
    return columns;
}

void refuseToOverwrite(const EventLog& log, const std::string& path) {
    const QFileInfo target(QString::fromStdString(path));
    for (const std::string& file : log.files())
        if (target.exists() && target == QFileInfo(QString::fromStdString(file)))
            throw Failure("this would overwrite the log that is open; choose another name");
}

std::vector<Diagnostic> exportLog(const EventLog& log, const BitVector& traces,
                                  const std::string& path, Job& job, ExistingFile existing) {
    const LogFileName name = splitLogFileName(path);
    if (!name.isWritable)
        throw Failure(concat("the file's name must end in .xes, .csv, .tsv or .mod, but it is ",
                             cited(path)));
    refuseToOverwrite(log, path);
    if (pseudonymsOf(log) != nullptr)
        return exportLog(*withNamesReplaced(log), traces, path, job, existing);

    OutputFiles files({log.files(), existing});
    files.open(path, name.isGzipped);
    std::vector<Diagnostic> notes;
    Export selection{log, files, job, notes};
    for (const std::uint32_t trace : log.tracesInFileOrder())
        if (traces[trace])
            selection.traces.push_back(trace);
    job.beginStage(selection.traces.size());
    if (name.format == LogFormat::Xes)
        writeXes(selection);
    else if (name.format == LogFormat::Table)
        writeCsv(selection, name.suffix == ".tsv" ? '\t' : ',');
    else
        writeMod(selection);
    files.commit();

    const bool keepsAtoms = name.format == LogFormat::Mod;
    if (!keepsAtoms && log.columns().size() - log.attributes().size() > 1)
        selection.note("only the activity is an atom when the file is opened; name the other "
                       "columns of atoms with ",
                       optionFlag("atom"));
    return notes;
}

} // namespace dltl::core
