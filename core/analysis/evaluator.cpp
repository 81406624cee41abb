#include "analysis/evaluator.h"

#include "analysis/atom_sweep.h"
#include "analysis/breaches.h"
#include "analysis/closing.h"
#include "analysis/period.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "engine/binding.h"
#include "engine/kernels.h"
#include "formula/parser.h"
#include "formula/printer.h"
#include "formula/shapes.h"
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
        result.warnings.push_back(warning(
            concat("the cases to which it does not apply could not be counted: ", failure.what())));
    }
    if (!result.triggers)
        return;
    result.outcomes = result.outcomes->withTriggers(result.triggers->all);
    result.triggerCounts = {result.triggers->all.count(), result.triggers->violating.count()};
    result.seconds += stopwatch.seconds();
}

} // namespace

std::vector<Expansion> Evaluator::expand(const Rule& rule, Result& common, Job& job) {
    try {
        return expandRule(rule, macros(*common.analysis), job);
    } catch (const Failure& failure) {
        common.fault = failure.diagnostic();
        return {};
    }
}

Result Evaluator::translated(Result common, const std::vector<Expansion>& formulas,
                             std::size_t index) {
    common.index = index;
    common.count = formulas.size();
    common.label = macros_.describe(formulas[index]);
    common.choices = formulas[index].choices;
    translateInto(common, {"", formulas[index].text, common.kind});
    return common;
}

void Evaluator::forEachResult(const AnalysisPtr& analysis, const Rule& rule, Detail detail,
                              Job& job, const ResultSink& sink) {
    Result common{.analysis = analysis, .kind = rule.kind};
    const std::vector<Expansion> formulas = expand(rule, common, job);
    if (common.fault)
        sink(shared(common));
    forEachResult(
        formulas.size(), [&](std::size_t i) { return translated(common, formulas, i); }, detail,
        job, sink);
}

void Evaluator::forEachResult(std::size_t count,
                              const std::function<Result(std::size_t)>& translated, Detail detail,
                              Job& job, const ResultSink& sink) {
    constexpr std::size_t mostAtOnce = 8'192;
    for (std::size_t first = 0; first < count; first += mostAtOnce) {
        std::vector<Result> results;
        for (std::size_t i = first; i < std::min(count, first + mostAtOnce); ++i) {
            job.throwIfCancelled();
            results.push_back(translated(i));
        }
        for (std::size_t i = 0, swept = 0; i < results.size(); ++i) {
            job.beginStep(first + i, count);
            job.throwIfCancelled();
            // The last is checked alone, since callers go on to show its truth at each event.
            if (i == swept && i + 1 < results.size())
                swept += sweep(std::span(results).subspan(i, results.size() - 1 - i), detail, job);
            Result& it = results[i];
            const ResultPtr whole = it.fault || it.outcomes ? shared(std::move(it))
                                                            : complete(std::move(it), detail, job);
            if (!sink(whole))
                return;
        }
    }
}

std::size_t Evaluator::sweep(std::span<Result> results, Detail detail, Job& job) {
    constexpr std::size_t leastWork = 1'000'000; // Formulas times events.
    const AnalysisPtr analysis = results[0].analysis;
    if (analysis->model || analysis->engine.engine != EngineKind::Fast ||
        detail == Detail::Breaches || results.size() * analysis->log->eventCount() < leastWork)
        return results.size();
    TraceScopePtr within;
    try {
        within = scope(*analysis, job);
    } catch (const Failure&) {
        return results.size(); // Each check will say so.
    }
    AtomSweep alike(results, *checker_, {.refusesSlips = !results[0].isClassic()});
    alike.check(within, *checker_,
                [&](Result model) { return complete(std::move(model), detail, job); });
    return alike.extent();
}

void Evaluator::translateInto(Result& result, const Rule& rule) {
    const Stopwatch stopwatch;
    const Activities& activities = result.analysis->activities;
    const bool isSentence = rule.kind == RuleKind::Sentence;
    result.typed = isSentence ? rule.text : "";
    try {
        Translation translation =
            translate(rule, *log_, RareValues::Refuse,
                      isSentence ? RuleContext{activities.closing, activities.acceptedIn(*log_)}
                                 : RuleContext());
        result.text = std::move(translation.formula);
        result.description = std::move(translation.description);
        result.parts = std::move(translation.parts);
        for (std::string& message : translation.warnings)
            result.warnings.push_back(warning(std::move(message)));
        if (!result.analysis->period.empty())
            limitToPeriod(result);
    } catch (const Failure& failure) {
        result.fault = failure.diagnostic();
    }
    result.seconds = stopwatch.seconds();
}

ResultPtr Evaluator::evaluateAgain(const AnalysisPtr& analysis, const Result& earlier,
                                   Detail detail, Job& job) {
    useLog(*analysis);
    Result result{.analysis = analysis,
                  .text = earlier.text,
                  .kind = earlier.kind,
                  .description = earlier.description,
                  .parts = earlier.parts};
    if (earlier.kind == RuleKind::Sentence) // Its formula may depend on the closing activities.
        translateInto(result, {"", earlier.typed, earlier.kind});
    return result.fault ? shared(result) : complete(std::move(result), detail, job);
}

ResultPtr Evaluator::evaluate(const AnalysisPtr& analysis, const Rule& rule, Detail detail,
                              Job& job, std::size_t index) {
    Result result{.analysis = analysis, .kind = rule.kind};
    if (const std::vector<Expansion> formulas = expand(rule, result, job); !formulas.empty())
        result = translated(result, formulas, std::min(index, formulas.size() - 1));
    job.beginStep(0, 1);
    job.throwIfCancelled();
    return result.fault ? shared(std::move(result)) : complete(std::move(result), detail, job);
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
        throw Failure("no case is in the scope");
    Checker& engine = checker(*result.analysis);
    const Activities& activities = result.analysis->activities;
    for (const std::string& name : activities.closing)
        requireClosingActivity(name, *log_, accepted_);
    Conventions conventions{.refusesSlips = !result.isClassic(),
                            .acceptedActivities = accepted_,
                            .knownActivities = activities.known,
                            .allowsPython = result.kind == RuleKind::Formula};
    const ScopedText text = splitScope(result.text);
    if (const Stopwatch stopwatch; !text.scope.empty()) {
        parseFormula(result.text); // For what is wrong with it as a whole.
        within = narrowed(within, text.scope, conventions, job);
        if (!within->traces.any())
            throw Failure("no case is in this rule's scope");
        std::ranges::copy_if(within->warnings, std::back_inserter(result.warnings),
                             [](const Diagnostic& it) { return it.span != Span(); });
        if (const BitVector& unsure = within->uncertainEvents; unsure.any())
            result.warnings.push_back(
                {.severity = Severity::Note,
                 .message = concat("the scope keeps ",
                                   counted((unsure & log_->firstEvents()).count(), "case"),
                                   " that a missing value may or may not leave out"),
                 .code = DiagnosticCode::UncertainScope});
        result.seconds += stopwatch.seconds();
    }
    conventions.allowsPending = result.allowsPending();
    FormulaTruth found = engine.check(
        text.body, within ? within->events : BitVector(log_->eventCount(), true), job, conventions);
    result.outcomes.emplace(log_, std::move(found.truth), within, std::move(found.orPending),
                            std::move(found.orUnknown));
    result.tree = found.formula;
    result.attributesRead = std::move(found.attributesRead);
    result.seconds += found.seconds;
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

/// Of the traces that start at `starts`. One for which the formula is unknown stays in.
TraceScope Evaluator::scopeWhere(const std::string& formula, const BitVector& starts,
                                 const Conventions& conventions, Job& job) {
    FormulaTruth found = checker_->check(formula, starts, job, conventions);
    const Kernels past(*log_, Direction::Past);
    const BitVector kept = (found.orUnknown.size() > 0 ? found.orUnknown : found.truth) & starts;
    return {std::string(trimmed(formula)),
            found.formula,
            tracesOfEvents(kept, *log_),
            past.eventually(kept),
            found.orUnknown.size() > 0 ? past.eventually(kept - found.truth) : BitVector(),
            std::move(found.warnings),
            std::move(found.attributesRead)};
}

TraceScopePtr Evaluator::narrowed(const TraceScopePtr& within, const std::string& formula,
                                  const Conventions& conventions, Job& job) {
    TraceScope made =
        scopeWhere(formula, within ? log_->firstEvents() & within->events : log_->firstEvents(),
                   conventions, job);
    made.ofAnalysis = within ? within->formula : "";
    if (within && within->parsed) {
        made.parsed = applied(Op::And, {within->parsed, made.parsed});
        made.formula = printFormula(*made.parsed);
        made.attributesRead.insert(within->attributesRead.begin(), within->attributesRead.end());
        for (const Diagnostic& found : within->warnings)
            made.warnings.push_back(warning(found.message));
    }
    if (within && within->uncertainEvents.size() > 0)
        made.uncertainEvents =
            (made.uncertainEvents.size() > 0 ? made.uncertainEvents | within->uncertainEvents
                                             : within->uncertainEvents) &
            made.events;
    return std::make_shared<const TraceScope>(std::move(made));
}

TraceScopePtr Evaluator::scope(const Analysis& analysis, Job& job) {
    checker(analysis);
    const std::string formula(trimmed(mayUseMacros(analysis.scope)
                                          ? expandScope(analysis.scope, macros(analysis), job)
                                          : analysis.scope));
    if (analysis.onlyTrace) {
        TraceScope made{formula, nullptr, BitVector(log_->traceCount()),
                        BitVector(log_->eventCount())};
        made.traces.set(*analysis.onlyTrace);
        made.events.assign(log_->eventsOf(*analysis.onlyTrace).begin,
                           log_->eventsOf(*analysis.onlyTrace).end, true);
        return std::make_shared<const TraceScope>(std::move(made));
    }
    if (formula.empty())
        return nullptr;
    if (!splitScope(formula).scope.empty())
        throw Failure(concat("a scope cannot start with ", scopeWord, "; join its parts with &"));
    if (!scope_ || scope_->formula != formula)
        scope_ =
            std::make_shared<const TraceScope>(scopeWhere(formula, log_->firstEvents(),
                                                          {.refusesSlips = !log_->isClassic(),
                                                           .acceptedActivities = accepted_,
                                                           .knownActivities = activities_.known},
                                                          job));
    return scope_;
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
    if (calendar_ != analysis.calendar) {
        checker_->setCalendar(calendarOf(analysis.calendar));
        calendar_ = analysis.calendar;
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
