#include "analysis/evaluator.h"

#include "analysis/breaches.h"
#include "analysis/closing.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "engine/binding.h"
#include "formula/parser.h"
#include "model/search/model_check.h"
#include "rules/expansion.h"
#include "rules/macro_definitions.h"

#include <utility>

namespace dltl::core {
namespace {

std::vector<Macro> axesOf(const std::vector<ResultPtr>& results, const MacroTable& macros) {
    const std::vector<MacroChoice>& first = results.front()->choices;
    for (const ResultPtr& each : results)
        if (!std::ranges::equal(first, each->choices, {}, &MacroChoice::macro, &MacroChoice::macro))
            return {};
    std::vector<Macro> axes;
    for (const MacroChoice choice : first)
        axes.push_back(macros.all()[choice.macro]);
    return axes;
}

void countTriggers(Result& result, Checker& checker, Job& job) {
    const Stopwatch stopwatch;
    try {
        result.triggers = findTriggers(result, checker, job);
    } catch (const Failure& failure) {
        // The check itself may not have needed the trigger at every event.
        result.warnings.push_back(
            warning(concat("the vacuous traces could not be counted: ", failure.what())));
    }
    if (!result.triggers)
        return;
    result.outcomes = result.outcomes->withTriggers(result.triggers->all);
    result.triggerCounts = {result.triggers->all.count(), result.triggers->violating.count()};
    result.seconds += stopwatch.seconds();
}

} // namespace

void Evaluator::forEachResult(const AnalysisPtr& analysis, const Rule& rule, Detail detail,
                              Job& job, const ResultSink& sink, std::size_t first) {
    Result common{.analysis = analysis, .kind = rule.kind};
    std::vector<Expansion> formulas;
    try {
        Translation translation = translate(rule, *analysis->log);
        common.description = std::move(translation.description);
        for (std::string& message : translation.warnings)
            common.warnings.push_back(warning(std::move(message)));
        formulas = rule.kind == RuleKind::Formula
                       ? expandFormula(translation.formula, macros(*analysis), job)
                       : std::vector<Expansion>{{std::move(translation.formula)}};
    } catch (const Failure& failure) {
        common.fault = failure.diagnostic();
        sink(shared(std::move(common)));
        return;
    }
    common.count = formulas.size();
    first = std::min(first, formulas.size() - 1);
    for (std::size_t i = first; i < formulas.size(); ++i) {
        job.beginStep(i, formulas.size());
        job.throwIfCancelled();
        Result result = common;
        result.index = i;
        result.label = macros_.describe(formulas[i]);
        result.text = std::move(formulas[i].text);
        result.choices = std::move(formulas[i].choices);
        if (!sink(complete(std::move(result), detail, job)))
            return;
    }
}

ResultPtr Evaluator::evaluate(const AnalysisPtr& analysis, const Rule& rule, Detail detail,
                              Job& job, std::size_t index) {
    ResultPtr found;
    const auto keep = [&](const ResultPtr& result) {
        found = result;
        return false;
    };
    forEachResult(analysis, rule, detail, job, keep, index);
    return found;
}

RuleResultsPtr Evaluator::evaluateAll(const AnalysisPtr& analysis, const Rule& rule, Job& job) {
    RuleResults results;
    forEachResult(analysis, rule, Detail::Triggers, job, [&](const ResultPtr& result) {
        results.add(*result);
        return true;
    });
    results.axes = axesOf(results.all, macros_);
    return std::make_shared<const RuleResults>(std::move(results));
}

ResultPtr Evaluator::evaluateUntilViolated(const AnalysisPtr& analysis, const Rule& rule,
                                           Job& job) {
    Result worst;
    std::vector<Diagnostic> warnings;
    forEachResult(analysis, rule, Detail::Truth, job, [&](const ResultPtr& result) {
        warnings.insert(warnings.end(), result->warnings.begin(), result->warnings.end());
        const bool settles = result->fault || result->onModel->isViolated();
        if (settles || !worst.onModel || worst.onModel->holds())
            worst = *result;
        return !settles;
    });
    worst.warnings = std::move(warnings);
    return shared(std::move(worst));
}

ResultPtr Evaluator::evaluateFormula(const AnalysisPtr& analysis, std::string text, Detail detail,
                                     Job& job, RuleKind kind) {
    return complete({.analysis = analysis, .text = std::move(text), .kind = kind}, detail, job);
}

ResultPtr Evaluator::complete(Result result, Detail detail, Job& job) {
    const Analysis& analysis = *result.analysis;
    try {
        if (analysis.model) {
            refuseSlips(*parseFormula(result.text).formula, *analysis.log,
                        analysis.activities.acceptedIn(*analysis.log), "model");
            result.onModel = std::make_shared<const ModelVerdict>(
                checkModel(*analysis.model, result.text, analysis.mostStates, job));
            std::ranges::copy(result.onModel->warnings, std::back_inserter(result.warnings));
            result.seconds = result.onModel->seconds;
        } else {
            checkOnLog(result, detail, job);
        }
    } catch (const Failure& failure) {
        result.outcomes.reset();
        result.fault = failure.diagnostic();
    }
    return shared(std::move(result));
}

void Evaluator::checkOnLog(Result& result, Detail detail, Job& job) {
    TraceScopePtr within;
    try {
        within = scope(*result.analysis, job);
    } catch (const Failure& failure) {
        throw Failure(Diagnostic{.message = concat("the scope has no result: ", failure.what()),
                                 .code = failure.diagnostic().code,
                                 .name = failure.diagnostic().name});
    }
    if (within && !within->traces.any())
        throw Failure("no trace is in the scope");
    Checker& engine = checker(*result.analysis);
    const Activities& activities = result.analysis->activities;
    for (const std::string& name : activities.closing)
        requireClosingActivity(name, *log_, accepted_);
    FormulaTruth found = engine.check(
        result.text, within ? within->events : BitVector(log_->eventCount(), true), job,
        {.allowsPending = result.allowsPending(),
         .refusesSlips = !result.isClassic(),
         .acceptedActivities = accepted_,
         .knownActivities = activities.known});
    result.outcomes.emplace(log_, std::move(found.truth), within, std::move(found.orPending),
                            std::move(found.orUnknown));
    result.tree = found.formula;
    result.attributesRead = std::move(found.attributesRead);
    result.seconds = found.seconds;
    std::ranges::move(found.warnings, std::back_inserter(result.warnings));
    if (detail >= Detail::Triggers)
        countTriggers(result, engine, job);
    if (detail >= Detail::Breaches)
        result.breaches = findBreaches(result, engine, job);
}

Result Evaluator::withBreaches(Result result, Job& job) {
    Checker& engine = checker(*result.analysis);
    result.tree = result.formula();
    if (result.triggerCounts && !result.triggers)
        result.triggers = findTriggers(result, engine, job);
    result.breaches = findBreaches(result, engine, job);
    return result;
}

TraceScopePtr Evaluator::scope(const Analysis& analysis, Job& job) {
    Checker& engine = checker(analysis);
    const std::string formula(trimmed(mayUseMacros(analysis.scope)
                                          ? expandScope(analysis.scope, macros(analysis), job)
                                          : analysis.scope));
    if (formula.empty() && !analysis.onlyTrace)
        return nullptr;
    if (!analysis.onlyTrace && scope_ && scope_->formula == formula)
        return scope_;
    FormulaTruth found = analysis.onlyTrace ? FormulaTruth()
                                            : engine.check(formula, log_->firstEvents(), job,
                                                           {.refusesSlips = !log_->isClassic(),
                                                            .acceptedActivities = accepted_,
                                                            .knownActivities = activities_.known});
    TraceScope made{formula,
                    found.formula,
                    BitVector(log_->traceCount()),
                    BitVector(log_->eventCount()),
                    BitVector(found.orUnknown.size()),
                    std::move(found.warnings),
                    std::move(found.attributesRead)};
    const auto add = [&](std::size_t trace) {
        made.traces.set(trace);
        made.events.assign(log_->eventsOf(trace).begin, log_->eventsOf(trace).end, true);
    };
    if (analysis.onlyTrace)
        add(*analysis.onlyTrace);
    for (std::size_t trace = 0; !analysis.onlyTrace && trace < log_->traceCount(); ++trace) {
        const EventRange events = log_->eventsOf(trace);
        const bool isUncertain = found.orUnknown.size() > 0 && !found.truth[events.begin] &&
                                 found.orUnknown[events.begin];
        if (isUncertain)
            made.uncertainEvents.assign(events.begin, events.end, true);
        if (isUncertain || found.truth[events.begin])
            add(trace);
    }
    return scope_ = std::make_shared<const TraceScope>(std::move(made));
}

const MacroTable& Evaluator::macros(const Analysis& analysis) {
    useLog(analysis);
    const std::vector<Macro>& known = macros_.all();
    const auto isSame = [](const MacroDefinition& a, const MacroDefinition& b) { return a == b; };
    if (std::ranges::equal(known, analysis.macros, isSame))
        return macros_;
    MacroTable table;
    for (std::size_t i = 0; i < analysis.macros.size(); ++i)
        table.define(i < known.size() && isSame(known[i], analysis.macros[i])
                         ? known[i]
                         : makeMacro(analysis.macros[i], log_->atoms()));
    return macros_ = std::move(table);
}

Checker& Evaluator::checker(const Analysis& analysis) {
    useLog(analysis);
    if (!checker_) {
        checker_ = std::make_unique<Checker>(log_, engine_);
        activities_ = {};
        accepted_.clear();
    }
    if (checker_->supplier() != analysis.supplier) {
        checker_->setSupplier(analysis.supplier);
        scope_ = nullptr;
    }
    if (std::exchange(activities_, analysis.activities) != activities_) {
        accepted_ = activities_.acceptedIn(*log_);
        checker_->setOpenCases(openCases(activities_.closing, *log_));
        scope_ = nullptr;
    }
    return *checker_;
}

void Evaluator::useLog(const Analysis& analysis) {
    if (log_ == analysis.log && engine_ == analysis.engine)
        return;
    *this = Evaluator();
    log_ = analysis.log;
    engine_ = analysis.engine;
}

} // namespace dltl::core
