// What Synthea's CSV and FHIR exports have in common, on its way to becoming a log.
#pragma once

#include "base/job.h"
#include "base/string_pool.h"
#include "log/import/import.h"
#include "table/table.h"

namespace dltl::core {

/// In the order of events that have the same time.
enum class ClinicalKind : std::uint8_t {
    Encounter,
    Condition,
    Allergy,
    Observation,
    Procedure,
    Medication,
    Immunization,
    CarePlan
};

/// With nothing that names or locates the person.
struct Patient {
    std::string_view id;
    std::string_view birthDate;
    std::string_view deathDate;
    std::string_view gender;
    std::string_view race;
    std::string_view ethnicity;
    std::string_view marital;
    std::string_view income;
};

/// As the file has it. What it lacks is empty.
struct ClinicalEvent {
    ClinicalKind kind = ClinicalKind::Encounter;
    std::string_view patient;
    std::string_view encounter; ///< An encounter's own id.
    std::string_view time;
    std::string_view stop;
    std::string_view description;
    std::string_view system; ///< By its name or its URL.
    std::string_view code;
    std::string_view category;
    std::string_view value; ///< A number.
    std::string_view unit;
    std::string_view answer; ///< A value that is no number.
    std::string_view reason;
    std::string_view reasonCode;
    std::string_view cost;
    // Of an encounter.
    std::string_view encounterClass;
    std::string_view provider;
};

class PatientRecords {
public:
    PatientRecords();

    // These throw a Failure, without a place, for what cannot be read.
    void add(const Patient& patient);
    void add(const ClinicalEvent& event);

    LoadedLog finish(Origin origin, LoadOptions options, Job& job, ImportReport report);

private:
    using Code = StringPool::Code;
    enum Field : std::uint8_t {
        PatientId,
        Description,
        CodeText,
        System,
        Unit,
        Answer,
        Category,
        EncounterId,
        Class,
        Provider,
        Reason,
        ReasonCode,
        FieldCount
    };

    /// NaN stands for none, here and among numbers.
    struct Date {
        Moment moment{NAN};
        bool hasTime = false;
    };
    struct Row {
        std::array<Code, FieldCount> texts{};
        ClinicalKind kind = ClinicalKind::Encounter;
        Date time;
        Date stop;
        Date day; ///< The file's own, if it gives no time.
        double value = NAN;
        double cost = NAN;
    };
    struct Demographics {
        std::array<std::string, 4> texts;
        Date birth;
        Date death;
        double income = NAN;
        bool isKnown = false;
    };

    static Date dateIn(std::string_view text);
    void joinEncounters(ImportReport& report);
    /// Renames an encounter that is named after a condition, or one heart attack would count twice.
    void nameEncountersApart();
    void reportOnPatients(ImportReport& report) const;
    Table table(const ImportOptions& options);

    std::array<StringPool, FieldCount> texts_;
    std::vector<Row> rows_;
    std::vector<Demographics> patients_; ///< By the code of the id.
    std::size_t withheldAddresses_ = 0;
};

} // namespace dltl::core
