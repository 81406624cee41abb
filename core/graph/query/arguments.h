// From the values of a data expression to the terms that parameters are bound to.
#pragma once

#include "graph/query/query.h"
#include "log/value.h"

namespace dltl::core {

/// "(event, code)"
std::string signatureOf(const AskQuery& query);

/// The text continues the parameter's prefix, unless it is an IRI already: in `< >`, starting with
/// that prefix, or starting with the name of one of the `prefixes`.
std::string iriKeyOfArgument(std::string_view text, const QueryParameter& parameter,
                             const Prefixes& prefixes);

/// Nothing if the value is of no type that the parameter takes.
std::optional<std::string> keyOfArgument(Value value, const QueryParameter& parameter,
                                         const Prefixes& prefixes);

/// The complaint about such a value.
std::string misfitOf(Value value, const QueryParameter& parameter);

} // namespace dltl::core
