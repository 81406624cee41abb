#include "engine/checker.h"

#include "base/stopwatch.h"
#include "base/text.h"
#include "engine/fast_engine.h"
#include "engine/misplaced_reads.h"
#include "engine/naive.h"
#include "engine/pending.h"
#include "expr/aggregate.h"
#include "expr/compile.h"
#include "formula/parser.h"
#include "formula/shapes.h"

#include <QScopedValueRollback>
#include <tuple>
#include <utility>

namespace dltl::core {
namespace {

/// One warning for each expression that raised, unless its cause has been named already.
void reportFaults(std::vector<DataFault> faults, const EventLog& log,
                  std::vector<Diagnostic>& warnings) {
    std::sort(faults.begin(), faults.end(), [](const DataFault& a, const DataFault& b) {
        return std::tie(a.expression.begin, a.event, a.message) <
               std::tie(b.expression.begin, b.event, b.message);
    });
    const std::size_t earlierCount = warnings.size();
    for (const DataFault& fault : faults) {
        const bool isNamed = std::any_of(
            warnings.begin(), warnings.begin() + static_cast<std::ptrdiff_t>(earlierCount),
            [&](const Diagnostic& earlier) { return fault.message == earlier.message; });
        if (isNamed || (warnings.size() > earlierCount && warnings.back().span == fault.expression))
            continue;
        warnings.push_back(
            warning(concat(fault.message, " (at event ", log.positionOf(fault.event),
                           log.origin().format == LogFormat::Mod ? " of trace " : " of case ",
                           cited(log.traceId(log.traceOf(fault.event))), "); the expression is ",
                           log.isClassic() ? "false" : "unknown", " wherever it fails"),
                    fault.expression));
        warnings.back().code = DiagnosticCode::ExpressionRaised;
    }
}

void addColumnsRead(const Expression& expression, std::set<const Column*>& columns) {
    forEachPart(expression, [&](const Expression& part) {
        if (part.column != nullptr)
            columns.insert(&part.column->source());
        if (part.aggregate)
            columns.insert(part.aggregate->same.begin(), part.aggregate->same.end());
        if (part.aggregate && part.aggregate->per != nullptr)
            columns.insert(part.aggregate->per);
    });
}

void prepareCalls(const Expression& expression, Span span, Job& job,
                  std::vector<Diagnostic>& warnings) {
    if (expression.proposition)
        for (std::string& message : expression.proposition->prepare(expression, job))
            if (std::ranges::count(warnings, message, &Diagnostic::message) == 0)
                warnings.push_back(warning(std::move(message), span));
    for (const ExpressionPtr& operand : expression.operands)
        if (operand->isCostly)
            prepareCalls(*operand, span, job, warnings);
}

std::vector<Diagnostic> prepareCalls(const BoundFormula& formula, Job& job) {
    std::vector<Diagnostic> warnings;
    forEachSubformula(*formula.formula, [&](const Formula& node) {
        try {
            if (node.op == Op::Data)
                prepareCalls(*formula.expressions.at(&node), node.span, job, warnings);
        } catch (const Failure& failure) {
            throw Failure(Diagnostic{failure.diagnostic().severity,
                                     failure.diagnostic().withPlace(), node.span});
        }
    });
    return warnings;
}

bool anyExpression(const BoundFormula& formula, bool Expression::*flag) {
    return std::any_of(formula.expressions.begin(), formula.expressions.end(),
                       [flag](const auto& entry) { return *entry.second.*flag; });
}

} // namespace

Checker::Checker(std::shared_ptr<const EventLog> log, const EngineOptions& options,
                 SupplierPtr supplier)
    : log_(std::move(log)), options_(options), supplier_(std::move(supplier)),
      fast_(options.engine == EngineKind::Fast ? std::make_unique<FastEngine>(*log_, options)
                                               : nullptr) {}

Checker::~Checker() = default;

void Checker::setSupplier(SupplierPtr supplier) {
    const SupplierPtr earlier = std::exchange(supplier_, std::move(supplier));
    if (earlier == supplier_)
        return;
    needPython_.clear();
    lastChecked_ = nullptr;
    // Its plans would keep the old code alive, with all that the code has loaded.
    if (fast_ && holdsPropositions_ &&
        (!earlier || !supplier_ || earlier->modules() != supplier_->modules())) {
        fast_ = std::make_unique<FastEngine>(*log_, options_);
        holdsPropositions_ = false;
    }
}

void Checker::setCalendar(const WorkCalendar& calendar) {
    if (calendar != *calendar_) {
        calendar_ = std::make_shared<const WorkCalendar>(calendar);
        lastChecked_ = nullptr;
    }
}

Evaluation Checker::run(const BoundFormula& formula, bool unknownHolds, const BitVector& care,
                        Job& job) {
    const bool isHosted = anyExpression(formula, &Expression::needsHost);
    holdsPropositions_ = holdsPropositions_ || anyExpression(formula, &Expression::isCostly);
    Evaluation evaluation;
    const auto work = [&] {
        const Stopwatch stopwatch;
        std::vector<Diagnostic> warnings = prepareCalls(formula, job);
        const double seconds = stopwatch.seconds();
        evaluation = fast_ ? fast_->evaluate(formula, unknownHolds, care, job, isHosted)
                           : evaluateNaively(formula, unknownHolds, *log_, job);
        constexpr std::size_t mostWarnings = 20;
        if (isHosted)
            for (std::string& message : supplier_->takeWarnings())
                if (warnings.size() < mostWarnings &&
                    std::ranges::count(warnings, message, &Diagnostic::message) == 0)
                    warnings.push_back(warning(std::move(message)));
        evaluation.warnings = std::move(warnings);
        evaluation.preparingSeconds = seconds;
    };
    isHosted ? supplier_->host(work, job) : work();
    return evaluation;
}

/// Only a value can show that an expression needs Python after all. The check then starts again.
Evaluation Checker::evaluate(const std::function<BoundFormula(const BindingContext&)>& bind,
                             bool unknownHolds, const BitVector& care, Job& job) {
    const BindingContext binding{.log = *log_,
                                 .supplier = allowsPython_ ? supplier_.get() : nullptr,
                                 .needPython = needPython_,
                                 .whole = lastChecked_.get(),
                                 .calendar = calendar_};
    for (BoundFormula bound = bind(binding);;) {
        try {
            return run(bound, unknownHolds, care, job);
        } catch (const Failure& failure) {
            const std::set<std::string> earlier = needPython_;
            for (const auto& [node, expression] : bound.expressions)
                if (failure.diagnostic().needsPython() && node->span == failure.diagnostic().span)
                    needPython_.insert(node->text);
            if (needPython_ == earlier)
                throw;
            try {
                bound = bind(binding);
            } catch (const Failure&) {
                needPython_ = earlier;
                throw Failure(
                    failure.diagnostic()); // There is no Python, and this names the cause.
            }
        }
    }
}

FormulaTruth Checker::check(std::string_view text, Job& job) {
    return check(text, BitVector(log_->eventCount(), true), job);
}

FormulaTruth Checker::check(std::string_view text, const BitVector& care, Job& job,
                            const Conventions& conventions) {
    const Stopwatch stopwatch;
    ParsedFormula parsed = parseFormula(text);
    const QScopedValueRollback forThisCheck(allowsPython_, conventions.allowsPython);
    if (conventions.refusesSlips)
        refuseSlips(*parsed.formula, *log_, conventions.acceptedActivities);
    const std::size_t syntaxWarnings = parsed.warnings.size();
    BoundFormula bound;
    Evaluation evaluation = evaluate(
        [&](BindingContext binding) {
            parsed.warnings.resize(syntaxWarnings);
            binding.knownAtoms = conventions.knownActivities;
            bound = bindFormula(parsed.formula, binding, parsed.warnings);
            if (conventions.refusesSlips)
                refuseMisplacedReads(bound, *log_);
            return bound;
        },
        false, care, job);
    std::ranges::copy(evaluation.warnings, std::back_inserter(parsed.warnings));
    reportFaults(std::move(evaluation.faults), *log_, parsed.warnings);
    for (const std::string& message : evaluation.caveats.messages)
        parsed.warnings.push_back(warning(message));
    FormulaTruth result{.formula = parsed.formula,
                        .truth = std::move(evaluation.truth),
                        .warnings = std::move(parsed.warnings),
                        .searchSteps = evaluation.searchSteps};
    for (const auto& [node, expression] : bound.expressions)
        addColumnsRead(*expression, result.attributesRead);
    lastChecked_ = std::make_unique<BoundFormula>(bound);

    // Each further reading is asked only where the one before it is false.
    const bool mayWait =
        conventions.allowsPending &&
        countPendingAsMet(bound, isOpen_, {}, {*log_, supplier_.get(), needPython_});
    bool hasMetUnknown = evaluation.hasMetUnknown;
    BitVector undecided = mayWait || hasMetUnknown ? care - result.truth : BitVector();
    const auto widen = [&](bool unknownHolds, const BitVector& among, BitVector& wider) {
        const Evaluation next = evaluate(
            [&](const BindingContext& binding) {
                return bindRead(parsed.formula, {}, {unknownHolds, mayWait}, binding, job);
            },
            unknownHolds, among, job);
        if (const BitVector gained = next.truth & among; gained.any())
            wider = care - (undecided -= gained);
        result.searchSteps += next.searchSteps;
        hasMetUnknown = hasMetUnknown || next.hasMetUnknown;
    };
    if (mayWait && undecided.any())
        widen(false, BitVector(undecided), result.orPending);
    if (hasMetUnknown && undecided.any())
        widen(true, BitVector(undecided), result.orUnknown);
    result.seconds = stopwatch.seconds() - evaluation.preparingSeconds;
    return result;
}

bool Checker::acceptsPlainly(const FormulaPtr& formula, const Conventions& conventions) const {
    std::vector<Diagnostic> warnings;
    try {
        const BoundFormula bound = bindFormula(
            formula, {.log = *log_, .needPython = needPython_, .calendar = calendar_}, warnings);
        if (conventions.refusesSlips)
            refuseMisplacedReads(bound, *log_);
    } catch (const Failure&) {
        return false;
    }
    return warnings.empty();
}

void Checker::standIn(std::optional<AtomId> atom, BitVector events) {
    fast_->standIn(atom, std::move(events));
}

BoundFormula Checker::bindRead(const FormulaPtr& part, std::span<const Pin> pins,
                               const Reading& reading, const BindingContext& binding,
                               const Job& job) const {
    BoundFormula bound = bindPart(part, pins, binding, job);
    if (reading.pendingHolds)
        countPendingAsMet(bound, reading.isEveryCaseOpen ? constantFormula(true) : isOpen_,
                          reading.asOf, binding);
    return bound;
}

ExpressionPtr Checker::compiled(const Formula& data, bool isAcrossCases) const {
    std::vector<Diagnostic> warningsOfTheCheck;
    return compileExpression(data, *log_, supplier_.get(), warningsOfTheCheck,
                             {.calendar = calendar_, .isAcrossCases = isAcrossCases});
}

void Checker::addTotals(const Expression& expression, const BitVector& care, Job& job,
                        KnownAggregates& known) {
    if (fast_ && expression.hasAggregate)
        known.merge(fast_->aggregatesOf(expression, care, job));
}

BitVector Checker::truthOf(const FormulaPtr& part, Pin pin, const BitVector& care, Job& job,
                           const Reading& reading) {
    return truthUnder(part, {&pin, 1}, care, job, reading);
}

BitVector Checker::truthUnder(const FormulaPtr& part, std::span<const Pin> pins,
                              const BitVector& care, Job& job, const Reading& reading) {
    const auto bind = [&](const BindingContext& binding) {
        return bindRead(part, pins, reading, binding, job);
    };
    return evaluate(bind, reading.unknownHolds, care, job).truth;
}

BitVector Checker::where(const FormulaPtr& part, bool value, std::span<const Pin> pins,
                         BitVector among, Job& job, const Reading& reading) {
    among -= truthUnder(value ? applied(Op::Not, {part}) : part, pins, among, job, reading);
    return among;
}

} // namespace dltl::core
