// Declare models in the .decl format.
#pragma once

#include "rules/constraint.h"

namespace dltl::core {

struct DeclaredConstraint {
    Constraint constraint;
    std::string text; ///< Its line, without the empty conditions at the end.
    Place place;
};

/// In the order of the file. Throws a Failure, with its line, for whatever it does not understand.
/// The log tells where to split names that hold a comma.
std::vector<DeclaredConstraint> readDeclareFile(const std::string& path, const EventLog& log);

/// One line of such a file, in which `*` or `any` stands for any activity unless the log has one so
/// named.
Constraint parseConstraint(std::string_view text, const EventLog& log);

} // namespace dltl::core
