// The namespaces that Synthea's graphs use.
#pragma once

#include "graph/term.h"

#include <array>

namespace dltl::core {

struct CodeSystem {
    std::string_view name;
    std::string_view prefix;
    std::string_view iri;
};

inline constexpr auto codeSystems = std::to_array<CodeSystem>({
    {"SNOMED CT", "snomed", "http://snomed.info/id/"},
    {"LOINC", "loinc", "http://loinc.org/rdf/"},
    {"RxNorm", "rxnorm", "http://rxnav.nlm.nih.gov/REST/rxcui/"},
    {"CVX", "cvx", "http://hl7.org/fhir/sid/cvx/"},
});

inline Prefixes usualPrefixes() {
    Prefixes prefixes = {{"rdf", std::string(rdfNamespace)},
                         {"rdfs", std::string(rdfsNamespace)},
                         {"xsd", std::string(xsdNamespace)},
                         {"owl", "http://www.w3.org/2002/07/owl#"},
                         {"ont", "http://example.org/ontology/"},
                         {"case", "http://example.org/case/"},
                         {"event", "http://example.org/event/"},
                         {"procedure", "http://example.org/procedure/"},
                         {"encounter", "http://example.org/encounter/"}};
    for (const CodeSystem& system : codeSystems)
        prefixes.emplace(system.prefix, system.iri);
    return prefixes;
}

} // namespace dltl::core
