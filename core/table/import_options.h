// How a file is to be read.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace dltl::core {

/// The user's choices. An empty one is worked out from the file.
struct ImportOptions {
    std::vector<std::string> caseColumns; ///< Together they are the case id.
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
    std::string table;                  ///< Of a database.
    std::string query;
    std::string objectType; ///< What a case is, in an object-centric log.
    bool keepsExactNames = false;
    bool dropsDuplicates = false;
    bool skipsBadRows = false;
    bool mergesOverlap = false; ///< Unlike `dropsDuplicates`, it keeps the repeats within one file.

    /// With no choice made. Further files are part of the log, and stay.
    ImportOptions withoutChoices() const {
        return {.moreFiles = moreFiles, .mergesOverlap = mergesOverlap && !moreFiles.empty()};
    }

    bool operator==(const ImportOptions&) const = default;
};

/// Bits for what an option can apply to.
enum SourceKinds : std::uint16_t {
    ModLogs = 1,
    XesLogs = 2,
    CsvLogs = 4,
    Workbooks = 8,
    CaseTables = 16,
    Frames = 32, ///< And Parquet files.
    Databases = 64,
    ObjectLogs = 128, ///< OCEL.
    SyntheaLogs = 256,
    TableLogs = CsvLogs | Workbooks | Frames | Databases,
    ImportedLogs = TableLogs | XesLogs | ObjectLogs | SyntheaLogs,
};

/// One of the options, for all that lists them: flags, workspaces, Python and reports.
struct ImportOption {
    using Text = std::string ImportOptions::*;
    using List = std::vector<std::string> ImportOptions::*;
    using Switch = bool ImportOptions::*;

    std::string_view name; ///< As a flag and in a workspace.
    std::variant<Text, List, Switch> field;
    unsigned appliesTo;
    std::string_view valueName; ///< In --help.
    std::string_view help;

    bool isList() const { return std::holds_alternative<List>(field); }
    bool isSwitch() const { return std::holds_alternative<Switch>(field); }
    bool holdsPaths() const { return valueName == "FILE"; }

    /// None if the option is not given; "yes" for a switch that is on.
    std::vector<std::string> valuesIn(const ImportOptions& options) const;
    /// Any value turns a switch on.
    void set(ImportOptions& options, std::vector<std::string> values) const;
};

std::span<const ImportOption> importOptionTable();
/// There must be one of that name.
const ImportOption& importOptionNamed(std::string_view name);

/// With this `COLUMN=type` in place of any for its column; none at all if it is empty.
std::vector<std::string> typesWith(std::vector<std::string> types, const std::string& chosen);

/// The paths that the options name.
std::vector<std::string> filesIn(const ImportOptions& options);

/// Throws a Failure if an option applies to none of these `SourceKinds`, since ignoring it would
/// let the user believe that it took effect.
void refuseInapplicableOptions(const ImportOptions& options, unsigned kinds);

struct LoadOptions {
    int threads = 0; ///< 0: every core. The log and its report are the same on any number.
    std::size_t blockBytes = std::size_t{512} << 10; ///< What one thread parses at a time.
    ImportOptions import;
    bool keepsRows = false; ///< Fills `Traces::sourceRows`.
};

} // namespace dltl::core
