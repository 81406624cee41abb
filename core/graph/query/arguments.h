// From the values of a data expression to the terms that parameters are bound to.
#pragma once

#include "graph/query/query.h"
#include "table/value.h"

namespace dltl::core {

/// The parameter list, such as "(event, code)".
std::string signatureOf(const AskQuery& query);

/// Nothing if the parameter cannot take the value. A text continues an IRI parameter's prefix,
/// unless it is an IRI already: in `< >`, with `://`, or starting with the name of one of the
/// `prefixes`.
std::optional<std::string> keyOfArgument(Value value, const QueryParameter& parameter,
                                         const Prefixes& prefixes);

/// The message for a value that `keyOfArgument` refuses.
std::string argumentTypeError(Value value, const QueryParameter& parameter);

} // namespace dltl::core
