// Splits text into CSV records, keeping count of lines.
#pragma once

#include "base/diagnostic.h"
#include "table/csv/field_ends.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dltl::core {

/// It reads RFC 4180, and what people type: spaces around fields, and a quote that is not doubled,
/// as in 5". Inside a field of several lines that is an error, since the field may be a mistake.
class CsvRecords {
public:
    /// `text` is whole lines.
    CsvRecords(std::string_view text, char separator);

    /// Moves to the next record with content. False at an error, at a quote that the text does not
    /// close, or at the end.
    bool next();

    /// Trimmed unless quoted. They last until `next`.
    std::span<const std::string_view> fields() const { return {fields_.data(), fieldCount_}; }
    /// The record as it is written.
    std::string_view text() const { return {start_, at_}; }
    /// Where the record starts, from 1. After the last, where the next one does.
    std::size_t line() const { return line_; }
    bool hasSeveralLines() const { return lineBreaks_ > 1; }

    // Once `next` has returned false:
    /// From the start of a record whose quote is still open.
    std::string_view unfinished() const { return {start_, end_}; }
    const Diagnostic& error() const { return error_; } ///< No message if all is well.
    bool isNotUtf8() const { return isNotUtf8_; }      ///< Whether that is the error.

private:
    bool readRecord();
    bool readQuoted(std::string_view& field);
    bool isTooLong(const char* end);
    const char* pastBlanks(const char* at) const;

    const char* start_;
    const char* at_;
    const char* end_; ///< Of the lines that are UTF-8.
    bool hasBadLine_ = false;
    char separator_;
    FieldEnds fieldEnds_;
    std::size_t line_ = 1;
    std::size_t lineBreaks_ = 0; ///< In the record, with the one at its end.
    std::vector<std::string_view> fields_;
    std::size_t fieldCount_ = 0;
    std::string unescaped_;
    Diagnostic error_;
    bool isNotUtf8_ = false;
};

/// Whether a record of several lines is more likely rows of `width` fields, joined by a stray quote
/// in the first and another in the last.
bool swallowsRows(std::string_view record, char separator, std::size_t fewestFields,
                  std::size_t width);

} // namespace dltl::core
