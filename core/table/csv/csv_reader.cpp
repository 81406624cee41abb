#include "table/csv/csv_reader.h"

#include "base/limits.h"
#include "base/line_blocks.h"
#include "base/pipeline.h"
#include "base/text.h"
#include "table/csv/csv_layout.h"
#include "table/csv/csv_records.h"

#include <algorithm>
#include <utility>

namespace dltl::core {
namespace {

using Topic = ImportReport::Topic;

struct ParsedBlock {
    std::string_view text;
    RowBlock rows;
    Occurrences badRows;
    std::vector<std::size_t> badLines;
    Occurrences longRecords;   ///< Those of several lines.
    std::size_t lineCount = 0; ///< Before `unfinished`, or before the faulty record.
    std::string_view unfinished;
    Diagnostic error;
};

constexpr std::size_t mostBadLines = 1'000;

class CsvReader {
public:
    explicit CsvReader(TableBuilder& table) : table_(table), options_(table.options()) {}

    void read(InputFile& file, const std::string& name) {
        LineBlocks blocks(file, csvSampleBytes);
        std::string first;
        blocks.next(first);
        layout_ = layoutOfCsv(first, options_.import, table_.guide());
        table_.beginSource(name, layout_, layout_.separator);
        // A block's cells take about as much memory as its text. Each block also costs something
        // for each column, so it must hold enough rows.
        const std::size_t forWidth = std::max<std::size_t>(1, layout_.columns.size() / 100);
        blocks.setBlockBytes((options_.blockBytes * forWidth + 1) / 2);
        // A row may stop before the unnamed columns that a spreadsheet leaves at the end.
        for (fewestFields_ = layout_.header.size(); layout_.header[fewestFields_ - 1].empty();)
            --fewestFields_;

        ParsedBlock start = parse(first, layout_.headerLine);
        commit(start);
        // A row has at least a byte for each field, however many blank lines the sample has.
        bytesInLine_ = std::max(fewestFields_,
                                1 + first.size() * 9 / 10 / std::max<std::size_t>(linesRead_, 1));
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
        ParsedBlock block{text, table_.newBlock(text)};
        block.rows.reserve(text.size() / bytesInLine_ + 1);
        CsvRecords records(text, layout_.separator);
        while (block.error.message.empty() && records.next())
            if (records.line() > headerLine)
                addRow(records, block);
        if (block.error.message.empty())
            block.error = records.error();
        block.lineCount = records.line() - 1;
        block.unfinished = records.unfinished();
        block.rows.close();
        return block;
    }

    void addRow(const CsvRecords& record, ParsedBlock& block) const {
        const std::span<const std::string_view> fields = record.fields();
        const std::size_t width = layout_.columns.size();
        const std::span<const std::string_view> extra =
            fields.subspan(std::min(width, fields.size()));
        if (record.hasSeveralLines() &&
            swallowsRows(record.text(), layout_.separator, fewestFields_, width)) {
            block.error.message =
                concat("the quote that opens in this row would swallow ",
                       counted(std::ranges::count(record.text(), '\n') - 1, "more line"),
                       ", which seem to be rows; remove it or, if they are one value, put a space "
                       "after each separator in them");
        } else if (fields.size() >= fewestFields_ &&
                   std::ranges::all_of(extra,
                                       [](std::string_view field) { return field.empty(); })) {
            block.rows.add(fields, record.line());
            if (record.hasSeveralLines())
                block.longRecords.add(record.line());
        } else if (options_.import.skipsBadRows) {
            block.badRows.add(record.line(), trimmed(record.text()));
            block.badLines.push_back(record.line());
        } else {
            block.error =
                compose("the header has ", width, " fields, but this row has ", fields.size(),
                        fields.size() > width
                            ? "; a value that holds the separator needs double quotes"
                            : "; the file may be truncated, or the row may be a note to remove",
                        "; ", optionFlag("skip-bad-rows"), " lists such rows and skips them");
        }
    }

    void commit(ParsedBlock& block) {
        const std::string joined =
            unfinished_.empty() ? "" : std::exchange(unfinished_, {}).append(block.text);
        if (!joined.empty())
            block = parse(joined, 0);
        if (!block.error.message.empty())
            throw Failure(block.error, Place{.line = linesRead_ + block.lineCount + 1});
        badRows_.append(block.badRows, linesRead_);
        for (const std::size_t line : block.badLines)
            if (badLines_.size() < mostBadLines)
                badLines_.push_back(concat(linesRead_ + line));
        longRecords_.append(block.longRecords, linesRead_);
        table_.add(std::move(block.rows), linesRead_);
        linesRead_ += block.lineCount;
        unfinished_ = block.unfinished;
    }

    void reportLayout() {
        if (layout_.separator != ',')
            table_.reportOnSource(
                Severity::Note, Topic::Layout,
                compose("fields are split at ",
                        layout_.separator == '\t' ? "tabs" : cited({&layout_.separator, 1})));
        if (badRows_.count() > 0)
            table_.reportOnSource(
                Severity::Warning, Topic::SkippedRows,
                compose("skipped ", counted(badRows_.count(), "row"),
                        " with more or fewer fields than the header: ", badRows_.places(),
                        badRows_.count() > 5
                            ? concat("; ", badRows_.count() > mostBadLines ? "the first " : "all ",
                                     "are at lines ", join(badLines_, ", "))
                            : ""),
                badRows_.count());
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
    std::size_t bytesInLine_ = limits::lineBytes; ///< A low guess, once some are read.
    Occurrences badRows_;
    std::vector<std::string> badLines_;
    Occurrences longRecords_;
    std::size_t linesRead_ = 0;
    std::string unfinished_;
};

} // namespace

void readCsv(InputFile& file, const std::string& name, TableBuilder& table) {
    CsvReader(table).read(file, name);
}

} // namespace dltl::core
