// Where in a violating trace to look: the events that break the rule.
#pragma once

#include "analysis/result.h"

namespace dltl::core {

/// At least one event of each violating trace, and none of the others. For `G f` they are the
/// events where f is false. For an `F f` that never came true, it is the trace's last event.
/// Only those count that give the trace its outcome: a pending trigger is not why it has failed.
BitVector findBreaches(const Result& result, Checker& checker, Job& job);

} // namespace dltl::core
