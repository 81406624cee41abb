// How a file is to be read.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace dltl::core {

/// The user's choices. An empty one is worked out from the file.
struct ImportOptions {
    std::string caseColumn;
    std::string activityColumn;
    std::string timeColumn;
    std::string dateFormat;
    std::string decimalMark; ///< `point` or `comma`.
    std::string separator;
    std::string encoding;
    std::string classifier;
    std::string lifecycle;
    std::vector<std::string> atomColumns;
    std::string timeZone;
    std::string asOf;

    std::string startColumn;
    std::string timeOfDayColumn;
    std::string resourceColumn;
    std::string lifecycleColumn;
    std::string orderBy; ///< The column that breaks ties in time.
    std::string order;   ///< `file` keeps the file's order; `time` is the default.
    std::string sheet;
    std::vector<std::string> types;     ///< Each is `COLUMN=text`, `number`, `date` or `boolean`.
    std::vector<std::string> moreFiles; ///< Paths whose events join those of the first file.
    std::string caseTable;              ///< The path of a table with a row for each case.
    bool keepsExactNames = false;
    bool dropsDuplicates = false;
    bool skipsBadRows = false;

    bool operator==(const ImportOptions&) const = default;
};

/// The options that hold one text, by their names as flags and in a workspace.
inline constexpr auto importOptionFields =
    std::to_array<std::pair<std::string_view, std::string ImportOptions::*>>({
        {"case", &ImportOptions::caseColumn},
        {"activity", &ImportOptions::activityColumn},
        {"timestamp", &ImportOptions::timeColumn},
        {"date-format", &ImportOptions::dateFormat},
        {"decimal", &ImportOptions::decimalMark},
        {"separator", &ImportOptions::separator},
        {"encoding", &ImportOptions::encoding},
        {"classifier", &ImportOptions::classifier},
        {"lifecycle", &ImportOptions::lifecycle},
        {"time-zone", &ImportOptions::timeZone},
        {"as-of", &ImportOptions::asOf},
    });

struct LoadOptions {
    int threads = 0; ///< 0: every core. The log and its report are the same on any number.
    std::size_t blockBytes = std::size_t{512} << 10; ///< What one thread parses at a time.
    ImportOptions import;
};

} // namespace dltl::core
