// Splits text into CSV records with libcsv, keeping count of lines.
#pragma once

#include "table/import_report.h"

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace dltl::core {

struct RecordScan {
    std::size_t lineCount = 0;   ///< Before `unfinished`, or before the faulty record.
    std::string_view unfinished; ///< From the start of a record whose quote is still open.
    Diagnostic error;            ///< About the line after those counted; no message if all is well.
    bool isNotUtf8 = false;      ///< Whether that is the error.
    Occurrences longRecords;     ///< Those of several lines.
};

/// Takes a record's fields, trimmed unless quoted, and its first line. It returns what is wrong
/// with the record, if anything, which ends the scan.
using RecordSink = std::function<std::string(std::span<const std::string_view>, std::size_t)>;

/// `text` is whole lines. Records with no content are skipped.
RecordScan scanRecords(std::string_view text, char separator, const RecordSink& sink);

} // namespace dltl::core
