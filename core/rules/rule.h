// A rule as its author wrote it. It holds for any log, and is translated for the one that is open.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace dltl::core {

class EventLog;
struct SentenceParts;

/// Stays with a rule when it is edited, renamed, moved or saved.
using RuleId = std::string;

enum class RuleKind { Formula, Constraint, Sentence };
inline constexpr auto ruleKindNames =
    std::to_array<std::string_view>({"formula", "constraint", "sentence"});

enum class RuleSeverity { Low, Medium, High };
inline constexpr auto ruleSeverityNames =
    std::to_array<std::string_view>({"low", "medium", "high"});

inline std::string_view nameOf(RuleSeverity severity) {
    return ruleSeverityNames[static_cast<std::size_t>(severity)];
}

struct Rule {
    std::string name;
    /// A sentence or a formula, which may have macros; or a line of a Declare model.
    std::string text;
    RuleKind kind = RuleKind::Formula;
    std::string description; ///< What the text checks, in words; empty if none were made for it.
    RuleId id;               ///< Empty until the rule joins a workspace.
    RuleSeverity severity = RuleSeverity::Medium;
    std::string owner;
    std::string notes;

    bool operator==(const Rule&) const = default;
};

/// All of a rule that its result depends on.
using RuleKey = std::pair<RuleKind, std::string>;
inline RuleKey keyOf(const Rule& rule) {
    return {rule.kind, rule.text};
}

/// For a rule that the user has just made.
RuleId newRuleId();

/// Gives each rule without an id one that is made of its name, so that a file which holds no ids
/// gives the same ones whenever it is read. Throws a Failure if two rules have the same id.
void completeIds(std::vector<Rule>& rules);

/// Whether its name only says what it checks, and so must change when that does.
bool isNamedByItsMeaning(const Rule& rule);

struct Translation {
    std::string formula;
    std::string description; ///< The sentence, in its one spelling; empty for a formula.
    std::vector<std::string> warnings;
    std::vector<std::string> activities;        ///< Those that the sentence names.
    std::shared_ptr<const SentenceParts> parts; ///< Null for a formula.
};

/// What a sentence's formula depends on, besides the log.
struct RuleContext {
    std::vector<std::string> closing;
    std::vector<std::string> accepted; ///< Activities that are no slips, though the log lacks them.
};

/// Whether to refuse a condition on an attribute that the log or the activity lacks, or on a value
/// in another letter case. Finding those takes a pass over the log.
enum class RareValues { Refuse, Ignore };

/// A formula stays as it is. A sentence must have no macros left. Throws a Failure if a sentence or
/// a constraint is malformed, or the log cannot answer it.
Translation translate(const Rule& rule, const EventLog& log,
                      RareValues rareValues = RareValues::Refuse, const RuleContext& context = {});

/// A sentence, with the name that it may have before it; or else a formula.
Rule ruleTyped(std::string_view text);

} // namespace dltl::core
