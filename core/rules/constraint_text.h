// A constraint as a line of a Declare model.
#pragma once

#include "rules/constraint.h"

namespace dltl::core {

/// Throws a Failure. The log tells where to split names that hold a comma and have no quotes.
Constraint parseConstraint(std::string_view line, const EventLog& log);

/// The same, but `*` or `any` stands for any activity unless the log has one so named.
Constraint parseOpenConstraint(std::string_view line, const EventLog& log);

/// For one that is not open. It reads back as the same constraint, whatever its names hold.
std::string printConstraint(const Constraint& constraint);

/// Whether it is meant as one, though it may be faulty. No formula is.
bool looksLikeConstraint(std::string_view text);

/// The first `]` that only conditions follow, since an activity's name may hold others.
std::size_t closingBracket(std::string_view line);

} // namespace dltl::core
