// A rule after its text was edited.
#pragma once

#include "rules/rule.h"

namespace dltl::core {

/// A name that says what the rule checks then says so anew. `log` may be null.
Rule withText(Rule rule, RuleKind kind, const std::string& text, const EventLog* log);

/// A few words for a list, such as "Pay within 30 days of Invoice".
std::string shortNameOf(const std::string& sentence, const EventLog* log);

/// Gives that name to each sentence that has none of its own, unless another rule has it.
void nameShortly(std::vector<Rule>& rules);

/// As a sentence. Its name follows that, until the user gives it one, here before a colon or
/// elsewhere.
Rule withSentence(Rule rule, std::string_view typed, const EventLog* log);

/// The rule that an editor's text makes. `origin`, which may be null, is the rule that it was
/// edited from. A constraint stays one for as long as it is written as one.
Rule ruleOfDraft(const std::string& text, const Rule* origin);

} // namespace dltl::core
