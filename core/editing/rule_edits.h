// A rule after its text was edited.
#pragma once

#include "rules/rule.h"

namespace dltl::core {

/// A name that says what the rule checks then says so anew. `log` may be null.
Rule withText(Rule rule, RuleKind kind, const std::string& text, const EventLog* log);

} // namespace dltl::core
