#include "log/csv/csv_mapping.h"

#include "base/csv_cell.h"
#include "base/line_blocks.h"
#include "base/text.h"
#include "log/csv/csv_records.h"
#include "log/csv/csv_roles.h"
#include "log/import/assembly.h"

#include <set>

namespace dltl::core {
namespace {

struct Row {
    std::size_t line;
    std::vector<std::string> cells;
};

/// The first rows of the file, as one separator splits them.
struct Sample {
    Sample(std::string_view text, char separatorToTry) : separator(separatorToTry) {
        constexpr std::size_t mostRows = 100;
        scan = scanRecords(text, separator,
                           [&](std::span<const std::string_view> fields, std::size_t line) {
                               rows.push_back({line, {fields.begin(), fields.end()}});
                               return rows.size() < mostRows ? "" : "enough";
                           });
        std::map<std::size_t, std::size_t> rowsOfWidth;
        for (const Row& row : rows)
            if (row.cells.size() > 1)
                fit = std::max(fit, {++rowsOfWidth[row.cells.size()], row.cells.size()});
    }

    char separator;
    std::vector<Row> rows;
    RecordScan scan;
    std::pair<std::size_t, std::size_t>
        fit; ///< How many rows have the commonest width, and that width.
};

char separatorNamed(std::string_view name) {
    if (name == "tab" || name == "\\t")
        return '\t';
    if (name == "comma" || name == "semicolon")
        return name == "comma" ? ',' : ';';
    if (name.size() != 1 || name == "\"" || name == "\n" || name == "\r")
        throw Failure(compose(optionFlag("separator"), " takes ",
                              optionValues("separator", {"comma", "semicolon", "tab"}),
                              " or one character, not ", cited(name)));
    return name[0];
}

/// Whether the row names a case and an activity, which no title and no event would.
bool namesRoles(const Row& row, const ImportOptions& options) {
    const std::map<Role, std::size_t> roles = proposeRoles(row.cells);
    const auto names = [&](Role role, const std::string& chosen) {
        return chosen.empty()
                   ? roles.contains(role)
                   : std::any_of(row.cells.begin(), row.cells.end(), [&](const std::string& cell) {
                         return equalsIgnoringCase(cell, chosen);
                     });
    };
    return names(Role::Case, options.caseColumn) && names(Role::Activity, options.activityColumn);
}

/// The header's place among the rows, and whether its names vouch for it.
std::pair<std::size_t, bool> findHeader(const Sample& sample, const ImportOptions& options) {
    for (std::size_t i = 0; i < sample.rows.size(); ++i)
        if (namesRoles(sample.rows[i], options))
            return {i, true};
    // A spreadsheet pads a title with separators, but leaves most of its cells empty.
    for (std::size_t i = 0; i < sample.rows.size(); ++i) {
        const std::vector<std::string>& cells = sample.rows[i].cells;
        if (cells.size() == sample.fit.second &&
            2 * std::size_t(std::count(cells.begin(), cells.end(), "")) < cells.size())
            return {i, false};
    }
    return {0, false};
}

Sample bestSample(std::string_view text, const ImportOptions& options) {
    if (!options.separator.empty())
        return {text, separatorNamed(options.separator)};
    std::vector<Sample> samples;
    for (const char separator : {',', ';', '\t', '|'})
        samples.emplace_back(text, separator);
    const auto score = [&](const Sample& sample) {
        return std::pair(findHeader(sample, options).second, sample.fit);
    };
    return *std::max_element(samples.begin(), samples.end(),
                             [&](const Sample& a, const Sample& b) { return score(a) < score(b); });
}

void nameColumns(CsvMapping& mapping) {
    std::set<std::string> seen;
    for (const std::string& name : mapping.header) {
        mapping.columns.push_back(trimmed(name).empty()
                                      ? concat("column ", mapping.columns.size() + 1)
                                      : std::string(withoutSpreadsheetGuard(trimmed(name))));
        if (!seen.insert(mapping.columns.back()).second)
            throw Failure(
                concat("the header has a duplicate column ", cited(mapping.columns.back())),
                Place{.line = mapping.headerLine});
    }
}

void assignRoles(CsvMapping& mapping, const ImportOptions& options) {
    std::map<Role, std::size_t> chosen;
    const auto choose = [&](Role role, const std::string& name, std::string_view option) {
        if (!name.empty())
            chosen[role] = chosenColumn(mapping.columns, name, option);
    };
    const bool wantsNoTime =
        options.timeColumn == "none" &&
        std::count(mapping.columns.begin(), mapping.columns.end(), "none") == 0;
    choose(Role::Case, options.caseColumn, "case");
    choose(Role::Activity, options.activityColumn, "activity");
    choose(Role::Time, wantsNoTime ? "" : options.timeColumn, "timestamp");

    // The resource can be the case too, but a column that was chosen is not also the time.
    std::vector<std::string> free = mapping.columns;
    for (const auto& [role, index] : chosen)
        if (const auto proposed = proposeRoles({free[index]});
            !proposed.contains(Role::Resource) && !proposed.contains(Role::Lifecycle))
            free[index].clear();
    mapping.roles = std::move(chosen);
    mapping.roles.merge(proposeRoles(free));
    if (wantsNoTime)
        mapping.roles.erase(Role::Time);
}

} // namespace

CsvMapping mapCsv(std::string_view start, const ImportOptions& options) {
    const Sample sample = bestSample(start, options);
    const std::size_t headerRow = findHeader(sample, options).first;
    if (sample.scan.isNotUtf8 || (sample.rows.empty() && !sample.scan.error.message.empty()))
        throw Failure(sample.scan.error, Place{.line = sample.scan.lineCount + 1});
    if (sample.rows.empty())
        throw Failure("the log is empty: it has no header and no events");

    CsvMapping mapping{sample.separator, sample.rows[headerRow].line, headerRow,
                       sample.rows[headerRow].cells};
    nameColumns(mapping);
    assignRoles(mapping, options);
    for (std::size_t row = headerRow + 1; row < sample.rows.size(); ++row)
        mapping.firstRows.push_back(sample.rows[row].cells);
    return mapping;
}

CsvMapping proposeCsvMapping(const std::string& path, const ImportOptions& options, Job& job) {
    InputFile file(path, job, options.encoding);
    std::string start;
    LineBlocks(file, csvSampleBytes).next(start);
    return mapCsv(start, options);
}

} // namespace dltl::core
