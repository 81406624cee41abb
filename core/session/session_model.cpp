// The statements that ask about a model, or about the log's process map.
#include "session/answers.h"
#include "session/session.h"

namespace dltl::core {

void Session::checkOnModel(const Rule& rule, Turn& turn) {
    const ModelVerdict verdict =
        checkModel(*options_.model, rule.formula, options_.mostStates, turn.job);
    for (const Diagnostic& found : verdict.warnings)
        turn.say(found, rule.formula);
    turn.reply(answerOf(rule, verdict));
}

void Session::askTheMap(std::string_view formula, Turn& turn) {
    if (formula.empty())
        throw Failure("_PROB takes a formula, such as <pay>[0.5] true");
    const TraceScopePtr within = checker_.scope(turn.job);
    const ProcessMap map = mineMap(
        *log_, within ? within->traces : BitVector(log_->traceCount(), true), nullptr, turn.job);
    if (map.whole().traces == 0)
        throw Failure("the scope has no trace to make a map of");
    try {
        const SatisfyingStates states = statesSatisfying(formula, map, *log_, turn.job);
        for (const Diagnostic& found : states.warnings)
            turn.sayOfArguments(found, formula);
        turn.reply(answerOf(formula, map, states));
    } catch (const Failure& failure) {
        turn.sayOfArguments(failure.diagnostic(), formula);
    }
}

} // namespace dltl::core
