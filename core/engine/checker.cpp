#include "engine/checker.h"

#include "base/text.h"
#include "engine/fast_engine.h"
#include "engine/naive.h"
#include "formula/parser.h"

#include <chrono>
#include <tuple>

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

void reportMissingReads(const std::set<const Column*>& columns, const EventLog& log,
                        std::vector<Diagnostic>& warnings) {
    for (const Column* column : columns)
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

} // namespace

Checker::Checker(std::shared_ptr<const EventLog> log, const EngineOptions& options,
                 std::shared_ptr<PropositionSupplier> supplier)
    : log_(std::move(log)), supplier_(std::move(supplier)),
      fast_(options.engine == EngineKind::Fast ? std::make_unique<FastEngine>(*log_, options)
                                               : nullptr) {}

Checker::~Checker() = default;

CheckResult Checker::check(std::string_view text, Job& job) {
    const auto start = std::chrono::steady_clock::now();
    ParsedFormula parsed = parseFormula(text);
    const BoundFormula bound = bindFormula(parsed.formula, *log_, supplier_.get(), parsed.warnings);
    Evaluation evaluation = fast_ ? fast_->evaluate(bound, BitVector(log_->eventCount(), true), job)
                                  : evaluateNaively(bound, *log_, job);
    reportFaults(std::move(evaluation.faults), *log_, parsed.warnings);
    reportMissingReads(evaluation.missingReads, *log_, parsed.warnings);

    CheckResult result{std::string(text), parsed.formula,
                       Verdicts(log_, std::move(evaluation.truth)), std::move(parsed.warnings),
                       evaluation.searchSteps};
    for (const auto& [node, expression] : bound.expressions)
        addColumnsRead(*expression, result.attributesRead);
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

BitVector Checker::truthOf(FormulaPtr part, Pin pin, const BitVector& care, Job& job) {
    const BoundFormula bound = bindPart(std::move(part), pin, *log_, supplier_.get(), job);
    return (fast_ ? fast_->evaluate(bound, care, job) : evaluateNaively(bound, *log_, job)).truth;
}

} // namespace dltl::core
