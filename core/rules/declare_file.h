// Declare models in the .decl format.
#pragma once

#include "rules/rule.h"

namespace dltl::core {

inline constexpr std::string_view declareSuffix = ".decl";

struct DeclareModel {
    std::vector<Rule> rules;             ///< In the order of the file, each named by its line.
    std::vector<std::string> activities; ///< Those that it declares.
};

/// Throws a Failure, with its line, for whatever it does not understand or the log cannot answer.
DeclareModel readDeclareFile(const std::string& path, const EventLog& log);

} // namespace dltl::core
