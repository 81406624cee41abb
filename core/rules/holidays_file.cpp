#include "rules/holidays_file.h"

#include "base/diagnostic.h"
#include "base/text.h"
#include "log/display.h"
#include "log/import/several_files.h"
#include "table/dates/dates.h"

#include <set>

namespace dltl::core {
namespace {

bool looksLikeDate(const std::string& cell) {
    return readDate(trimmed(cell)).isDate();
}

/// Those of the file's one column of dates.
std::vector<std::string> cellsIn(const std::string& path, Job& job) {
    // The reader takes the first row that has a date as the header.
    std::vector<std::vector<std::string>> earlierRows;
    const TableGuide guide{[&](const std::vector<std::string>& cells) {
                               const bool hasDate = std::ranges::any_of(cells, looksLikeDate);
                               if (!hasDate)
                                   earlierRows.push_back(cells);
                               return hasDate;
                           },
                           [](const std::vector<std::string>& names) {
                               return std::vector(names.size(), Expected::Names);
                           }};
    const Source file(path, "", job);
    if (!file.isTable())
        throw Failure("holidays are read from a CSV file or a workbook", Place{path});
    const auto preview = file.preview({}, guide, job);
    const std::vector<std::string>& first = preview.columns;
    const auto requireOneColumn = [&](bool holds) {
        if (!holds)
            throw Failure("this file must have one column of dates, such as 2025-12-25",
                          Place{path});
    };
    requireOneColumn(std::ranges::count_if(first, looksLikeDate) == 1);
    const auto place =
        static_cast<std::size_t>(std::ranges::find_if(first, looksLikeDate) - first.begin());
    std::vector<std::string> cells = {first[place]};
    // Above it may stand a faulty date, which must be refused, or a title such as "2025 holidays".
    for (const std::vector<std::string>& row : earlierRows)
        if (row.size() == first.size() && leadingDigits(trimmed(row[place])) > 0 &&
            !(leadingDigits(row[place]) == 4 && row[place].substr(4).starts_with(' ')))
            cells.push_back(row[place]);
    if (preview.firstRows.empty())
        return cells;
    ImportReport report;
    const Table table = readTables({file}, {}, guide, job, report);
    for (EventIndex row = 0; row < table.rowCount; ++row) {
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            std::string cell = valueTextAt(table.columns[column], row);
            requireOneColumn(column == place || !looksLikeDate(cell));
            if (column == place && !trimmed(cell).empty())
                cells.push_back(std::move(cell));
        }
    }
    return cells;
}

/// Whether they are every day of a month or more, as in a table that marks holidays in another
/// column.
bool areAllDays(const std::set<double>& days) {
    return days.size() >= 28 &&
           *days.rbegin() - *days.begin() < static_cast<double>(days.size()) * secondsPerDay;
}

} // namespace

std::vector<std::string> readHolidays(const std::string& path, Job& job) {
    const std::vector<std::string> cells = cellsIn(path, job);
    std::vector<std::string> found;
    for (const auto way : {&DateReadings::dayFirst, &DateReadings::monthFirst}) {
        std::vector<std::string> dates;
        std::set<double> days;
        for (const std::string& cell : cells) {
            const DateReadings date = readDate(trimmed(cell));
            if (!date.isDate())
                throw Failure(concat(cited(cell), " is no date"), Place{path});
            if (const std::optional<double> day = date.certain ? date.certain : date.*way) {
                dates.push_back(dayText(*day));
                days.insert(*day);
            }
        }
        if (areAllDays(days))
            throw Failure("this file lists every day; keep only the rows of the holidays",
                          Place{path});
        if (dates.size() == cells.size())
            found = found.empty() || found == dates ? dates : std::vector<std::string>{""};
    }
    if (found.empty() || found[0].empty())
        throw Failure(
            "it is not clear which part of these dates is the day; write them as 2025-12-25",
            Place{path});
    return found;
}

} // namespace dltl::core
