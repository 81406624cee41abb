// Results, saved for other programs. Each function returns the paths that it wrote.
#pragma once

#include "analysis/result.h"
#include "base/output_files.h"

namespace dltl::core {

/// Saves STEM.res, STEM.norm and STEM.forms, all or none. A trace has an empty cell where it was
/// outside the scope, and no row if it always was. Throws a Failure if there are no results.
std::vector<std::string> writeResults(const std::string& stem,
                                      const std::vector<ResultPtr>& results,
                                      ExistingFile existing = ExistingFile::Replace);

/// Saves STEM_trace_lengths.csv.
std::vector<std::string> writeTraceLengths(const std::string& stem, const EventLog& log,
                                           ExistingFile existing = ExistingFile::Replace);

enum class ResultFormat {
    Classic,    ///< As `writeResults`.
    CsvByTrace, ///< A row for each trace, and a column for each formula.
    CsvByRule,  ///< A row for each formula, with its counts.
};

/// Saves all the results, or throws a Failure that names the rule at fault and saves none.
std::vector<std::string> exportResults(const std::vector<CheckedRule>& checked, ResultFormat format,
                                       const std::string& path);

} // namespace dltl::core
