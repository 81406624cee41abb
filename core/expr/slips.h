// Python that is valid, but on an XES or CSV log would not mean what its author does.
#pragma once

#include "expr/expression.h"
#include "expr/python_parser.h"
#include "log/event_log.h"

namespace dltl::core {

/// Throws a Failure for a date without quotes, and for `in ('text')`.
void refuseSyntaxSlips(const Syntax& syntax, std::string_view source);

/// For source that goes to Python, which compares cells as they are stored and computes in binary.
/// Throws a Failure, with no span, if that could change the answer.
void refuseUntypedPython(std::string_view source, const EventLog& log);

/// Throws a Failure if no cell has one of the texts, but some cell differs from it only in letter
/// case, and is not among them.
void refuseOtherSpellings(const Column& column, const std::vector<std::string_view>& texts);
/// The same for the texts that a comparison looks for in a column.
void refuseOtherSpellings(const Expression& comparison);

} // namespace dltl::core
