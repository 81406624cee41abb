// Synthea's CSV export: a file of patients, and one for each kind of event.
#include "base/number_text.h"
#include "log/import/several_files.h"
#include "log/synthea/synthea_readers.h"

namespace dltl::core {
namespace {

constexpr std::string_view patientsTable = "patients";
/// In the order of `ClinicalKind`.
constexpr auto eventTables =
    std::to_array<std::string_view>({"encounters", "conditions", "allergies", "observations",
                                     "procedures", "medications", "immunizations", "careplans"});

/// One file, with all its cells as text. The versions of Synthea differ in their columns.
class SyntheaTable {
public:
    SyntheaTable(const Source& source, const LoadOptions& given, Job& job, ImportReport& report)
        : source_(source) {
        const LoadOptions options{
            given.threads, given.blockBytes, {.encoding = given.import.encoding}};
        const TableGuide guide{
            [](const auto&) { return true; },
            [](const auto& names) { return std::vector(names.size(), Expected::Names); }};
        if (source.preview(options.import, guide, job).firstRows.empty())
            return;
        ImportReport own;
        table_ = readTables({source}, options, guide, job, own);
        for (const ImportReport::Finding& finding : own.findings)
            if (finding.message.severity != Severity::Note)
                report.warn(finding.topic, compose("in ", source.fileName(), ", ", finding.message),
                            finding.count);
    }

    /// The first of these that it has, or null.
    const Column* find(std::initializer_list<std::string_view> names) const {
        for (const std::string_view name : names)
            for (const Column& column : table_.columns)
                if (equalsIgnoringCase(column.name, name))
                    return &column;
        return nullptr;
    }

    const Column* require(std::initializer_list<std::string_view> names) const {
        if (find(names) == nullptr && table_.rowCount > 0)
            throw source_.placed(Failure(
                concat("this is not as Synthea writes it: it has no column ", *names.begin())));
        return find(names);
    }

    /// Fills these members of a record from these columns, for each row.
    template <typename Record>
    void forEach(Record record,
                 std::initializer_list<std::pair<std::string_view Record::*, const Column*>> fields,
                 const std::function<void(Record, EventIndex)>& take) const {
        for (EventIndex row = 0; row < table_.rowCount; ++row) {
            for (const auto& [member, column] : fields)
                record.*member = column != nullptr ? column->at(row).text() : "";
            try {
                take(record, row);
            } catch (const Failure& failure) {
                throw source_.placed(
                    Failure(failure.diagnostic(), Place{.line = table_.lines.lineOf(row)}));
            }
        }
    }

private:
    const Source& source_;
    Table table_;
};

void readPatients(const SyntheaTable& table, PatientRecords& records) {
    table.forEach<Patient>({},
                           {{&Patient::id, table.require({"Id"})},
                            {&Patient::birthDate, table.require({"BIRTHDATE"})},
                            {&Patient::deathDate, table.find({"DEATHDATE"})},
                            {&Patient::gender, table.find({"GENDER"})},
                            {&Patient::race, table.find({"RACE"})},
                            {&Patient::ethnicity, table.find({"ETHNICITY"})},
                            {&Patient::marital, table.find({"MARITAL"})},
                            {&Patient::income, table.find({"INCOME"})}},
                           [&](const Patient& patient, EventIndex) { records.add(patient); });
}

void readClinicalEvents(const SyntheaTable& table, ClinicalKind kind, PatientRecords& records) {
    using Event = ClinicalEvent;
    const Column* types = table.find({"TYPE"});
    table.forEach<Event>(
        {kind},
        {{&Event::patient, table.require({"PATIENT"})},
         {&Event::encounter, table.require({kind == ClinicalKind::Encounter ? "Id" : "ENCOUNTER"})},
         {&Event::time, table.require({"START", "DATE"})},
         {&Event::stop, table.find({"STOP"})},
         {&Event::description, table.require({"DESCRIPTION"})},
         {&Event::system, table.find({"SYSTEM"})},
         {&Event::code, table.require({"CODE"})},
         {&Event::category, table.find({"CATEGORY"})},
         {&Event::value, table.find({"VALUE"})},
         {&Event::unit, table.find({"UNITS"})},
         {&Event::reason, table.find({"REASONDESCRIPTION"})},
         {&Event::reasonCode, table.find({"REASONCODE"})},
         {&Event::cost, table.find({"TOTALCOST", "BASE_COST", "BASE_ENCOUNTER_COST", "COST"})},
         {&Event::encounterClass, table.find({"ENCOUNTERCLASS"})},
         {&Event::provider, table.find({"PROVIDER"})}},
        [&](Event event, EventIndex row) {
            if (types != nullptr ? types->at(row).text() != "numeric" : !parseFloat(event.value))
                std::swap(event.value, event.answer);
            records.add(event);
        });
}

} // namespace

std::string syntheaTableOf(std::string_view path) {
    path.remove_prefix(path.find_last_of("/\\") + 1);
    removeSuffix(path, ".gz");
    if (!removeSuffix(path, ".csv"))
        return {};
    for (const std::string_view table : eventTables)
        if (equalsIgnoringCase(path, table))
            return std::string(table);
    return std::string(equalsIgnoringCase(path, patientsTable) ? patientsTable : "");
}

void readSyntheaTables(const std::vector<Source>& sources, const LoadOptions& options,
                       PatientRecords& records, Job& job, ImportReport& report) {
    std::vector<std::string> lacking(eventTables.begin(), eventTables.end());
    for (std::size_t i = 0; i < sources.size(); ++i) {
        job.beginStep(i, sources.size());
        const std::string name = syntheaTableOf(sources[i].fileName());
        const SyntheaTable table(sources[i], options, job, report);
        if (name == patientsTable)
            readPatients(table, records);
        else if (std::erase(lacking, name) > 0)
            readClinicalEvents(table,
                               static_cast<ClinicalKind>(std::ranges::find(eventTables, name) -
                                                         eventTables.begin()),
                               records);
        else
            throw sources[i].placed(Failure(
                concat("the export has two files of ", name, ", which would double the events")));
    }
    job.beginStep(0, 1);
    if (!lacking.empty())
        report.warn(ImportReport::Topic::MissingValues,
                    concat("the export has no file of ", citedList(lacking),
                           ", so the log has no such events"),
                    lacking.size());
}

} // namespace dltl::core
