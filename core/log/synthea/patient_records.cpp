#include "log/synthea/patient_records.h"

#include "base/number_text.h"
#include "base/percent_encoding.h"
#include "base/ranges.h"
#include "calendar/time_zone.h"
#include "log/mapping/table_log.h"
#include "log/synthea/column_makers.h"
#include "log/synthea/synthea_columns.h"
#include "table/dates/dates.h"
#include "table/raw_table.h"

#include <QByteArray>
#include <chrono>
#include <utility>

namespace dltl::core {
namespace {

constexpr auto clinicalKindNames =
    std::to_array<std::string_view>({"Encounter", "Condition", "Allergy", "Observation",
                                     "Procedure", "Medication", "Immunization", "Care plan"});
constexpr auto demographicNames =
    std::to_array<std::string_view>({"case:Gender", "case:Race", "case:Ethnicity", "case:Marital"});
/// LOINC's for the question at which address the patient lives.
constexpr std::string_view addressCode = "56799-0";

/// Most of the CSV files name no system, since a kind of event implies it.
std::string_view codeSystemOf(const ClinicalEvent& event) {
    constexpr auto known = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"SNOMED CT", "SNOMED-CT"},
         {"SNOMED CT", "http://snomed.info/sct"},
         {"LOINC", "http://loinc.org"},
         {"RxNorm", "http://www.nlm.nih.gov/research/umls/rxnorm"},
         {"CVX", "http://hl7.org/fhir/sid/cvx"}});
    for (const auto& [name, spelling] : known)
        if (event.system == spelling)
            return name;
    if (!event.system.empty() && event.system != "Unknown")
        return event.system;
    const std::size_t digits = leadingDigits(event.code);
    if (digits == 0 || digits < event.code.size())
        return digits > 0 && event.code[digits] == '-' ? "LOINC" : "";
    return event.kind == ClinicalKind::Immunization ? "CVX"
           : event.kind == ClinicalKind::Medication ||
                   (event.kind == ClinicalKind::Allergy && event.category == "medication")
               ? "RxNorm"
               : "SNOMED CT";
}

/// The CSV export has a space for each comma, and a rule is to fit both exports.
std::string withoutCommas(std::string_view words) {
    return QByteArray(words.data(), std::ssize(words)).replace(',', ' ').simplified().toStdString();
}

double clinicalNumberIn(std::string_view text) {
    const std::optional<double> number = text.empty() ? NAN : parseFloat(text);
    if (!number)
        throw Failure(
            concat(cited(text), " is not a number as Synthea writes it; open the original export"));
    return *number;
}

/// In whole years. A birth date is local and an export's times may not be, so none is below 0.
double ageAt(Moment time, Moment birth) {
    using namespace std::chrono;
    if (std::isnan(birth.instant))
        return NAN;
    const auto dayOf = [](Moment it) {
        return year_month_day(sys_days(days(static_cast<int>(it.date() / secondsPerDay))));
    };
    const year_month_day now = dayOf(time);
    const year_month_day born = dayOf(birth);
    return std::max(0, static_cast<int>(now.year()) - static_cast<int>(born.year()) -
                           (now.month() / now.day() < born.month() / born.day() ? 1 : 0));
}

} // namespace

PatientRecords::PatientRecords() {
    for (StringPool& pool : texts_)
        pool.intern({});
}

PatientRecords::Date PatientRecords::dateIn(std::string_view text) {
    if (text.empty())
        return {};
    const DateReadings date = readDate(text);
    if (!date.certain)
        throw Failure(
            concat(cited(text), " is not a date as Synthea writes it; open the original export"));
    return {{*date.certain, date.offset}, date.hasTime};
}

void PatientRecords::add(const Patient& patient) {
    const Code code = texts_[PatientId].intern(patient.id);
    patients_.resize(texts_[PatientId].size());
    if (patients_[code].isKnown)
        throw Failure(concat("the patient ", cited(patient.id),
                             " is given twice, which would double the events"));
    patients_[code] = {{std::string(patient.gender), std::string(patient.race),
                        std::string(patient.ethnicity), std::string(patient.marital)},
                       dateIn(patient.birthDate),
                       dateIn(patient.deathDate),
                       clinicalNumberIn(patient.income),
                       true};
}

void PatientRecords::add(const ClinicalEvent& event) {
    const std::string_view kind = clinicalKindNames[static_cast<std::size_t>(event.kind)];
    if (event.patient.empty() || event.time.empty())
        throw Failure(concat("an event of the kind ", kind, " has no ",
                             event.time.empty() ? "date" : "patient"));
    const bool isAddress = event.code == addressCode;
    withheldAddresses_ += isAddress ? 1 : 0;
    const std::string description = withoutCommas(event.description);
    const std::string reason = withoutCommas(event.reason);
    const std::array<std::string_view, FieldCount> texts = {event.patient,
                                                            !description.empty()
                                                                ? std::string_view(description)
                                                            : !event.code.empty() ? event.code
                                                                                  : kind,
                                                            event.code,
                                                            codeSystemOf(event),
                                                            event.unit == "null" ? "" : event.unit,
                                                            isAddress ? "" : event.answer,
                                                            event.category,
                                                            event.encounter,
                                                            event.encounterClass,
                                                            event.provider,
                                                            reason,
                                                            event.reasonCode};
    Row row{.kind = event.kind,
            .time = dateIn(event.time),
            .stop = dateIn(event.stop),
            .value = clinicalNumberIn(event.value),
            .cost = clinicalNumberIn(event.cost)};
    for (std::size_t field = 0; field < FieldCount; ++field)
        row.texts[field] = texts[field].empty() ? 0 : texts_[field].intern(texts[field]);
    rows_.push_back(row);
    checkTableSize(rows_.size(), std::size_t{2} * FieldCount);
}

void PatientRecords::joinEncounters(ImportReport& report) {
    std::vector<const Row*> encounters(texts_[EncounterId].size());
    for (const Row& row : rows_)
        if (const Code id = row.texts[EncounterId]; row.kind == ClinicalKind::Encounter &&
                                                    id != 0 &&
                                                    std::exchange(encounters[id], &row) != nullptr)
            throw Failure(concat("the encounter ", cited(texts_[EncounterId][id]),
                                 " is given twice, which would double the events"));
    std::size_t timed = 0;
    std::size_t later = 0;
    std::size_t orphans = 0;
    for (Row& row : rows_) {
        const Row* encounter = encounters[row.texts[EncounterId]];
        orphans += encounter == nullptr && row.texts[EncounterId] != 0 ? 1 : 0;
        if (encounter == nullptr || encounter == &row)
            continue;
        for (const Field field : {Class, Provider})
            row.texts[field] = encounter->texts[field];
        if (row.time.hasTime)
            continue;
        // An export's times are in UTC and its dates are local, so they may differ by a day.
        if (row.time.moment.date() - encounter->time.moment.date() > secondsPerDay) {
            ++later;
            row.day = row.time;
        } else {
            ++timed;
            row.day = std::exchange(row.time, encounter->time);
        }
    }
    using enum ImportReport::Topic;
    if (timed > 0)
        report.note(DateFormat,
                    concat("gave ", counted(timed, "event"),
                           " with only a date the time of its encounter",
                           later > 0 ? concat(", but not ", later, " dated days after that") : "",
                           "; 'Day' has the date"),
                    timed);
    if (orphans > 0)
        report.warn(MissingValues,
                    concat("the export lacks the encounter of ", counted(orphans, "event")),
                    orphans);
}

void PatientRecords::nameEncountersApart() {
    StringPool& descriptions = texts_[Description];
    std::vector<bool> isOfOtherKind(descriptions.size());
    for (const Row& row : rows_)
        if (row.kind != ClinicalKind::Encounter)
            isOfOtherKind[row.texts[Description]] = true;
    for (Row& row : rows_)
        if (Code& own = row.texts[Description];
            row.kind == ClinicalKind::Encounter && isOfOtherKind[own])
            own = descriptions.intern(concat("Encounter for ", descriptions[own]));
}

void PatientRecords::reportOnPatients(ImportReport& report) const {
    std::vector<bool> hasEvent(patients_.size());
    for (const Row& row : rows_)
        hasEvent[row.texts[PatientId]] = true;
    std::size_t unknown = 0;
    std::size_t idle = 0;
    for (std::size_t code = 1; code < patients_.size(); ++code) {
        unknown += patients_[code].isKnown ? 0 : 1;
        idle += hasEvent[code] ? 0 : 1;
    }
    using enum ImportReport::Topic;
    if (unknown > 0)
        report.warn(
            MissingValues,
            concat("the export has events, but no demographics, of ", counted(unknown, "patient")),
            unknown);
    if (idle > 0)
        report.warn(EmptyTraces, concat("left out ", counted(idle, "patient"), " with no event"),
                    idle);
    report.note(Columns,
                concat("left out the patients' names, addresses and identity numbers",
                       withheldAddresses_ > 0 ? concat(", also where they answer ",
                                                       counted(withheldAddresses_, "question"))
                                              : ""));
}

Table PatientRecords::table(const ImportOptions& options) {
    namespace names = synthea_columns;
    const std::size_t count = rows_.size();
    const auto coded = [&](std::string_view name, Field field) {
        return codedColumn(name, texts_[field],
                           transformed(rows_, [&](const Row& row) { return row.texts[field]; }));
    };
    const auto of = [&](auto member) {
        return [ this, member ](std::size_t row) -> const auto& {
            return rows_[row].*member;
        };
    };
    const auto patientAt = [&](std::size_t row) -> const Demographics& {
        return patients_[rows_[row].texts[PatientId]];
    };
    const auto ofPatient = [&](auto member) {
        return [&, member ](std::size_t row) -> const auto& {
            return patientAt(row).*member;
        };
    };
    const auto zone = options.timeZone.empty() ? nullptr : TimeZone::named(options.timeZone);

    Table table{.rowCount = count};
    const auto add = [&](Column column) {
        table.header.push_back(column.name);
        table.columns.push_back(std::move(column));
    };
    add(coded("Patient", PatientId));
    add(coded("Description", Description));
    add(dateColumn("Time", count, of(&Row::time)));
    add(textColumn(names::kind, count, [&](std::size_t row) {
        return clinicalKindNames[static_cast<std::size_t>(rows_[row].kind)];
    }));
    add(coded(names::code, CodeText));
    add(coded(names::system, System));
    add(numberColumn(names::value, ColumnType::Number, count, of(&Row::value)));
    for (const auto& [name, field] : {std::pair(names::unit, Unit),
                                      {names::answer, Answer},
                                      {names::category, Category},
                                      {names::reason, Reason},
                                      {names::reasonCode, ReasonCode},
                                      {names::encounter, EncounterId},
                                      {names::encounterClass, Class},
                                      {"Provider", Provider}})
        add(coded(name, field));
    add(numberColumn("Cost", ColumnType::Number, count, of(&Row::cost)));
    add(dateColumn("Stop", count, of(&Row::stop)));
    add(dateColumn("Day", count, of(&Row::day)));
    add(numberColumn("Age", ColumnType::Integer, count, [&](std::size_t row) {
        return ageAt(zone ? zone->place(rows_[row].time.moment) : rows_[row].time.moment,
                     patientAt(row).birth.moment);
    }));
    for (std::size_t i = 0; i < demographicNames.size(); ++i)
        add(textColumn(demographicNames[i], count, [&](std::size_t row) -> std::string_view {
            return patientAt(row).texts[i];
        }));
    add(numberColumn("case:Income", ColumnType::Number, count, ofPatient(&Demographics::income)));
    add(dateColumn("case:BirthDate", count, ofPatient(&Demographics::birth)));
    add(dateColumn("case:DeathDate", count, ofPatient(&Demographics::death)));

    std::string start;
    std::size_t firstRow = 0;
    add(textColumn(names::graph, count, [&](std::size_t row) {
        if (const Code patient = rows_[row].texts[PatientId];
            row == 0 || patient != rows_[row - 1].texts[PatientId]) {
            firstRow = row;
            start = "http://example.org/event/" + percentEncoded(texts_[PatientId][patient]);
        }
        return concat(start, "_L", row - firstRow + 1);
    }));
    for (std::size_t row = 0; row < count; ++row)
        table.lines.add(row + 1);
    return table;
}

LoadedLog PatientRecords::finish(Origin origin, LoadOptions options, Job& job,
                                 ImportReport report) {
    if (rows_.empty())
        throw Failure("the log is empty: this export has no patient with an event");
    patients_.resize(texts_[PatientId].size());
    joinEncounters(report);
    nameEncountersApart();
    reportOnPatients(report);
    // A day without a time comes after the encounters of that day.
    std::ranges::stable_sort(rows_, {}, [](const Row& row) {
        return std::tuple(row.texts[PatientId],
                          row.time.moment.instant + (row.time.hasTime ? 0 : secondsPerDay - 1),
                          row.kind);
    });
    job.throwIfCancelled();
    Table events = table(options.import);
    *this = {};

    ImportOptions& import = options.import;
    import.caseColumns = {"Patient"};
    import.activityColumn = "Description";
    import.timeColumn = "Time";
    import.resourceColumn = "Provider";
    import.startColumn = import.timeOfDayColumn = import.lifecycleColumn = import.orderBy = "none";
    import.atomColumns.emplace(import.atomColumns.begin(), synthea_columns::kind);
    options.keepsRows = false; // They are the rows of no file.
    origin.firstAmongTies = clinicalKindNames[0];
    return logOfTable(std::move(origin), std::move(events), options, job, std::move(report));
}

} // namespace dltl::core
