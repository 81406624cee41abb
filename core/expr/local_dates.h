// `date`, `weekday` and `hour`, and dates in quotes. Each reads a column that the log derives, so
// the engine plans it as it does any attribute.
#pragma once

#include "expr/expression.h"

namespace dltl::core {

inline constexpr std::array datePartFunctions = {DatePart::Date, DatePart::Weekday, DatePart::Hour};

std::string_view functionNameOf(DatePart part);
/// Nothing on a .mod log, whose formulas have no such functions.
std::optional<DatePart> datePartNamed(std::string_view function, const EventLog& log);

/// Throws a Failure at `span` unless `read` is an attribute that holds dates.
Expression readOfPart(Expression read, DatePart part, const EventLog& log, Span span);

/// The comparison, with the quoted dates or weekdays on one side turned into numbers, and the
/// attribute on the other into the part of it that they name; unchanged on a .mod log. Throws a
/// Failure at `span`.
Expression withLocalDates(Expression comparison, const EventLog& log, Span span);

/// Throws a Failure where `date()` meets an instant, or a number that is meant as days.
void refuseMixedUnits(const Expression& expression, const EventLog& log);

} // namespace dltl::core
