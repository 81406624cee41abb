// The columns that a register can be asked to show, or to take its amounts from.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

/// Those that could give the amounts. It reads every distinct text of the log.
std::vector<std::string> amountColumnsOf(const EventLog& log);

/// Whether a register refuses that choice, as when it was made for another log.
bool lacksAmountColumn(const std::string& name, const EventLog& log);
bool lacksAnyColumn(const std::vector<std::string>& names, const EventLog& log);

} // namespace dltl::core
