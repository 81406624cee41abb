#include "table/csv/csv_layout.h"

#include "base/csv_cell.h"
#include "base/line_blocks.h"
#include "base/text.h"
#include "table/csv/csv_records.h"

#include <map>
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

/// The header's place among the rows, and whether its names vouch for it.
std::pair<std::size_t, bool> findHeader(const Sample& sample, const TableGuide& guide) {
    for (std::size_t i = 0; i < sample.rows.size(); ++i)
        if (guide.isHeader(sample.rows[i].cells))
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

Sample bestSample(std::string_view text, const ImportOptions& options, const TableGuide& guide) {
    if (!options.separator.empty())
        return {text, separatorNamed(options.separator)};
    std::vector<Sample> samples;
    for (const char separator : {',', ';', '\t', '|'})
        samples.emplace_back(text, separator);
    const auto score = [&](const Sample& sample) {
        return std::pair(findHeader(sample, guide).second, sample.fit);
    };
    return *std::max_element(samples.begin(), samples.end(),
                             [&](const Sample& a, const Sample& b) { return score(a) < score(b); });
}

void nameColumns(CsvLayout& layout) {
    std::set<std::string> seen;
    for (const std::string& name : layout.header) {
        layout.columns.push_back(trimmed(name).empty()
                                     ? concat("column ", layout.columns.size() + 1)
                                     : std::string(withoutSpreadsheetGuard(trimmed(name))));
        if (!seen.insert(layout.columns.back()).second)
            throw Failure(
                concat("the header has a duplicate column ", cited(layout.columns.back())),
                Place{.line = layout.headerLine});
    }
}

} // namespace

CsvLayout layoutOfCsv(std::string_view start, const ImportOptions& options,
                      const TableGuide& guide) {
    const Sample sample = bestSample(start, options, guide);
    const std::size_t headerRow = findHeader(sample, guide).first;
    if (sample.scan.isNotUtf8 || (sample.rows.empty() && !sample.scan.error.message.empty()))
        throw Failure(sample.scan.error, Place{.line = sample.scan.lineCount + 1});
    if (sample.rows.empty())
        throw Failure("the log is empty: it has no header and no events");

    CsvLayout layout{
        {}, sample.separator, sample.rows[headerRow].line, headerRow, sample.rows[headerRow].cells};
    nameColumns(layout);
    for (std::size_t row = headerRow + 1; row < sample.rows.size(); ++row)
        layout.firstRows.push_back(sample.rows[row].cells);
    return layout;
}

TablePreview previewCsv(InputFile& file, const ImportOptions& options, const TableGuide& guide) {
    std::string start;
    LineBlocks(file, csvSampleBytes).next(start);
    return layoutOfCsv(start, options, guide);
}

} // namespace dltl::core
