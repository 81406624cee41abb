// The values of literals, as SPARQL compares them. An empty optional is a type error.
#pragma once

#include "graph/term.h"

#include <optional>

namespace dltl::core {

/// The order of two numbers, strings, truth values, dates or instants. NaN is unordered.
std::optional<std::partial_ordering> orderOf(const RdfTerm& a, const RdfTerm& b);

std::optional<bool> areEqual(const RdfTerm& a, const RdfTerm& b);

/// The effective boolean value.
std::optional<bool> truthOf(const RdfTerm& term);

std::optional<double> numberOf(const RdfTerm& term);

} // namespace dltl::core
