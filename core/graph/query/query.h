// A SPARQL ASK query with parameters, as it is run.
#pragma once

#include "graph/term.h"

#include <optional>
#include <vector>

namespace dltl::core {

/// A place in a row of terms. The variables come first, and then the query's fixed terms.
using Slot = std::uint32_t;
/// One bit for each variable's slot.
using SlotSet = std::uint64_t;
inline constexpr Slot firstFixedSlot = 64;

constexpr SlotSet setOf(Slot slot) {
    return slot < firstFixedSlot ? SlotSet{1} << slot : 0;
}

struct QueryParameter {
    enum class Kind { Event, Literal, Iri };

    std::string name;
    Kind kind = Kind::Literal;
    std::string prefix; ///< The IRI that an Iri continues, or the datatype of a Literal.
};

/// A constant, or a parameter.
struct FixedTerm {
    std::string key;
    std::optional<std::size_t> parameter;
    bool isInPattern = false;
    bool namesGraph = false;
};

struct FilterFunction;

struct Filter {
    const FilterFunction* function = nullptr; ///< Null for a term.
    Slot slot = 0;
    std::vector<Filter> operands;
};

struct GroupFilter {
    Filter filter;
    std::vector<Slot> inputs; ///< The variables and parameters that it reads.
    std::uint32_t number = 0; ///< Unique within the query.
};

enum class Repeat { Once, OneOrMore, ZeroOrMore };

struct TriplePattern {
    Slot subject = 0;
    Slot predicate = 0;
    Slot object = 0;
    Repeat repeat = Repeat::Once;
};

struct GraphPattern {
    enum class Kind {
        Basic,    ///< `triples`
        Group,    ///< `parts` in turn, and then `conditions`.
        Union,    ///< Any of `parts`.
        Graph,    ///< The one part, in the graph that `graph` names.
        Optional, ///< The one part, where `conditions` hold of it and of what came before.
        Minus,    ///< Not the one part.
    };

    Kind kind = Kind::Group;
    std::vector<TriplePattern> triples;
    std::vector<GraphPattern> parts;
    std::vector<GroupFilter> conditions;
    Slot graph = 0;

    // Derived by `withScopes`.
    SlotSet certain = 0;   ///< Bound in each solution.
    SlotSet possible = 0;  ///< Bound in some.
    SlotSet mentioned = 0; ///< Used anywhere in the pattern.
    /// For a group: the variables to unbind while it is solved, since SPARQL's scoping hides their
    /// outer values.
    SlotSet hidden = 0;
};

/// Fills in the pattern's four slot sets from those of its parts.
GraphPattern withScopes(GraphPattern pattern);

/// A call of REGEX or REPLACE whose pattern and flags do not depend on the graph.
struct FixedRegex {
    Slot pattern = 0;
    Slot flags = 0;
};

/// Why it is malformed; empty if it is not, or if one of its terms has no key yet.
std::string faultOfRegex(FixedRegex regex, const std::vector<FixedTerm>& fixed);

struct AskQuery {
    std::vector<QueryParameter> parameters;
    std::vector<FixedTerm> fixed;
    GraphPattern pattern;
    std::vector<FixedRegex> regexes;
    Prefixes prefixes;
};

} // namespace dltl::core
