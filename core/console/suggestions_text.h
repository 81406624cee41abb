// Suggested rules, as a rules file and as JSON.
#pragma once

#include "discovery/suggestion.h"
#include "discovery/usual_settings.h"
#include "rules/settings.h"

#include <QJsonObject>

namespace dltl::core {

/// Each rule has its counts as a comment, and the file gives those very counts: it states the
/// settings in force, and has the proposed ones only as comments.
std::string suggestedRulesFile(const std::vector<Suggestion>& suggestions, const Analysis& analysis,
                               const RuleSettings& inForce, const std::string& proposedSettings);

/// Comments of a rules file, on the closing activities and working hours that the log shows and
/// that are not set. Empty if there are none.
std::string proposedSettingsText(const Analysis& analysis, const TraceScopePtr& scope);

QJsonObject jsonOf(const Suggestion& suggestion);

} // namespace dltl::core
