#include "console/suggestions_text.h"

#include "base/json.h"
#include "base/ranges.h"
#include "base/text.h"
#include "console/reply_json.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "rules/rules_file.h"
#include "rules/sentence/words.h"

namespace dltl::core {

std::string suggestedRulesFile(const std::vector<Suggestion>& suggestions, const Analysis& analysis,
                               const RuleSettings& inForce, const std::string& proposedSettings) {
    std::string text = suggestions.empty()
                           ? concat("# ", whyNoSuggestions(*analysis.log), '\n')
                           : "# Rules that this log nearly always obeys, the best first.\n";
    if (!analysis.scope.empty())
        appendAll(text, "# The counts are those in the scope ", withoutControls(analysis.scope),
                  '\n');
    appendAll(text, rulesFileText({.settings = inForce}), proposedSettings);
    for (const Suggestion& it : suggestions)
        appendAll(text, "\n# ", tallyText(it.result->tally()), '\n', it.sentence(), '\n');
    return text;
}

std::string proposedSettingsText(const Analysis& analysis, const TraceScopePtr& scope) {
    const EventLog& log = *analysis.log;
    const BitVector cases = scope ? scope->traces : BitVector(log.traceCount(), true);
    std::string text;
    if (const auto endings =
            analysis.activities.closing.empty() ? usualEndings(log, cases) : std::nullopt)
        appendAll(text, "\n# ", percentText(endings->closed.part, endings->closed.whole),
                  " of the cases end so. To count the others as still open, remove the # from this "
                  "line:\n",
                  "# a case is closed after ",
                  join(transformed(endings->activities,
                                   [](const std::string& it) { return quotedInSentence(it); }),
                       " or "),
                  '\n');
    if (const auto hours =
            analysis.calendar.workingHours.empty() ? usualHours(log, cases) : std::nullopt)
        appendAll(text, "\n# ", percentText(hours->inside.part, hours->inside.whole),
                  " of the events fall in these hours. To use them, remove the # from this line:\n",
                  "# working hours ", hours->text, '\n');
    return text;
}

QJsonObject jsonOf(const Suggestion& suggestion) {
    QJsonObject object = jsonOf(Reply(CheckedRule{{}, suggestion.result}));
    object["kind"] = json(nameOf(suggestion.kind));
    return object;
}

} // namespace dltl::core
