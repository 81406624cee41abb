// Declare models in the .decl format.
#pragma once

#include "rules/rule.h"

namespace dltl::core {

inline constexpr std::string_view declareSuffix = ".decl";

/// In the order of the file, each named by its line. Throws a Failure, with its line, for whatever
/// it does not understand or the log cannot answer.
std::vector<Rule> readDeclareFile(const std::string& path, const EventLog& log);

} // namespace dltl::core
