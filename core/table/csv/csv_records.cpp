#include "table/csv/csv_records.h"

#include "base/limits.h"
#include "base/line_blocks.h"
#include "base/text.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace dltl::core {
namespace {

bool isPadding(char c) {
    return c <= ' ' && (c == ' ' || c == '\t' || c == '\r');
}

/// The next quote or line feed, of which there must be one. It looks at eight bytes at a time.
const char* nextQuote(const char* at, const char* end) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    // Exact up to the lowest zero byte.
    const auto zeroBytes = [](std::uint64_t word) { return (word - ones) & ~word & (ones << 7); };
    for (; std::endian::native == std::endian::little && end - at >= 8; at += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, at, sizeof word);
        if (const std::uint64_t found =
                zeroBytes(word ^ (ones * '"')) | zeroBytes(word ^ (ones * '\n')))
            return at + std::countr_zero(found) / 8;
    }
    while (*at != '"' && *at != '\n')
        ++at;
    return at;
}

/// Only a program that writes CSV doubles a quote. A field that is `""` may be an empty one.
bool hasDoubledQuote(std::string_view record, char separator) {
    const auto isBound = [&](char c) { return c == separator || c == '\n' || c == '\r'; };
    for (std::size_t at = 0; (at = record.find("\"\"", at)) != std::string_view::npos; at += 2)
        if ((at > 0 && !isBound(record[at - 1])) || !isBound(record[at + 2]))
            return true;
    return false;
}

} // namespace

CsvRecords::CsvRecords(std::string_view text, char separator)
    : start_(text.data()), at_(start_), end_(start_ + text.size()), hasBadLine_(!isText(text)),
      separator_(separator), fieldEnds_(text, separator) {
    if (!hasBadLine_)
        return;
    for (std::size_t length = 0; isText(text.substr(0, length = text.find('\n') + 1));)
        text.remove_prefix(length);
    end_ = text.data();
}

[[gnu::flatten]] bool CsvRecords::next() {
    while (readRecord())
        if (std::ranges::any_of(fields(), [](std::string_view field) { return !field.empty(); }))
            return true;
    isNotUtf8_ = hasBadLine_ && error_.message.empty();
    if (isNotUtf8_)
        error_ = notUtf8Log();
    return false;
}

const char* CsvRecords::pastBlanks(const char* at) const {
    while (isPadding(*at) && *at != separator_)
        ++at;
    return at;
}

bool CsvRecords::readRecord() {
    line_ += lineBreaks_;
    lineBreaks_ = 0;
    start_ = at_;
    if (at_ == end_)
        return false;
    unescaped_.clear();
    const char* at = at_;
    std::size_t count = 0;
    do {
        if (count == fields_.size())
            fields_.emplace_back();
        std::string_view& field = fields_[count++];
        const char* const begin = *at > ' ' ? at : pastBlanks(at);
        if (*begin == '"') {
            at_ = begin;
            if (!readQuoted(field))
                return false;
            at = at_;
        } else {
            const char* end = at = fieldEnds_.from(begin);
            while (end > begin && isPadding(end[-1]))
                --end;
            field = {begin, end};
        }
    } while (*at++ != '\n');
    at_ = at;
    fieldCount_ = count;
    const bool fits = !isTooLong(at);
    ++lineBreaks_;
    return fits;
}

bool CsvRecords::isTooLong(const char* end) {
    if (static_cast<std::size_t>(end - start_) <= limits::lineBytes + 2)
        return false;
    error_.message = std::find(start_, end, '\n') - start_ <= std::ptrdiff_t{limits::lineBytes}
                         ? "the quote that opens here is not closed within 16 MB"
                         : lineTooLongMessage();
    return true;
}

/// From the opening quote to the separator or line feed after the closing one.
bool CsvRecords::readQuoted(std::string_view& field) {
    const char* const begin = at_ + 1;
    const char* uncopied = begin;
    const std::size_t copyStart = unescaped_.size();
    bool hasLoneQuote = false;
    bool hasLineBreak = false;
    for (const char* at = begin;; ++at) {
        at = nextQuote(at, end_);
        if (*at == '\n') {
            hasLineBreak = true;
            ++lineBreaks_;
        } else if (at[1] == '"') {
            // Earlier fields point into the buffer, so it must never grow under them.
            if (unescaped_.empty())
                unescaped_.reserve(end_ - start_);
            unescaped_.append(uncopied, ++at);
            uncopied = at + 1;
        } else if (at_ = pastBlanks(at + 1); *at_ == separator_ || *at_ == '\n') {
            field = uncopied == begin
                        ? std::string_view(begin, at)
                        : std::string_view(unescaped_.append(uncopied, at)).substr(copyStart);
            return true;
        } else {
            hasLoneQuote = true;
        }
        if (hasLoneQuote && hasLineBreak)
            error_.message = "a quoted field that opens here is not closed properly; a quote "
                             "inside one is written twice";
        if (isTooLong(at) || !error_.message.empty() || at + 1 == end_)
            return false;
    }
}

bool swallowsRows(std::string_view record, char separator, std::size_t fewestFields,
                  std::size_t width) {
    // Prose has a space after each comma. So may rows, but then the first has too.
    const auto isSpaced = [&](std::string_view line) {
        for (std::size_t at = 0; (at = line.find(separator, at)) != std::string_view::npos;)
            if (++at < line.size() && !isPadding(line[at]))
                return false;
        return true;
    };
    const auto widthOf = [&](std::string_view line) {
        return 1 + static_cast<std::size_t>(std::ranges::count(line, separator));
    };
    const std::string_view first = record.substr(0, record.find('\n'));
    if (widthOf(first) < fewestFields || hasDoubledQuote(record, separator))
        return false;
    std::size_t rows = 0;
    std::size_t others = 0;
    for (const std::string_view line : split(record.substr(first.size()), '\n')) {
        const std::size_t fields = widthOf(line);
        if (fields >= fewestFields && fields <= std::max(width, widthOf(first)) &&
            (isSpaced(first) || !isSpaced(line)))
            ++rows;
        else if (!trimmed(line).empty())
            ++others;
    }
    return rows > others;
}

} // namespace dltl::core
