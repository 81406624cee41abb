#include "table/csv/csv_reader.h"

#include "base/line_blocks.h"
#include "base/pipeline.h"
#include "base/text.h"
#include "table/csv/csv_layout.h"
#include "table/csv/csv_records.h"

#include <utility>

namespace dltl::core {
namespace {

using Topic = ImportReport::Topic;

struct ParsedBlock {
    std::string_view text;
    RowBlock rows;
    Occurrences badRows;
    RecordScan scan;
};

class CsvReader {
public:
    explicit CsvReader(TableBuilder& table) : table_(table), options_(table.options()) {}

    void read(InputFile& file, const std::string& name) {
        LineBlocks blocks(file, csvSampleBytes);
        std::string first;
        blocks.next(first);
        blocks.setBlockBytes(options_.blockBytes);
        layout_ = layoutOfCsv(first, options_.import, table_.guide());
        table_.beginSource(name, layout_, layout_.separator == ',');
        // A row may stop before the unnamed columns that a spreadsheet leaves at the end.
        for (fewestFields_ = layout_.header.size(); layout_.header[fewestFields_ - 1].empty();)
            --fewestFields_;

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
        reportLayout();
    }

private:
    /// Records that start up to `headerLine` are passed over.
    ParsedBlock parse(std::string_view text, std::size_t headerLine) const {
        ParsedBlock block{text, table_.newBlock()};
        block.scan =
            scanRecords(text, layout_.separator,
                        [&](std::span<const std::string_view> fields, std::size_t line) {
                            return line <= headerLine ? std::string() : addRow(fields, line, block);
                        });
        block.rows.close();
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
        block.rows.add(fields, line);
        return {};
    }

    void commit(ParsedBlock& block) {
        const std::string joined =
            unfinished_.empty() ? "" : std::exchange(unfinished_, {}).append(block.text);
        if (!joined.empty())
            block = parse(joined, 0);
        if (!block.scan.error.message.empty())
            throw Failure(block.scan.error, Place{.line = linesRead_ + block.scan.lineCount + 1});
        longRecords_.append(block.scan.longRecords, linesRead_);
        table_.add(std::move(block.rows), linesRead_);
        linesRead_ += block.scan.lineCount;
        unfinished_ = block.scan.unfinished;
    }

    void reportLayout() {
        if (layout_.separator != ',')
            table_.reportOnSource(
                Severity::Note, Topic::Layout,
                compose("fields are split at ",
                        layout_.separator == '\t' ? "tabs" : cited({&layout_.separator, 1})));
        if (longRecords_.count() > 0)
            table_.reportOnSource(
                Severity::Note, Topic::Layout,
                compose(counted(longRecords_.count(), "row"),
                        " with a line break inside quotes: ", longRecords_.places()),
                longRecords_.count());
    }

    TableBuilder& table_;
    const LoadOptions& options_;
    CsvLayout layout_;
    std::size_t fewestFields_ = 0;
    Occurrences longRecords_;
    std::size_t linesRead_ = 0;
    std::string unfinished_;
};

} // namespace

void readCsv(InputFile& file, const std::string& name, TableBuilder& table) {
    CsvReader(table).read(file, name);
}

} // namespace dltl::core
