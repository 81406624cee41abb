#include "engine/checker.h"

#include "base/stopwatch.h"
#include "base/text.h"
#include "engine/fast_engine.h"
#include "engine/naive.h"
#include "formula/parser.h"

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
            warning(concat(fault.message, " (at event ", log.positionOf(fault.event), " of trace ",
                           cited(log.traceId(log.traceOf(fault.event))),
                           "); the expression is false wherever it fails"),
                    fault.expression));
    }
}

void reportEvaluationWarnings(const EvaluationWarnings& caveats, const EventLog& log,
                              std::vector<Diagnostic>& warnings) {
    for (const std::string& message : caveats.messages)
        warnings.push_back(warning(message));
    for (const Column* column : caveats.missingReads)
        warnings.push_back(warning(concat(
            "the formula read ", cited(column->name), " where it is missing, as it is at ",
            grouped(column->missing.count()), " of ", grouped(log.eventCount()),
            " events. The value there is None, which "
            "equals None and differs from all else; test it with 'is None' to say what you mean")));
}

void addColumnsRead(const Expression& expression, std::set<const Column*>& columns) {
    if (expression.column != nullptr)
        columns.insert(expression.column);
    for (const ExpressionPtr& operand : expression.operands)
        addColumnsRead(*operand, columns);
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

Evaluation Checker::run(const BoundFormula& formula, const BitVector& care, Job& job) {
    const bool isHosted = anyExpression(formula, &Expression::needsHost);
    holdsPropositions_ = holdsPropositions_ || anyExpression(formula, &Expression::isCostly);
    Evaluation evaluation;
    const auto work = [&] {
        const Stopwatch stopwatch;
        std::vector<Diagnostic> warnings = prepareCalls(formula, job);
        const double seconds = stopwatch.seconds();
        evaluation = fast_ ? fast_->evaluate(formula, care, job, isHosted)
                           : evaluateNaively(formula, *log_, job);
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
                             const BitVector& care, Job& job) {
    const BindingContext binding{*log_, supplier_.get(), needPython_, lastChecked_.get()};
    for (BoundFormula bound = bind(binding);;) {
        try {
            return run(bound, care, job);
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

FormulaTruth Checker::check(std::string_view text, const BitVector& care, Job& job) {
    const Stopwatch stopwatch;
    ParsedFormula parsed = parseFormula(text);
    const std::size_t syntaxWarnings = parsed.warnings.size();
    BoundFormula bound;
    Evaluation evaluation = evaluate(
        [&](const BindingContext& binding) {
            parsed.warnings.resize(syntaxWarnings);
            return bound = bindFormula(parsed.formula, binding, parsed.warnings);
        },
        care, job);
    parsed.warnings.insert(parsed.warnings.end(), evaluation.warnings.begin(),
                           evaluation.warnings.end());
    reportFaults(std::move(evaluation.faults), *log_, parsed.warnings);
    reportEvaluationWarnings(evaluation.caveats, *log_, parsed.warnings);

    FormulaTruth result{parsed.formula, std::move(evaluation.truth), std::move(parsed.warnings),
                        evaluation.searchSteps};
    for (const auto& [node, expression] : bound.expressions)
        addColumnsRead(*expression, result.attributesRead);
    lastChecked_ = std::make_unique<BoundFormula>(std::move(bound));
    result.seconds = stopwatch.seconds() - evaluation.preparingSeconds;
    return result;
}

BitVector Checker::truthOf(const FormulaPtr& part, Pin pin, const BitVector& care, Job& job) {
    return truthUnder(part, {&pin, 1}, care, job);
}

BitVector Checker::truthUnder(const FormulaPtr& part, std::span<const Pin> pins,
                              const BitVector& care, Job& job) {
    return evaluate(
               [&](const BindingContext& binding) { return bindPart(part, pins, binding, job); },
               care, job)
        .truth;
}

} // namespace dltl::core
