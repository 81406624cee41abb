#include "table/csv/csv_reader.h"

#include "base/line_blocks.h"
#include "base/pipeline.h"
#include "base/text.h"
#include "table/csv/csv_layout.h"
#include "table/csv/csv_records.h"
#include "table/types/column_types.h"

#include <utility>

namespace dltl::core {
namespace {

using Topic = ImportReport::Topic;

struct ParsedBlock {
    std::string_view text;
    RawTablePart rows;
    std::vector<Evidence> evidence;
    Occurrences repeatedHeaders;
    RecordScan scan;
};

class CsvReader {
public:
    CsvReader(InputFile& file, const LoadOptions& options, const TableGuide& guide, Job& job,
              ImportReport& report)
        : file_(file), options_(options), guide_(guide), job_(job), report_(report) {}

    Table read() {
        LineBlocks blocks(file_, csvSampleBytes);
        std::string first;
        blocks.next(first);
        blocks.setBlockBytes(options_.blockBytes);
        useLayout(layoutOfCsv(first, options_.import, guide_));

        ParsedBlock start = parse(first, layout_.headerLine);
        commit(start);
        runOrderedPipeline<std::string>(
            options_.threads, [&](std::string& block) { return blocks.next(block); },
            [&](const std::string& block) { return parse(block, 0); },
            [&](ParsedBlock& block) { commit(block); });
        if (!unfinished_.empty())
            throw Failure(
                "the quote that opens in this row is never closed; the file may be truncated",
                Place{.line = linesRead_ + 1});
        if (table_.rowCount == 0)
            throw Failure("the log is empty: it has a header but no events");

        reportLayout();
        const std::vector<ColumnRule> rules = chooseColumnRules(seen_, options_.import, report_);
        return {table_.buildColumns(rules, options_.threads, job_, report_), table_.rowCount,
                std::move(table_.lines), layout_.header};
    }

private:
    void useLayout(CsvLayout layout) {
        layout_ = std::move(layout);
        try {
            seen_ = {layout_.columns, guide_.expect(layout_.columns), {}, layout_.separator == ','};
        } catch (const Failure& failure) {
            throw Failure(failure.diagnostic(), Place{.line = layout_.headerLine});
        }
        table_.names = layout_.columns;
        seen_.evidence.resize(layout_.columns.size());
        // A row may stop before the unnamed columns that a spreadsheet leaves at the end.
        for (fewestFields_ = layout_.header.size(); layout_.header[fewestFields_ - 1].empty();)
            --fewestFields_;
    }

    /// Records that start up to `headerLine` are passed over.
    ParsedBlock parse(std::string_view text, std::size_t headerLine) const {
        ParsedBlock block{text};
        block.rows.columns.resize(layout_.columns.size());
        block.scan =
            scanRecords(text, layout_.separator,
                        [&](std::span<const std::string_view> fields, std::size_t line) {
                            return line <= headerLine ? std::string() : addRow(fields, line, block);
                        });
        for (std::size_t column = 0; column < block.rows.columns.size(); ++column)
            block.evidence.push_back(Evidence::of(block.rows, block.rows.columns[column],
                                                  seen_.expected[column] == Expected::Names));
        return block;
    }

    std::string addRow(std::span<const std::string_view> fields, std::size_t line,
                       ParsedBlock& block) const {
        const std::size_t width = layout_.columns.size();
        const std::span<const std::string_view> extra =
            fields.subspan(std::min(width, fields.size()));
        if (fields.size() < fewestFields_ ||
            std::any_of(extra.begin(), extra.end(), [](auto it) { return !it.empty(); }))
            return concat("the header has ", width, " fields, but this row has ", fields.size(),
                          fields.size() > width
                              ? "; a value that holds the separator needs double quotes"
                              : "; the file may be truncated, or the row may be a note to remove");
        if (std::equal(layout_.header.begin(),
                       layout_.header.begin() + static_cast<std::ptrdiff_t>(fewestFields_),
                       fields.begin())) {
            block.repeatedHeaders.add(line);
            return {};
        }
        block.rows.rowLines.push_back(static_cast<std::uint32_t>(line));
        for (std::size_t column = 0; column < width; ++column) {
            CellPart& cells = block.rows.columns[column];
            cells.codes.push_back(column < fields.size() ? cells.codeOf(fields[column]) : 0);
        }
        return {};
    }

    void commit(ParsedBlock& block) {
        const std::string joined =
            unfinished_.empty() ? "" : std::exchange(unfinished_, {}).append(block.text);
        if (!joined.empty())
            block = parse(joined, 0);
        if (!block.scan.error.message.empty())
            throw Failure(block.scan.error, Place{.line = linesRead_ + block.scan.lineCount + 1});
        for (std::size_t column = 0; column < seen_.evidence.size(); ++column)
            seen_.evidence[column].append(block.evidence[column], linesRead_);
        repeatedHeaders_.append(block.repeatedHeaders, linesRead_);
        longRecords_.append(block.scan.longRecords, linesRead_);
        block.rows.linesBefore = linesRead_;
        table_.add(std::move(block.rows));
        linesRead_ += block.scan.lineCount;
        unfinished_ = block.scan.unfinished;
    }

    void reportLayout() {
        if (layout_.separator != ',')
            report_.note(Topic::Layout,
                         concat("fields are split at ", layout_.separator == '\t'
                                                            ? "tabs"
                                                            : cited({&layout_.separator, 1})));
        if (layout_.titleRows > 0)
            report_.note(Topic::SkippedRows,
                         concat("the header is at line ", layout_.headerLine, "; skipped ",
                                counted(layout_.titleRows, "row"), " above it"),
                         layout_.titleRows);
        if (longRecords_.count() > 0)
            report_.note(Topic::Layout,
                         compose(counted(longRecords_.count(), "row"),
                                 " with a line break inside quotes: ", longRecords_.places()),
                         longRecords_.count());
        if (repeatedHeaders_.count() > 0)
            report_.note(
                Topic::SkippedRows,
                compose("skipped the header where it is repeated: ", repeatedHeaders_.places()),
                repeatedHeaders_.count());
    }

    InputFile& file_;
    const LoadOptions& options_;
    const TableGuide& guide_;
    Job& job_;
    ImportReport& report_;
    CsvLayout layout_;
    std::size_t fewestFields_ = 0;
    RawTable table_;
    ColumnsSeen seen_;
    Occurrences repeatedHeaders_;
    Occurrences longRecords_;
    std::size_t linesRead_ = 0;
    std::string unfinished_;
};

} // namespace

Table readCsv(InputFile& file, const LoadOptions& options, const TableGuide& guide, Job& job,
              ImportReport& report) {
    return CsvReader(file, options, guide, job, report).read();
}

} // namespace dltl::core
