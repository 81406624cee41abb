#include "table/csv/csv_records.h"

#include "base/limits.h"
#include "base/line_blocks.h"
#include "base/text.h"

#include <csv.h>

#include <algorithm>
#include <utility>

namespace dltl::core {
namespace {

/// libcsv, for one record at a time.
class QuotedRecord {
public:
    explicit QuotedRecord(char separator) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, separator);
        csv_set_blk_size(&parser_, 64 << 10);
        csv_set_term_func(&parser_, [](unsigned char c) { return c == '\n' ? 1 : 0; });
        csv_set_space_func(
            &parser_, [](unsigned char c) { return c == ' ' || c == '\t' || c == '\r' ? 1 : 0; });
    }
    QuotedRecord(const QuotedRecord&) = delete;
    QuotedRecord& operator=(const QuotedRecord&) = delete;
    ~QuotedRecord() { csv_free(&parser_); }

    bool isOpen() const { return isOpen_; }

    /// False if a quote is out of place.
    bool addLine(std::string_view line) {
        const bool isFirst = !isOpen_;
        if (parse(line, CSV_STRICT))
            return true;
        // People type 5" in a field with no quotes around it. That is fine in a record of one line;
        // in a longer one, a stray quote could swallow the rows up to the next.
        csv_set_opts(&parser_, 0);
        csv_fini(&parser_, nullptr, nullptr, nullptr);
        isOpen_ = false;
        return isFirst && parse(line, 0) && !isOpen_;
    }

    void viewFields(std::vector<std::string_view>& fields) const {
        std::size_t start = 0;
        for (const std::size_t end : ends_) {
            fields.push_back(std::string_view(text_).substr(start, end - start));
            start = end;
        }
    }

private:
    bool parse(std::string_view line, unsigned char options) {
        if (!std::exchange(isOpen_, true)) {
            text_.clear();
            ends_.clear();
        }
        csv_set_opts(&parser_, options);
        return csv_parse(&parser_, line.data(), line.size(), onField, onRecordEnd, this) ==
               line.size();
    }

    static void onField(void* data, std::size_t size, void* self) {
        auto& record = *static_cast<QuotedRecord*>(self);
        record.text_.append(static_cast<const char*>(data), size);
        record.ends_.push_back(record.text_.size());
    }
    static void onRecordEnd(int /*terminator*/, void* self) {
        static_cast<QuotedRecord*>(self)->isOpen_ = false;
    }

    csv_parser parser_{};
    std::string text_;
    std::vector<std::size_t> ends_;
    bool isOpen_ = false;
};

/// A line with no quote needs no parser, and libcsv would copy it byte by byte.
void splitPlain(std::string_view line, char separator, std::vector<std::string_view>& fields) {
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    for (bool more = true; more;) {
        const std::size_t end = line.find(separator);
        std::string_view field = line.substr(0, end);
        more = end != std::string_view::npos;
        line.remove_prefix(end + 1);
        while (!field.empty() && isBlank(field.back()))
            field.remove_suffix(1);
        while (!field.empty() && isBlank(field.front()))
            field.remove_prefix(1);
        fields.push_back(field);
    }
}

} // namespace

RecordScan scanRecords(std::string_view text, char separator, const RecordSink& sink) {
    const bool isAllText = isText(text);
    QuotedRecord quoted(separator);
    std::vector<std::string_view> fields;
    RecordScan scan{.unfinished = text};
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n') + 1);
        text.remove_prefix(line.size());
        fields.clear();
        if (scan.unfinished.size() - text.size() > limits::lineBytes + 2)
            scan.error.message = quoted.isOpen()
                                     ? "the quote that opens here is not closed within 16 MB"
                                     : lineTooLongMessage();
        else if (scan.isNotUtf8 = !isAllText && !isText(line); scan.isNotUtf8)
            scan.error = notUtf8Log();
        else if (!quoted.isOpen() && line.find('"') == std::string_view::npos)
            splitPlain(line, separator, fields);
        else if (!quoted.addLine(line))
            scan.error.message =
                "a quoted field that opens here is not closed properly; a quote inside "
                "one is written twice";
        else if (quoted.isOpen())
            continue;
        else
            quoted.viewFields(fields);

        if (std::any_of(fields.begin(), fields.end(),
                        [](std::string_view field) { return !field.empty(); }))
            scan.error.message = sink(fields, scan.lineCount + 1);
        if (!scan.error.message.empty())
            break;
        if (number > scan.lineCount + 1)
            scan.longRecords.add(scan.lineCount + 1);
        scan.lineCount = number;
        scan.unfinished = text;
    }
    return scan;
}

} // namespace dltl::core
