// The cases that are closed, and those that may go on.
#pragma once

#include "formula/formula.h"
#include "log/event_log.h"

namespace dltl::core {

/// A formula that holds throughout each case without any of these activities; null if there are
/// none.
FormulaPtr openCases(const std::vector<std::string>& closing, const EventLog& log);

/// Throws a Failure unless the log has it, or it is among `known`: it would leave every case open.
void requireClosingActivity(const std::string& name, const EventLog& log,
                            const std::vector<std::string>& known);

} // namespace dltl::core
