// What a file is, going by its first bytes, since names often mislead.
#pragma once

#include "base/input_file.h"
#include "table/zip_archive.h"

namespace dltl::core {

enum class Content {
    Text, ///< Nothing shows it to be anything else.
    Xes,
    Zip,
    Parquet,
    Sqlite,
    Ocel, ///< As JSON or XML.
    Fhir,
};

/// Starts the file's conversion from `encoding`. Throws a Failure that says what the file is, if
/// that is no kind of log. `name` is that of the file, or of the member of an archive.
Content contentOf(InputFile& file, std::string_view name, const std::string& encoding);

/// Throws such a Failure if it is another kind of document.
bool isWorkbook(const ZipArchive& archive, Job& job);

} // namespace dltl::core
