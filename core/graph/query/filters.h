// The operators and functions of FILTER.
#pragma once

#include "graph/query/query.h"
#include "graph/query/regexes.h"

#include <functional>
#include <set>
#include <span>

namespace dltl::core {

/// The key of a term; nothing for SPARQL's error.
using FilterValue = std::optional<std::string>;

struct FilterFunction {
    std::string_view name;
    std::size_t fewest = 0;
    std::size_t most = 0;
    /// Null for the logical forms, such as BOUND and IN, which survive an error in an operand.
    FilterValue (*call)(std::span<const RdfTerm> arguments, Regexes& regexes) = nullptr;
};

/// By its symbol, or its name in capitals. Null if it is not supported.
const FilterFunction* findFilterFunction(std::string_view name);

/// `keyAt` gives the key in a slot, which is empty if that is unbound. If the filter fails because
/// a function could not take its operands, `typeErrors` gets a phrase that says which.
bool passes(const Filter& filter, const std::function<std::string_view(Slot)>& keyAt,
            Regexes& regexes, std::set<std::string>& typeErrors);

} // namespace dltl::core
