// The commands that ask about the last formulas, or about the log.
#include "base/text.h"
#include "console/commands.h"
#include "console/session.h"
#include "insight/counts_text.h"
#include "log/export/export.h"

namespace dltl::core {
namespace {

std::size_t traceNamed(std::string_view name, const Outcomes& outcomes) {
    const EventLog& log = outcomes.log();
    if (name.empty())
        throw Failure("_WHY takes the id of a trace; _WHO_NOT lists those that violate");
    for (const std::string_view id : {name, unquoted(name)}) {
        if (const std::optional<std::size_t> trace = log.findTrace(id)) {
            if (!outcomes.covers(*trace))
                throw Failure(concat("the trace ", cited(id), " is outside the scope"));
            return *trace;
        }
    }
    throw Failure(concat("the log has no trace ", cited(unquoted(name))));
}

} // namespace

TraceList Session::listTraces(const Command& command, Request& request) {
    TraceList list{command.id == CommandId::Who};
    if (results_.empty()) {
        report(
            warning(concat(command.name, " lists no traces, because no formula has been checked")),
            request);
        return list;
    }
    list.formula = results_.back()->text;
    if (!lastFormulaHasResult_)
        report(warning(concat("the last formula has no result; these traces are those of ",
                              cited(list.formula))),
               request);
    warnOfEarlierScope(request);
    for (std::size_t trace = 0; trace < log().traceCount(); ++trace)
        if (results_.back()->outcomes->verdictOf(trace) == list.areSatisfying)
            list.ids.push_back(log().traceId(trace));
    return list;
}

void Session::warnOfEarlierScope(Request& request) {
    if (const TraceScopePtr& earlier = results_.back()->outcomes->scope();
        (earlier ? earlier->ofAnalysis : "") != analysis_->scope)
        report(warning("the scope has changed since the last formula was checked; these traces "
                       "are those of the earlier scope"),
               request);
    if (hasNewSetting_)
        report(warning("a setting has changed since the last rule was checked; check it again to "
                       "list the traces under the new one"),
               request);
}

Reply Session::askAboutLast(const Command& command, std::string_view arguments, Request& request) {
    if (results_.empty() || !lastFormulaHasResult_)
        throw Failure(concat(command.name, " is about the last formula, and ",
                             results_.empty() ? "none has been checked" : "that has no result"));
    Job& job = request.job;
    // These speak of the scope and propositions as they are now, which may have changed since.
    const ResultPtr result = evaluator_.evaluateAgain(
        analysis_, *results_.back(),
        command.id == CommandId::Why ? Detail::Breaches : Detail::Triggers, job);
    result->throwIfFailed();
    Checker& checker = evaluator_.checker(*analysis_);
    switch (command.id) {
    case CommandId::Why:
        return About<Explanation>{
            result, explain(*result, traceNamed(arguments, *result->outcomes), {}, checker, job)};
    case CommandId::Vacuity:
        return About<IdleParts>{result, findIdleParts(*result, checker, job)};
    case CommandId::Contrast:
        return About<Causes>{result, findCauses(result, {options_.amountColumn}, evaluator_, job)};
    default:
        return About<SimilarRules>{result, findSimilarRules(*result, evaluator_, job)};
    }
}

Difference Session::compareLastTwo(Request& request) {
    if (results_.size() < 2 || !lastFormulaHasResult_)
        throw Failure(concat("_DIFF compares the last two formulas, and ",
                             results_.size() < 2 ? "fewer have a result" : "the last has none"));
    const ResultPtr& first = results_[results_.size() - 2];
    const ResultPtr& second = results_.back();
    if (first->outcomes->scopeFormula() != second->outcomes->scopeFormula())
        report(warning("the two were checked in different scopes; only the traces in both count"),
               request);
    else
        warnOfEarlierScope(request);
    return {first, second, Comparison(*first->outcomes, *second->outcomes),
            decideEquivalence(first->text, second->text, log(), request.job)};
}

void Session::askTheMap(std::string_view formula, Request& request) {
    if (formula.empty())
        throw Failure("_PROB takes a formula, such as <pay>[0.5] true");
    const TraceScopePtr within = evaluator_.scope(*analysis_, request.job);
    const ProcessMap map = mineMap(
        log(), within ? within->traces : BitVector(log().traceCount(), true), {}, request.job);
    if (map.whole().traces == 0)
        throw Failure("the scope has no trace to make a map of");
    MapAnswer answer{std::string(formula)};
    try {
        answer.states = statesSatisfying(formula, map, log(), request.job);
    } catch (const Failure& failure) {
        return reportInArguments(failure.diagnostic(), request, formula);
    }
    for (const Diagnostic& found : answer.states.warnings)
        reportInArguments(found, request, formula);
    for (std::size_t node = 0; node < map.nodes.size(); ++node)
        if (answer.states.nodes[node])
            answer.names.push_back(map.nodes[node].name);
    std::sort(answer.names.begin() + (answer.states.nodes[ProcessMap::start] ? 1 : 0),
              answer.names.end());
    request.reply(answer);
}

FilesWritten Session::exportTraces(std::string_view arguments, Request& request) {
    const std::string_view lastWord = arguments.substr(arguments.find_last_of(" \t") + 1);
    const bool selects = lastWord == "satisfying" || lastWord == "violating";
    const std::string_view path =
        unquoted(trimmed(arguments.substr(0, arguments.size() - (selects ? lastWord.size() : 0))));
    if (path.empty())
        throw Failure("_EXPORT takes a file's name, and then satisfying, violating or nothing");
    if (selects && (results_.empty() || !lastFormulaHasResult_))
        throw Failure(concat("there are no ", lastWord,
                             " traces to export, because the last formula has no result"));

    BitVector traces(log().traceCount(), !selects);
    if (selects) {
        warnOfEarlierScope(request);
        for (std::size_t trace = 0; trace < traces.size(); ++trace)
            if (results_.back()->outcomes->verdictOf(trace) == (lastWord == "satisfying"))
                traces.set(trace);
    } else if (const TraceScopePtr within = evaluator_.scope(*analysis_, request.job)) {
        traces = within->traces;
        report({Severity::Note, "only the scope is saved: " + scopeSizeText(*within)}, request);
    }
    for (Diagnostic& note :
         exportLog(log(), traces, std::string(path), request.job, existingFile()))
        report(std::move(note), request);
    if (!traces.any())
        report(warning(concat("there are no ", selects ? lastWord : "such",
                              " traces, so the file holds no events")),
               request);
    return {{std::string(path)}};
}

} // namespace dltl::core
