#include "views/result_words.h"

#include "base/text.h"
#include "insight/counts_text.h"
#include "model/search/model_check.h"
#include "report/messages.h"

namespace dltl::core {

std::string traceOutcomeText(const Result& result, std::size_t trace) {
    const EventLog& log = result.outcomes->log();
    const Outcome outcome = result.outcomes->of(trace);
    if (satisfies(outcome))
        return concat(log.traceId(trace),
                      outcome == Outcome::Passed ? " passes" : " never triggers", " the rule");
    const EventRange events = log.eventsOf(trace);
    const std::size_t others = result.breaches.count(events.begin, events.end) - 1;
    return concat(log.traceId(trace),
                  outcome == Outcome::Failed ? " breaks the rule" : concat(" is ", nameOf(outcome)),
                  " at event ",
                  grouped(result.breaches.findFirst(events.begin, events.end) - events.begin + 1),
                  others > 0 ? concat(" and ", grouped(others), " more") : "");
}

std::string breachText(const Result& result, EventIndex breach) {
    const Outcome outcome = result.outcomes->of(result.outcomes->log().traceOf(breach));
    return outcome == Outcome::Failed ? "The rule is broken at this event"
                                      : concat("This event makes the trace ", nameOf(outcome));
}

std::string modelVerdictText(const Result& result) {
    const ModelVerdict& verdict = *result.onModel;
    const std::string values = result.label.empty() ? "" : " for " + result.label;
    if (verdict.isViolated())
        return concat("✗ violated", values, " by a run of ",
                      counted(verdict.activities.size(), "event"));
    return verdict.holds() ? "✓ holds on every complete run" : "undecided" + values;
}

std::string counterexampleText(const Result& result) {
    return (result.label.empty() ? "" : result.label + ":  ") +
           join(result.onModel->activities, " → ");
}

std::string exportCaveat(const std::vector<CheckedRule>& rows) {
    std::string caveat;
    for (const auto& [rule, result] : rows) {
        if (result->fault)
            throw Failure(concat("the rule ", cited(rule.name),
                                 result->awaitsPython() ? " needs Python. Check it first"
                                                        : " has no result. Mend or delete it",
                                 ", so that the export leaves nothing out"));
        if (!result->warnings.empty() && caveat.empty())
            caveat = concat("The rule ", cited(rule.name), " has a warning.");
    }
    return caveat;
}

std::string briefResultText(const ResultPtr& result) {
    if (!result)
        return "no result";
    if (result->count > 1)
        return counted(result->count, "formula");
    return passRateText(result->tally()) + (result->outcomes->scope() ? " of a scope" : "");
}

std::string remainingCasesText(const TraceScopePtr& scope) {
    if (!scope)
        return "All cases remain.";
    return concat(grouped(scope->traces.count()), " of ", counted(scope->traces.size(), "case"),
                  " remain. ", scope->warnings.empty() ? "" : asSentence(scope->warnings[0]));
}

} // namespace dltl::core
