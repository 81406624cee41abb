// The functions that data expressions have for rules: spans of time, the calendar, totals, ties and
// partners. docs/language.md defines them.
#pragma once

#include "expr/compile.h"

#include <span>

namespace dltl::core {

struct RuleFunction {
    std::string_view name;
    std::string_view usage; ///< A call, for messages and completion.
    std::size_t positionalCount;
    bool isAggregate = false;
};

std::span<const RuleFunction> ruleFunctions();
/// Null if there is none.
const RuleFunction* findRuleFunction(std::string_view name);
/// For a call that does not fit the function.
Failure misuseOf(const RuleFunction& function, Span span);

/// Within `own`, the event that may be the partner.
inline constexpr std::string_view partnerName = "other";

/// `to_come()`: false at each event of the log, and true at one that is still owed.
extern const NativeFunction isToCome;

/// Whether it has a call of `tied`.
bool asksForTie(const Expression& expression);

/// The two sides of `within(earlier, later, ...)`, or of `at_least`.
struct SpanEnds {
    ExpressionPtr limit;
    ExpressionPtr later;
};

/// Throws a Failure unless both are times.
SpanEnds endsOf(const ExpressionPtr& earlier, const ExpressionPtr& later, TimeSpan span,
                bool isWithin, const EventLog& log, const CompileOptions& options);

/// Also if they are written with the time 00:00.
bool hasOnlyDays(const Column& dates);

} // namespace dltl::core
