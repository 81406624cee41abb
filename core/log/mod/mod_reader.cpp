#include "log/mod/mod_reader.h"

#include "base/limits.h"
#include "base/line_blocks.h"
#include "base/number_text.h"
#include "base/pipeline.h"
#include "base/text.h"
#include "log/mod/event_table.h"
#include "log/mod/mod_cells.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace dltl::core {
namespace {

constexpr std::size_t mostWarnings = 20;

/// Takes the first line off `block`, without its line end.
std::string_view takeLine(std::string_view& block) {
    std::string_view line = block.substr(0, block.find('\n'));
    block.remove_prefix(line.size() + 1);
    if (line.ends_with('\r'))
        line.remove_suffix(1);
    return line;
}

/// The events of one block. Its line numbers count from the start of the block.
class BlockParser {
public:
    BlockParser(const std::vector<Column>& header, std::string_view block)
        : table(header.size()), header_(header) {
        const bool isAllText = isText(block);
        while (!block.empty() && error.message.empty()) {
            const std::string_view line = takeLine(block);
            ++lineCount;
            if (line.size() > limits::lineBytes)
                error.message = lineTooLongMessage();
            else if (!isAllText && !isText(line))
                error = notUtf8Log();
            else
                parseEvent(line);
        }
    }

    EventTable table;
    std::size_t lineCount = 0;
    std::vector<Diagnostic> warnings;
    std::size_t warningCount = 0;
    Diagnostic error; ///< About the last line counted.

private:
    void parseEvent(std::string_view line) {
        const std::size_t comma = line.find(',');
        if (comma == std::string_view::npos) {
            if (!trimmed(line).empty())
                error.message =
                    concat("expected a trace id, a comma and the values, but found ", cited(line));
            return;
        }
        const std::string_view id = trimmed(line.substr(0, comma));
        if (id.empty())
            warn("the event has no trace id; it joins the trace ''");
        table.addEvent(id);

        std::string_view rest = line.substr(comma + 1);
        for (std::size_t column = 0; column < header_.size(); ++column) {
            const std::size_t end = rest.find('&');
            if ((end == std::string_view::npos) != (column + 1 == header_.size())) {
                error.message =
                    concat("expected ", header_.size(), " values split by '&', but found ",
                           std::count(line.begin() + comma, line.end(), '&') + 1);
                return;
            }
            addCell(column, trimmed(rest.substr(0, end)));
            rest.remove_prefix(end + 1); // At the last cell, this is 0.
        }
    }

    void addCell(std::size_t index, std::string_view cell) {
        ModColumn& column = table.columns[index];
        const ColumnType type = header_[index].type;
        if (!header_[index].isCoded()) {
            const std::optional<double> number = parseFloat(cell);
            if (!number && !cell.empty())
                warnOfCell(index, cellText(cited(cell), "a value"), " is not a number; using 0");
            column.numbers.push_back(number.value_or(0));
            return;
        }
        column.codes.push_back(column.texts.intern(cell));
        if (type == ColumnType::Boolean || type == ColumnType::Dictionary)
            if (const std::optional<Diagnostic> fault = modCellFault(type, cell))
                warnOfCell(index, *fault);
    }

    void warnOfCell(std::size_t column, const auto&... fault) {
        warn("in column ", header_[column].name, ", ", fault...);
    }

    void warn(const auto&... parts) {
        if (++warningCount > mostWarnings)
            return;
        Diagnostic& added = warnings.emplace_back(compose(parts...));
        added.severity = Severity::Warning;
        added.place.line = lineCount;
    }

    const std::vector<Column>& header_;
};

class ModReader {
public:
    ModReader(InputFile& file, const LoadOptions& options)
        : path_(file.path()), threads_(options.threads), blocks_(file, options.blockBytes) {}

    LoadedLog read() {
        std::string afterHeader = readHeader();
        EventTable table(columns_.size());
        runOrderedPipeline<std::string>(
            threads_,
            [&](std::string& block) {
                if (afterHeader.empty())
                    return blocks_.next(block);
                block = std::exchange(afterHeader, {});
                return true;
            },
            [&](const std::string& block) { return BlockParser(columns_, block); },
            [&](BlockParser& part) { commit(part, table); });

        if (table.eventCount == 0)
            throw Failure("the log is empty: it has a header but no events", Place{path_});
        if (warningCount_ > mostWarnings)
            warnings_.push_back(
                warning(concat(grouped(warningCount_ - mostWarnings), " more warnings like these"),
                        Place{path_}));
        LoadedLog loaded{assemble(table)};
        for (Diagnostic& found : warnings_)
            loaded.report.findings.push_back(
                {ImportReport::Topic::UnreadableValues,
                 found.place.line > 0 ? 1 : warningCount_ - mostWarnings, std::move(found)});
        return loaded;
    }

private:
    /// Returns the rest of the header's block.
    std::string readHeader() {
        for (std::string block; blocks_.next(block);) {
            for (std::string_view rest = block; !rest.empty();) {
                const std::string_view line = takeLine(rest);
                const Place place{path_, ++linesRead_};
                if (line.size() > limits::lineBytes)
                    throw Failure(lineTooLongMessage(), place);
                if (!isText(line))
                    throw Failure(notUtf8Log(), place);
                if (!trimmed(line).empty()) {
                    columns_ = parseModHeader(line, place);
                    return std::string(rest);
                }
            }
        }
        throw Failure("the log is empty: it has no header and no events", Place{path_});
    }

    void commit(BlockParser& part, EventTable& table) {
        if (!part.error.message.empty())
            throw Failure(part.error, Place{path_, linesRead_ + part.lineCount});
        if (table.eventCount + part.table.eventCount > limits::events)
            throw Failure(
                concat("the log has more than the limit of ", grouped(limits::events), " events"),
                Place{path_});
        for (Diagnostic& found : part.warnings) {
            found.place = {path_, linesRead_ + found.place.line};
            if (warnings_.size() < mostWarnings)
                warnings_.push_back(std::move(found));
        }
        warningCount_ += part.warningCount;
        linesRead_ += part.lineCount;
        table.append(part.table);
    }

    std::shared_ptr<const EventLog> assemble(EventTable& table) {
        std::vector<std::string_view> ids(table.traceIds.size());
        for (std::size_t code = 0; code < ids.size(); ++code)
            ids[code] = table.traceIds[code];
        const TraceOrder order(ids, table.traceIds.storage(), table.runs);
        parallelFor(threads_, columns_.size(), [&](std::size_t index) {
            Column& column = columns_[index];
            ModColumn raw = std::move(table.columns[index]);
            column.numbers = order.arrange(std::move(raw.numbers));
            column.codes = order.arrange(std::move(raw.codes));
            column.storage = raw.texts.storage();
            column.values.reserve(raw.texts.size());
            for (std::size_t code = 0; code < raw.texts.size(); ++code)
                column.values.push_back(
                    decodeModCell(column.type, raw.texts[code], *raw.texts.storage()));
        });
        Origin origin{path_};
        for (const Column& column : columns_)
            if (column.type == ColumnType::Date)
                origin.roles.emplace(Role::Time, column.name);
        Traces traces = order.traces();
        if (table.runs.size() > traces.ids.size()) {
            std::vector<EventIndex> places(traces.starts.back());
            std::iota(places.begin(), places.end(), 0);
            traces.placesInFile = order.arrange(std::move(places));
        }
        return std::make_shared<const EventLog>(std::move(origin), std::move(traces),
                                                std::move(columns_));
    }

    std::string path_;
    int threads_;
    LineBlocks blocks_;
    std::vector<Column> columns_;
    std::size_t linesRead_ = 0;
    std::vector<Diagnostic> warnings_;
    std::size_t warningCount_ = 0;
};

} // namespace

LoadedLog readMod(InputFile& file, const LoadOptions& options) {
    return ModReader(file, options).read();
}

} // namespace dltl::core
