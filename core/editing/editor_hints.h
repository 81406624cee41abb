// What an editor of formulas tells its user beside the result.
#pragma once

#include "analysis/result.h"
#include "editing/completion.h"
#include "report/log_profile.h"

namespace dltl::core {

/// A fault between two characters, or past the last, still needs one to be drawn under.
Span spanToUnderline(Span span, std::string_view text);

/// Whether the completion is worth showing to a user who has not asked for it.
bool isTypingName(std::string_view beforeCursor, const Completion& completion);

/// For an empty editor: a formula over the log's own activities, to start from.
std::string promptFor(const EventLog& log, const LogProfile& profile);

/// For a formula that tests only the first event, though it looks meant for each; else empty.
std::string forgottenAlwaysHint(const Result& result);

/// Its values, with advice if one needs quotes. `log` may be null. Throws a Failure if it is
/// malformed.
std::string previewOfMacro(const MacroDefinition& definition, const EventLog* log);
/// "?m", or else "?m2" and so on.
std::string unusedMacroName(const std::vector<MacroDefinition>& macros);

} // namespace dltl::core
