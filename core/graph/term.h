// RDF terms. Each has one key, which is its N-Triples spelling with no escapes: `<iri>`, `_:label`,
// `"text"`, `"text"@en` or `"text"^^<datatype>`. Equal terms have equal keys.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace dltl::core {

using TermId = std::uint32_t;
inline constexpr TermId noTerm = ~TermId{0};

struct Triple {
    TermId subject = noTerm;
    TermId predicate = noTerm;
    TermId object = noTerm;

    std::strong_ordering
    operator<=>(const Triple&) const = default; // NOLINT(modernize-use-nullptr)
};

inline constexpr std::string_view xsdNamespace = "http://www.w3.org/2001/XMLSchema#";
inline constexpr std::string_view rdfNamespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
inline constexpr std::string_view rdfsNamespace = "http://www.w3.org/2000/01/rdf-schema#";

struct RdfTerm {
    enum class Kind { Iri, Blank, Literal };

    Kind kind = Kind::Literal;
    std::string_view text;
    std::string_view language;
    std::string_view datatype; ///< Empty for a string, with or without a language.

    bool isString() const { return kind == Kind::Literal && datatype.empty(); }
    bool isPlainString() const { return isString() && language.empty(); }
    /// Such as `integer`; empty unless the datatype is one of XML Schema.
    std::string_view xsdType() const;
};

/// Splits a key into its parts, which point into it.
RdfTerm termOf(std::string_view key);
std::string keyOf(const RdfTerm& term);
std::string iriKey(std::string_view iri);
std::string xsdKey(std::string_view text, std::string_view xsdType);

/// From each prefix, without its colon, to its IRI.
using Prefixes = std::map<std::string, std::string, std::less<>>;

/// The term as Turtle would write it, with the longest of the prefixes that fits.
std::string abbreviated(std::string_view key, const Prefixes& prefixes);
/// As a query must spell it. A blank node is `[]`, since no query can name one.
std::string inSparql(std::string_view key, const Prefixes& prefixes);

} // namespace dltl::core
