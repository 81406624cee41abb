// What the names and number literals of a data expression stand for.
#pragma once

#include "expr/expression.h"
#include "expr/python_parser.h"

namespace dltl::core {

/// The value of a column's name, `COL`, `I_POS`, `HOUR`, `None` and the like; null if unknown.
ExpressionPtr constantNamed(std::string_view name, const EventLog& log);

/// All the names that `constantNamed` knows, except None, True and False.
std::vector<std::string> constantNames(const EventLog& log);

/// Why the name means nothing, and what the user may have meant.
std::string explainUnknownName(std::string_view name, const EventLog& log);

/// Throws a Failure if the literal is malformed, and NeedsPython if it is complex or too large.
Value numberLiteral(const Syntax& literal);

} // namespace dltl::core
