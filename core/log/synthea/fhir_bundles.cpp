// Synthea's FHIR R4 export: a bundle of resources for each patient.
#include "base/ranges.h"
#include "log/import/json_document.h"
#include "log/synthea/synthea_readers.h"

#include <unordered_map>

namespace dltl::core {
namespace {

struct FhirEventType {
    std::string_view resourceType;
    ClinicalKind kind;
    const char* code; ///< The member that says what happened.
};

constexpr auto fhirEventTypes = std::to_array<FhirEventType>({
    {"Encounter", ClinicalKind::Encounter, "type"},
    {"Condition", ClinicalKind::Condition, "code"},
    {"AllergyIntolerance", ClinicalKind::Allergy, "code"},
    {"Observation", ClinicalKind::Observation, "code"},
    {"Procedure", ClinicalKind::Procedure, "code"},
    {"MedicationRequest", ClinicalKind::Medication, "medicationCodeableConcept"},
    {"Immunization", ClinicalKind::Immunization, "vaccineCode"},
    {"CarePlan", ClinicalKind::CarePlan, "category"},
});

/// So that a rule fits both exports. Any other word stays as it is.
std::string_view asInSyntheaCsv(std::string_view word) {
    static const std::map<std::string_view, std::string_view> words = {
        {"male", "M"},          {"female", "F"},           {"2106-3", "white"},
        {"2054-5", "black"},    {"2028-9", "asian"},       {"1002-5", "native"},
        {"2076-8", "hawaiian"}, {"2131-1", "other"},       {"UNK", "other"},
        {"2135-2", "hispanic"}, {"2186-5", "nonhispanic"}, {"AMB", "ambulatory"},
        {"EMER", "emergency"},  {"IMP", "inpatient"},      {"HH", "home"},
        {"VR", "virtual"}};
    return words.contains(word) ? words.at(word) : word;
}

/// The text at the first of these JSON pointers that has one.
std::string_view firstString(JsonNode node, std::initializer_list<std::string_view> pointers) {
    for (const std::string_view pointer : pointers)
        if (const std::string_view text = stringOf(node.at_pointer(pointer)); !text.empty())
            return text;
    return {};
}

struct FhirCoding {
    std::string_view system;
    std::string_view code;
    std::string_view display;
};

/// Of a concept or a list of them. Where there are several, the last concept is the most exact.
FhirCoding codingOf(JsonNode node) {
    const std::vector<JsonNode> concepts = itemsOfJson(node);
    const JsonNode chosen = concepts.empty() ? node : concepts.back();
    return {firstString(chosen, {"/coding/0/system"}), firstString(chosen, {"/coding/0/code"}),
            firstString(chosen, {"/coding/0/display", "/text"})};
}

class FhirBundle {
public:
    FhirBundle(JsonNode root, PatientRecords& records) : records_(records) {
        if (stringOf(root["resourceType"]) != "Bundle")
            throw Failure("this is a single resource of FHIR, and a log needs a Bundle");
        for (const JsonNode& entry : itemsOfJson(root["entry"])) {
            const JsonNode resource = resources_.emplace_back(entry["resource"]);
            byReference_.emplace(stringOf(entry["fullUrl"]), resource);
            byReference_.emplace(
                concat(stringOf(resource["resourceType"]), '/', stringOf(resource["id"])),
                resource);
        }
        byReference_.erase("");
    }

    void read() {
        for (const JsonNode& resource : resources_) {
            const std::string_view type = stringOf(resource["resourceType"]);
            const std::string_view status = stringOf(resource["status"]);
            const FhirEventType* known = findBy(fhirEventTypes, &FhirEventType::resourceType, type);
            if (type == "Patient")
                addPatient(resource);
            else if (known != nullptr && (status == "entered-in-error" || status == "not-done"))
                ++notDone;
            else if (known != nullptr)
                addEvent(resource, *known);
        }
    }

    std::size_t notDone = 0;
    std::size_t panels = 0;

private:
    JsonNode resolved(std::string_view reference) const {
        const auto found = byReference_.find(std::string(reference));
        return found != byReference_.end() ? found->second : JsonNode(simdjson::NO_SUCH_FIELD);
    }

    /// It is `urn:uuid:ID`, `Type/ID` or `Type?identifier=system|ID`.
    std::string_view idIn(std::string_view reference) const {
        const std::string_view id = stringOf(resolved(reference)["id"]);
        return !id.empty() ? id : reference.substr(reference.find_last_of(":/|") + 1);
    }

    void addPatient(JsonNode resource) {
        Patient patient{.id = stringOf(resource["id"]),
                        .birthDate = stringOf(resource["birthDate"]),
                        .deathDate = stringOf(resource["deceasedDateTime"]).substr(0, 10),
                        .gender = asInSyntheaCsv(stringOf(resource["gender"])),
                        .marital = codingOf(resource["maritalStatus"]).code};
        for (const JsonNode& extension : itemsOfJson(resource["extension"])) {
            const std::string_view url = stringOf(extension["url"]);
            if (url.ends_with("/us-core-race") || url.ends_with("/us-core-ethnicity"))
                (url.ends_with("race") ? patient.race : patient.ethnicity) =
                    asInSyntheaCsv(firstString(extension, {"/extension/0/valueCoding/code"}));
        }
        records_.add(patient);
    }

    void addEvent(JsonNode resource, const FhirEventType& type) {
        FhirCoding reason = codingOf(resource["reasonCode"]);
        if (reason.code.empty())
            reason = codingOf(resolved(firstString(
                resource, {"/reasonReference/0/reference", "/addresses/0/reference"}))["code"]);
        const bool isEncounter = type.kind == ClinicalKind::Encounter;
        const ClinicalEvent event{
            .kind = type.kind,
            .patient = idIn(firstString(resource, {"/subject/reference", "/patient/reference"})),
            .encounter = isEncounter ? stringOf(resource["id"])
                                     : idIn(firstString(resource, {"/encounter/reference"})),
            .time = firstString(resource,
                                {"/effectiveDateTime", "/period/start", "/onsetDateTime",
                                 "/performedPeriod/start", "/performedDateTime", "/authoredOn",
                                 "/occurrenceDateTime", "/effectivePeriod/start", "/recordedDate"}),
            .stop = firstString(resource,
                                {"/period/end", "/abatementDateTime", "/performedPeriod/end"}),
            .category = type.kind == ClinicalKind::Observation || type.kind == ClinicalKind::Allergy
                            ? firstString(resource, {"/category/0/coding/0/code", "/category/0"})
                            : "",
            .reason = reason.display,
            .reasonCode = reason.code,
            .encounterClass = asInSyntheaCsv(firstString(resource, {"/class/code"})),
            .provider = isEncounter
                            ? idIn(firstString(resource, {"/participant/0/individual/reference"}))
                            : ""};
        const JsonNode medication =
            resolved(firstString(resource, {"/medicationReference/reference"}));
        const std::vector<JsonNode> components = itemsOfJson(resource["component"]);
        panels += components.empty() ? 0 : 1;
        for (const JsonNode& component : components)
            addWithValue(event, component["code"], component);
        if (components.empty() || resource["valueQuantity"].is_object() ||
            resource["valueCodeableConcept"].is_object())
            addWithValue(event, medication.is_object() ? medication["code"] : resource[type.code],
                         resource);
    }

    void addWithValue(ClinicalEvent event, JsonNode what, JsonNode holder) {
        const FhirCoding coding = codingOf(what);
        const std::string number =
            cellOfJson(holder["valueQuantity"]["value"]) + cellOfJson(holder["valueInteger"]);
        const std::string answer =
            concat(codingOf(holder["valueCodeableConcept"]).display,
                   cellOfJson(holder["valueString"]), cellOfJson(holder["valueBoolean"]));
        event.system = coding.system;
        event.code = coding.code;
        event.description = coding.display;
        event.value = number;
        event.unit = firstString(holder, {"/valueQuantity/unit", "/valueQuantity/code"});
        event.answer = answer;
        records_.add(event);
    }

    PatientRecords& records_;
    std::vector<JsonNode> resources_;
    std::unordered_map<std::string, JsonNode> byReference_;
};

} // namespace

void readFhirBundles(const std::vector<Source>& sources, PatientRecords& records, Job& job,
                     ImportReport& report) {
    JsonDocuments documents;
    std::size_t notDone = 0;
    std::size_t panels = 0;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        job.beginStep(i, sources.size());
        try {
            FhirBundle bundle(documents.read(*sources[i].open(job)), records);
            bundle.read();
            notDone += bundle.notDone;
            panels += bundle.panels;
        } catch (const Failure& failure) {
            throw sources[i].placed(failure);
        }
    }
    job.beginStep(0, 1);
    using enum ImportReport::Topic;
    if (panels > 0)
        report.note(Layout,
                    concat("made an event of each part of ", counted(panels, "observation"),
                           " with several, such as a blood pressure"),
                    panels);
    if (notDone > 0)
        report.warn(DroppedEvents,
                    concat("left out ", counted(notDone, "event"),
                           " marked as not done or as entered in error"),
                    notDone);
}

} // namespace dltl::core
