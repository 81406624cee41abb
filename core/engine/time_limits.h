// Comparisons that put an upper bound on the time of an event.
#pragma once

#include "expr/expression.h"

namespace dltl::core {

/// If `test` comes out as `wanted` only while the variable's event is early enough: the condition
/// that `now` is early enough. Else null. `now` is asked for only in the first case.
ExpressionPtr stillInTime(const Expression& test, bool wanted, VariableSet variable,
                          const EventLog& log, const std::function<std::optional<double>()>& now);

/// Whether a test that does not come out as `wanted` at the present event cannot do so at any with
/// a later time, or else with an earlier one.
bool isTimeLimit(const Expression& test, bool wanted, bool isUpperLimit, const EventLog& log);

/// A test with the variable's time put at now, and at some times long after.
struct Probes {
    ExpressionPtr now;
    std::vector<ExpressionPtr> longAfter;
};

/// For a test of the time whose form does not show whether it is a limit, such as a call of Python.
std::optional<Probes> probesOf(const ExpressionPtr& test, VariableSet variable, const EventLog& log,
                               const std::function<std::optional<double>()>& now);

} // namespace dltl::core
