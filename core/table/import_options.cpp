#include "table/import_options.h"

#include "base/diagnostic.h"

#include <algorithm>
#include <array>

namespace dltl::core {
namespace {

using Given = ImportOptions;

constexpr auto allImportOptions = std::to_array<ImportOption>({
    {"log-file", &Given::moreFiles, TableLogs | SyntheaLogs, "FILE", {}}, // Each program has its
                                                                          // own flag.
    {"case-table", &Given::caseTable, ImportedLogs, "FILE",
     "A table with a row of attributes for each case."},
    {"sheet", &Given::sheet, Workbooks, "NAME", "The workbook's sheet that holds the log."},
    {"table", &Given::table, Databases, "NAME", "The database's table or view that holds the log."},
    {"query", &Given::query, Databases, "SQL", "A SELECT that gives the log from the database."},
    {"object-type", &Given::objectType, ObjectLogs, "NAME",
     "OCEL: the type of the objects that are the cases."},
    {"case", &Given::caseColumns, TableLogs, "COLUMN",
     "Tables: the column of case ids; repeat it for an id of several columns."},
    {"activity", &Given::activityColumn, TableLogs, "COLUMN", "Tables: the column of activities."},
    {"timestamp", &Given::timeColumn, TableLogs, "COLUMN", "Tables: the column of times, or none."},
    {"time-of-day", &Given::timeOfDayColumn, TableLogs, "COLUMN",
     "Tables: the column with the time of day of those times."},
    {"start", &Given::startColumn, TableLogs | ObjectLogs, "COLUMN",
     "Tables: the column of start times."},
    {"resource", &Given::resourceColumn, TableLogs | ObjectLogs, "COLUMN",
     "Tables: the column of people."},
    {"lifecycle-column", &Given::lifecycleColumn, TableLogs | ObjectLogs, "COLUMN",
     "Tables: the column of transitions, such as start and complete."},
    {"order-by", &Given::orderBy, TableLogs | ObjectLogs, "COLUMN",
     "Tables: the column that orders events of the same time."},
    {"order", &Given::order, ImportedLogs & ~SyntheaLogs, "ORDER",
     "The order of a case's events: time (the default) or file."},
    {"type", &Given::types, TableLogs | ObjectLogs | CaseTables, "COLUMN=TYPE",
     "Tables: read a column as text, number, date or boolean; may be repeated."},
    {"date-format", &Given::dateFormat, TableLogs | ObjectLogs | CaseTables, "FORMAT",
     "Tables: dmy, mdy, ymd, unix, unix-ms, excel, julian, or a pattern such as '%d/%m/%Y %H:%M'."},
    {"decimal", &Given::decimalMark, TableLogs | ObjectLogs | CaseTables, "MARK",
     "Tables: the decimal mark, point or comma."},
    {"separator", &Given::separator, CsvLogs, "SEP",
     "CSV: comma, semicolon, tab, or one character."},
    {"encoding", &Given::encoding,
     ModLogs | XesLogs | CsvLogs | ObjectLogs | SyntheaLogs | CaseTables, "NAME",
     "The log's encoding, such as windows-1252, if it is not UTF-8."},
    {"exact-names",
     &Given::keepsExactNames,
     TableLogs | SyntheaLogs,
     {},
     "Tables: keep apart activities and people that differ in letter case or spacing."},
    {"drop-duplicates",
     &Given::dropsDuplicates,
     TableLogs,
     {},
     "Tables: keep only the first of identical rows."},
    {"merge-overlap",
     &Given::mergesOverlap,
     TableLogs,
     {},
     "Tables: count once the rows that several files hold."},
    {"skip-bad-rows",
     &Given::skipsBadRows,
     TableLogs | CaseTables,
     {},
     "Tables: list and skip rows with too few or too many fields."},
    {"classifier", &Given::classifier, XesLogs, "NAME",
     "XES: one of the log's classifiers, or keys, as the activity."},
    {"lifecycle", &Given::lifecycle, ImportedLogs & ~SyntheaLogs, "VALUE",
     "Keep only events with this transition, such as complete."},
    {"time-zone", &Given::timeZone, ImportedLogs, "NAME",
     "Convert times to this zone, such as Europe/Rome; read plain ones in it."},
    {"as-of", &Given::asOf, ImportedLogs, "TIME",
     "Check as of this time, or the end of this day; leave out later events."},
    {"atom", &Given::atomColumns, ImportedLogs, "COLUMN",
     "Make this column's values atoms too; may be repeated."},
});

/// "XES, CSV and Excel"
std::string namesOfKinds(unsigned kinds) {
    std::vector<std::string> names;
    for (const auto& [kind, name] : {std::pair(ModLogs, ".mod"),
                                     {XesLogs, "XES"},
                                     {CsvLogs, "CSV"},
                                     {Workbooks, "Excel"},
                                     {Databases, "database"},
                                     {ObjectLogs, "OCEL"},
                                     {SyntheaLogs, "Synthea"}})
        if ((kinds & kind) != 0)
            names.emplace_back(name);
    const std::string last = names.back();
    names.pop_back();
    return names.empty() ? last : concat(join(names, ", "), " and ", last);
}

} // namespace

std::vector<std::string> ImportOption::valuesIn(const ImportOptions& options) const {
    if (isList())
        return options.*std::get<List>(field);
    const std::string value = !isSwitch()                        ? options.*std::get<Text>(field)
                              : options.*std::get<Switch>(field) ? "yes"
                                                                 : "";
    return value.empty() ? std::vector<std::string>() : std::vector{value};
}

void ImportOption::set(ImportOptions& options, std::vector<std::string> values) const {
    std::erase(values, "");
    if (isList())
        options.*std::get<List>(field) = std::move(values);
    else if (isSwitch())
        options.*std::get<Switch>(field) = !values.empty();
    else
        options.*std::get<Text>(field) = values.empty() ? "" : values.front();
}

std::span<const ImportOption> importOptionTable() {
    return allImportOptions;
}

const ImportOption& importOptionNamed(std::string_view name) {
    return allImportOptions.at(std::ranges::find(allImportOptions, name, &ImportOption::name) -
                               allImportOptions.begin());
}

std::vector<std::string> typesWith(std::vector<std::string> types, const std::string& chosen) {
    const auto columnOf = [](const std::string& type) { return type.substr(0, type.rfind('=')); };
    std::erase_if(types, [&](const std::string& type) {
        return chosen.empty() || columnOf(type) == columnOf(chosen);
    });
    types.push_back(chosen);
    return types;
}

std::vector<std::string> filesIn(const ImportOptions& options) {
    std::vector<std::string> paths;
    for (const ImportOption& option : allImportOptions)
        if (option.holdsPaths())
            std::ranges::copy(option.valuesIn(options), std::back_inserter(paths));
    return paths;
}

void refuseInapplicableOptions(const ImportOptions& options, unsigned kinds) {
    for (const ImportOption& option : allImportOptions)
        if ((option.appliesTo & kinds) == 0 && !option.valuesIn(options).empty())
            throw Failure(compose(option.name == "log-file" ? "repeating " : "",
                                  optionFlag(option.name), " applies only to ",
                                  namesOfKinds(option.appliesTo), " logs"));
}

} // namespace dltl::core
