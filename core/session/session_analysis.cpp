// The commands that set the scope, build rules, and ask about the last formula.
#include "base/text.h"
#include "engine/activations.h"
#include "engine/breaches.h"
#include "insight/counts_text.h"
#include "insight/vacuity.h"
#include "rules/declare_file.h"
#include "session/answers.h"
#include "session/commands.h"
#include "session/rule_results.h"
#include "session/session.h"

#include <utility>

namespace dltl::core {
namespace {

std::size_t traceNamed(std::string_view name, const Verdicts& verdicts) {
    const EventLog& log = verdicts.log();
    if (name.empty())
        throw Failure("_WHY takes the id of a trace; _WHO_NOT lists those that violate");
    for (const std::string_view id : {name, unquoted(name)}) {
        for (std::size_t trace = 0; trace < log.traceCount(); ++trace) {
            if (log.traceId(trace) != id)
                continue;
            if (!verdicts.covers(trace))
                throw Failure(concat("the trace ", cited(id), " is outside the scope"));
            return trace;
        }
    }
    throw Failure(concat("the log has no trace ", cited(unquoted(name))));
}

} // namespace

void Session::setScope(std::string_view formula, Turn& turn) {
    // Set first, so that after a mistake no formula is checked on traces that were not meant.
    checker_.setScope(formula.empty() ? "" : "false");
    if (formula.empty())
        return turn.say(
            {Severity::Note, concat("the scope is all ", counted(log_->traceCount(), "trace"))});
    const std::string text = expandScope(formula, macros_, turn.job);
    checker_.setScope(text);
    const auto say = [&](Diagnostic found) {
        if (text != formula || found.span == Span())
            return turn.say(std::move(found), text);
        turn.sayOfArguments(std::move(found), formula);
    };
    try {
        const TraceScopePtr scope = checker_.scope(turn.job);
        reportOnGraph(turn.reply);
        std::ranges::for_each(scope->warnings, say);
        turn.say({scope->traces.any() ? Severity::Note : Severity::Warning,
                  "the scope is " + scopeSizeText(*scope)});
    } catch (const Failure& failure) {
        say(failure.diagnostic());
    }
}

void Session::checkConstraint(std::string_view text, Turn& turn) {
    if (text.empty())
        throw Failure(
            "_RULE takes a constraint, such as Response[Order, Pay]; _TEMPLATES lists them");
    const bool hadResult = std::exchange(lastFormulaHasResult_, false);
    turn.rule = {std::string(text)};
    const Constraint constraint = parseConstraint(text, *log_);
    if (constraint.isOpen()) {
        if (options_.model)
            throw Failure("ranking the activities needs a log; on a model, name them");
        lastFormulaHasResult_ = hadResult;
        turn.rule.reset();
        const Ranking ranking = rankCandidates(constraint, checker_, turn.job);
        for (const std::string& doubt : ranking.warnings)
            turn.say(warning(doubt));
        return turn.reply(answerOf(ranking));
    }
    const Translation translation = translate(constraint, *log_);
    turn.rule = {std::string(text), translation.formula, sentenceOf(constraint)};
    turn.say({Severity::Note, "as a formula: " + translation.formula});
    turn.ruleWarnings = translation.warnings;
    checkFormula(*turn.rule, turn);
}

Answer Session::analyse(const Command& command, std::string_view arguments, Turn& turn) {
    if (results_.empty() || !lastFormulaHasResult_)
        throw Failure(concat(command.name, " is about the last formula, and ",
                             results_.empty() ? "none has been checked" : "that has no result"));
    // Checked again, since the scope or a proposition may have changed.
    const CheckResult result = checkWithActivations(results_.back().formula(), checker_, turn.job);
    switch (command.id) {
    case CommandId::Why: {
        const std::size_t trace = traceNamed(arguments, result.verdicts);
        return answerOf(result, explain(result, findBreaches(result, checker_, turn.job), trace, {},
                                        checker_, turn.job));
    }
    case CommandId::Vacuity:
        return answerOf(result, findIdleParts(result, checker_, turn.job));
    case CommandId::Contrast:
        return answerOf(result, findContrast(result.verdicts, turn.job));
    default:
        return answerOf(result, findSimilarRules(result, checker_, turn.job));
    }
}

Answer Session::compareLastTwo(Turn& turn) {
    if (results_.size() < 2 || !lastFormulaHasResult_)
        throw Failure(concat("_DIFF compares the last two formulas, and ",
                             results_.size() < 2 ? "fewer have a result" : "the last has none"));
    const RecordedResult& first = results_[results_.size() - 2];
    if (first.scopeFormula() != results_.back().scopeFormula())
        turn.say(
            warning("the two were checked in different scopes; only the traces in both count"));
    else
        warnOfEarlierScope(turn);
    return answerOf(first, results_.back(), *log_,
                    decideEquivalence(first.formula(), results_.back().formula(), *log_, turn.job));
}

} // namespace dltl::core
