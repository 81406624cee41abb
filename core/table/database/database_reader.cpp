#include "table/database/database_reader.h"

#include "base/limits.h"
#include "base/ranges.h"
#include "calendar/time_zone.h"
#include "table/database/database_thread.h"
#include "table/database/odbc_times.h"
#include "table/database/selection.h"

#include <QSqlRecord>

namespace dltl::core {
namespace {

struct FetchedRows {
    std::vector<std::string> cells; ///< Row after row.
    // Columns, by what some of these cells were.
    std::set<std::size_t> numbers;
    std::set<std::size_t> texts;
    std::set<std::size_t> leftOut;
};

struct RowTaker {
    std::function<void(const DatabaseSelection&)> begin;
    std::function<void(FetchedRows&)> add;
};

FetchedRows fetchSome(const Database& database, QSqlQuery& query, std::size_t width,
                      std::size_t rowCount) {
    const OdbcTimes times(query);
    FetchedRows rows;
    rows.cells.reserve(rowCount * width);
    while (rows.cells.size() < rowCount * width && database.next(query)) {
        for (std::size_t column = 0; column < width; ++column) {
            if (times.has(column)) {
                rows.cells.push_back(times.textOf(column));
                continue;
            }
            const QVariant value = query.value(static_cast<int>(column));
            std::optional<std::string> cell = cellTextOf(value);
            if (cell && cell->size() > limits::lineBytes)
                throw Failure(
                    concat("a value is longer than the limit of ", limits::lineBytes >> 20, " MB"));
            if (!value.isNull())
                (!cell                                  ? rows.leftOut
                 : value.typeId() == QMetaType::QString ? rows.texts
                                                        : rows.numbers)
                    .insert(column);
            rows.cells.push_back(std::move(cell).value_or(""));
        }
    }
    return rows;
}

/// The taker is called on this thread.
void fetchRows(const std::string& source, const ImportOptions& options,
               std::optional<std::size_t> mostRows, const RowTaker& taker, Job& job) {
    readFromDatabase(
        source, job,
        [options, mostRows, &taker](const Database& database, const HandOver& handOver) {
            constexpr std::size_t cellsAtOnce = 16'384;
            DatabaseSelection selection = selectionFor(database, options, mostRows);
            QSqlQuery query = database.select(selection.statement);
            const QSqlRecord record = query.record();
            for (auto i = static_cast<int>(selection.names.size()); i < record.count(); ++i)
                selection.names.push_back(record.fieldName(i).toStdString());
            const std::size_t width = selection.names.size();
            if (width == 0)
                throw Failure("this table or query has no column");
            handOver([&taker, selection] { taker.begin(selection); });
            const std::size_t rowCount = mostRows.value_or(cellsAtOnce / width + 1);
            for (bool isLast = false; !isLast;) {
                FetchedRows rows = fetchSome(database, query, width, rowCount);
                isLast = mostRows || rows.cells.size() < rowCount * width;
                handOver([&taker, own = std::move(rows)]() mutable { taker.add(own); });
            }
        });
}

/// A server may also name its zone by a rule of POSIX. The offsets of its times then serve.
bool isKnownZone(const std::string& name) {
    try {
        return !name.empty() && TimeZone::named(name) != nullptr;
    } catch (const Failure&) {
        return false;
    }
}

} // namespace

std::optional<std::string> cellTextOf(const QVariant& value) {
    constexpr qsizetype mostBytes = 32;
    if (value.isNull())
        return "";
    switch (value.typeId()) {
    case QMetaType::Double:
        return numberCellText(value.toDouble());
    case QMetaType::QByteArray:
        return value.toByteArray().size() <= mostBytes
                   ? std::optional(value.toByteArray().toHex().toStdString())
                   : std::nullopt;
    default:
        return value.toString().remove(QChar(0)).trimmed().toStdString();
    }
}

void readDatabase(const std::string& source, const std::string& name, TableBuilder& table,
                  Job& job) {
    constexpr std::size_t rowsStillExpected = 100'000;
    DatabaseSelection selection;
    FetchedRows seen;
    std::size_t line = 0;
    const auto begin = [&](const DatabaseSelection& chosen) {
        selection = chosen;
        table.beginSource(name, startOfNamedColumns(selection.names), ',');
    };
    const auto add = [&](FetchedRows& rows) {
        const std::vector<std::string_view> cells(rows.cells.begin(), rows.cells.end());
        for (std::size_t at = 0; at < cells.size(); at += selection.names.size())
            table.addRow(std::span(cells).subspan(at, selection.names.size()), ++line);
        seen.numbers.merge(rows.numbers);
        seen.texts.merge(rows.texts);
        seen.leftOut.merge(rows.leftOut);
        job.beginStage(line < selection.likelyRows ? selection.likelyRows
                                                   : line + rowsStillExpected);
        job.advance(line);
    };
    fetchRows(source, table.options().import, std::nullopt, {begin, add}, job);

    for (std::size_t column = 0; column < selection.names.size(); ++column)
        if (selection.numbers.contains(column) ||
            (seen.numbers.contains(column) && !seen.texts.contains(column)))
            table.markAsNumbers(column);
    if (isKnownZone(selection.zone))
        table.noteZone(selection.zone);
    if (!selection.isOrdered)
        table.markAsUnordered();
    if (table.options().import.table != selection.table)
        table.reportOnSource(Severity::Note, ImportReport::Topic::Layout,
                             compose("read the table ", cited(selection.table)));
    if (!seen.leftOut.empty())
        table.reportOnSource(
            Severity::Warning, ImportReport::Topic::UnreadableValues,
            compose("left out the binary data in ",
                    citedList(transformed(seen.leftOut,
                                          [&](std::size_t it) { return selection.names[it]; }))),
            seen.leftOut.size());
}

TablePreview previewDatabase(const std::string& source, const ImportOptions& options, Job& job) {
    TablePreview preview;
    const auto add = [&](const FetchedRows& rows) {
        for (auto row = rows.cells.begin(); row != rows.cells.end();
             row += std::ssize(preview.columns))
            preview.firstRows.emplace_back(row, row + std::ssize(preview.columns));
    };
    fetchRows(source, options, sampleRowCount,
              {[&](const DatabaseSelection& chosen) {
                   preview.columns = startOfNamedColumns(chosen.names).columns;
               },
               add},
              job);
    return preview;
}

std::vector<std::string> tablesOfDatabase(const std::string& source, Job& job) {
    std::vector<std::string> names;
    readFromDatabase(source, job, [&names](const Database& database, const HandOver& handOver) {
        handOver([&names, found = transformed(tablesIn(database), &DatabaseTable::name)] {
            names = found;
        });
    });
    return names;
}

} // namespace dltl::core
