// The format of .rq files: named ASK queries with typed parameters.
#pragma once

#include "base/diagnostic.h"
#include "graph/query/query.h"

namespace dltl::core {

/// The name that `parseAsk` gives.
inline constexpr std::string_view unnamedQuery = "_query";

struct Definition {
    std::string name;
    std::string description;
    std::size_t line = 0;
    AskQuery query;
};

struct Definitions {
    std::vector<Definition> all;
    Prefixes prefixes;
    std::vector<Diagnostic> warnings;
};

/// Throws a Failure with the line and the span of the first fault.
Definitions parseDefinitions(std::string_view source, Prefixes prefixes = {});

/// One unnamed query, after any PREFIX lines of its own. Throws as above.
Definitions parseAsk(std::string_view source, std::vector<QueryParameter> parameters,
                     Prefixes prefixes = {});

/// The names that follow GRAPH in a query, without their `$`.
std::vector<std::string> graphNamesIn(std::string_view source);

} // namespace dltl::core
