// Makes a failing case small enough to read.
#pragma once

#include "cross/trial.h"

namespace dltl::core {

struct ShrunkCase {
    Case formula;
    /// Null if the problem does not show in a rewritten log; `note` then says so.
    std::shared_ptr<const EventLog> log;
    std::string note;
    std::string problem; ///< As it shows in the small case.
};

/// Until no mutation of the formula, and no dropping of a trace or an event, keeps the same tools
/// wrong in the same way.
ShrunkCase shrink(const Trial& trial, const Problem& problem, const TrialOptions& options,
                  ToolRunner& runner, Job& job);

/// That of the log's own format, without `.gz`.
std::string_view suffixFor(const EventLog& log);

} // namespace dltl::core
