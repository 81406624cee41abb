#include "model/synthea/synthea_log.h"

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/output_files.h"
#include "base/percent_encoding.h"
#include "base/text.h"

#include <QByteArray>
#include <QFileInfo>

#include <algorithm>
#include <map>
#include <set>

namespace dltl::core {
namespace {

constexpr std::string_view label = "<http://www.w3.org/2000/01/rdf-schema#label>";
constexpr std::string_view snomed = "http://snomed.info/id/";

std::string exampleIri(std::string_view path) {
    return concat("<http://example.org/", path, '>');
}

std::string literal(std::string_view text) {
    return concat('"', withEscapes(underscored(text), R"("\)", "\\"), '"');
}

std::string iriOf(const ClinicalCode& code) {
    const std::string prefix = code.system == "SNOMED-CT" ? std::string(snomed)
                               : code.system == "LOINC"   ? "http://loinc.org/rdf/"
                               : code.system == "RxNorm"  ? "http://rxnav.nlm.nih.gov/REST/rxcui/"
                                                          : concat("http://example.org/code/",
                                                                   percentEncoded(code.system), '/');
    return concat('<', prefix, percentEncoded(code.code), '>');
}

std::string_view actorOf(const SyntheaState& state) {
    static const std::map<std::string_view, std::string_view> byType = {
        {"AllergyOnset", "Physician"},
        {"CallSubmodule", "Practitioner"},
        {"CarePlanEnd", "Care_Manager"},
        {"CarePlanStart", "Care_Manager"},
        {"ConditionEnd", "Physician"},
        {"ConditionOnset", "Physician"},
        {"Death", "Physician"},
        {"DiagnosticReport", "Lab_Technician"},
        {"Encounter", "Practitioner"},
        {"EncounterEnd", "Practitioner"},
        {"ImagingStudy", "Radiologist"},
        {"MedicationEnd", "Pharmacist"},
        {"MedicationOrder", "Pharmacist"},
        {"MultiObservation", "Lab_Technician"},
        {"Observation", "Lab_Technician"},
        {"Procedure", "Surgeon"},
        {"Symptom", "Physician"}};
    if (state.type == "Procedure" && state.name.find("Test") != std::string::npos)
        return "Lab_Technician";
    return byType.contains(state.type) ? byType.at(state.type) : "Clinical_System";
}

/// What all events of one state share.
struct StateText {
    std::string activity;
    std::string cells; ///< Those between the time and the event's IRI.
    std::string iri;
    std::vector<std::string> triples;
};

StateText stateTextOf(const SyntheaModule& module, std::size_t index) {
    const SyntheaState& state = module.states()[index];
    const auto code = std::ranges::find(state.codes, "SNOMED-CT", &ClinicalCode::system);
    StateText text{
        asModCell(state.name),
        concat(actorOf(state), "&at_", asModCell(state.type), '&',
               iriOf(code != state.codes.end() ? *code : ClinicalCode{"SNOMED-CT", "0"})),
        exampleIri(concat("procedure/", percentEncoded(asModCell(module.name())), '/',
                          percentEncoded(asModCell(state.name))))};
    const auto add = [&](std::string_view property, const std::string& object) {
        text.triples.push_back(
            concat(text.iri, ' ', exampleIri(concat("ontology/", property)), ' ', object));
    };
    if (state.type == "Terminal")
        return text;
    text.triples.push_back(concat(text.iri, ' ', label, ' ', literal(state.name)));
    add("hasStateType", literal(state.type));
    for (const ClinicalCode& each : state.codes) {
        add("clinicalCode", iriOf(each));
        text.triples.push_back(concat(iriOf(each), ' ', label, ' ', literal(each.display)));
    }
    for (const auto& [property, value] : state.facts)
        add(property, literal(value));
    return text;
}

struct Event {
    const std::string& workflow;
    const std::string& trace;
    const StateText& state;
    std::size_t position; ///< From 1.
    std::uint64_t time;

    std::string iri(std::size_t at) const {
        return exampleIri(concat("event/", percentEncoded(trace), "_L", at));
    }
};

std::string modLineOf(const Event& event) {
    return concat(event.trace, ',', event.state.activity, '&', event.time, '&', event.state.cells,
                  '&', event.iri(event.position), '&', event.workflow, '\n');
}

std::string quadsOf(const Event& event) {
    const std::string iri = event.iri(event.position);
    std::string quads;
    const auto add = [&](const auto&... parts) { quads += concat(parts..., ' ', iri, " .\n"); };
    add(exampleIri("case/" + percentEncoded(event.trace)), ' ', exampleIri("ontology/hasEvent"),
        ' ', iri);
    add(iri, ' ', exampleIri("ontology/executes"), ' ', event.state.iri);
    for (const std::string& triple : event.state.triples)
        add(triple);
    if (event.position > 1)
        add(iri, ' ', exampleIri("ontology/follows"), ' ', event.iri(event.position - 1));
    return quads;
}

/// The states of a run. If it has not ended after so many steps, the terminal one is added.
std::vector<std::uint32_t> walk(const SyntheaModule& module, std::size_t mostSteps,
                                SeededRandom& random) {
    std::vector<std::uint32_t> run = {module.entry()};
    while (!module.mayEnd(numberedState(run.back()))) {
        run.push_back(run.size() == mostSteps
                          ? module.terminal()
                          : numberOfState(randomStep(module, module.atomCount(),
                                                     numberedState(run.back()), random)
                                              .value()
                                              .target));
    }
    return run;
}

/// The same events each time, so that each file can be streamed in turn.
template <typename Visit>
void forEachEvent(const SyntheaModule& module, const GeneratorOptions& options, Visit visit) {
    constexpr std::uint64_t startOf2026 = 1'767'225'600;
    constexpr std::uint64_t secondsInYear = std::uint64_t{365} * 24 * 3600;
    constexpr std::uint64_t secondsApart = 10;
    std::vector<StateText> texts;
    for (std::size_t state = 0; state < module.states().size(); ++state)
        texts.push_back(stateTextOf(module, state));
    const std::string workflow = asModCell(module.name());
    SeededRandom random(options.seed, workflow);
    for (std::size_t number = 1; number <= options.traces; ++number) {
        const std::string trace = concat(workflow, "_trace_", number);
        const std::uint64_t start = startOf2026 + random.between(0, secondsInYear);
        const std::size_t steps = random.between(options.minSteps, options.maxSteps);
        const std::vector<std::uint32_t> run = walk(module, steps, random);
        for (std::size_t i = 0; i < run.size(); ++i)
            visit(Event{workflow, trace, texts[run[i]], i + 1, start + i * secondsApart});
    }
}

void check(const std::vector<SyntheaModule>& modules, const GeneratorOptions& options) {
    std::set<std::string> names;
    for (const SyntheaModule& module : modules)
        if (!names.insert(asModCell(module.name())).second)
            throw Failure(concat("two modules are named ", cited(module.name()),
                                 ", so their traces would have the same ids"));
    if (static_cast<double>(options.traces) * static_cast<double>(modules.size()) *
            static_cast<double>(options.maxSteps) >
        static_cast<double>(limits::events))
        throw Failure(
            concat("this could make more than the limit of ", grouped(limits::events), " events"));
}

} // namespace

Generated writeSyntheaLog(const std::vector<SyntheaModule>& modules,
                          const GeneratorOptions& options, const std::string& prefix) {
    check(modules, options);
    if (QFileInfo(QString::fromStdString(prefix)).fileName().isEmpty())
        throw Failure(concat(cited(prefix), " is a folder; add the files' name, as in ",
                             cited(prefix + "log")));
    Generated generated{modules.size() * options.traces};
    generated.shortTraces = generated.traces;
    OutputFiles files;
    files.open(prefix + ".mod");
    files.write("aActivity,nTimestamp,sActor,aActionType,sSnomed,sEvent,aWorkflow\n");
    for (const SyntheaModule& module : modules)
        forEachEvent(module, options, [&](const Event& event) {
            files.write(modLineOf(event));
            ++generated.events;
            generated.shortTraces -= event.position == options.minSteps ? 1 : 0;
        });
    files.open(prefix + ".nq");
    for (const SyntheaModule& module : modules)
        forEachEvent(module, options, [&](const Event& event) { files.write(quadsOf(event)); });
    generated.paths = files.commit();
    return generated;
}

} // namespace dltl::core
