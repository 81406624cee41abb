// The truth of formulas at the events of one log: the entrance to the engines.
#pragma once

#include "base/job.h"
#include "engine/options.h"
#include "engine/pin.h"
#include "expr/supplied_module.h"
#include "formula/formula.h"
#include "log/event_log.h"

#include <functional>
#include <set>

namespace dltl::core {

class FastEngine;
struct BoundFormula;
struct Evaluation;
struct BindingContext;

struct FormulaTruth {
    FormulaPtr formula;
    BitVector truth;                  ///< At each event.
    std::vector<Diagnostic> warnings; ///< Their spans point into the formula's text.
    /// Taken by the fast engine under a freeze: a measure of work that no clock affects.
    std::size_t searchSteps = 0;
    double seconds = 0;                     ///< Without those that loading a graph took.
    std::set<const Column*> attributesRead; ///< Those that its data expressions name.
};

/// One check at a time. A check that fails or is cancelled leaves the checker usable.
class Checker {
public:
    explicit Checker(std::shared_ptr<const EventLog> log, const EngineOptions& options = {},
                     SupplierPtr supplier = nullptr);
    ~Checker();

    /// Throws Cancelled, or a Failure whose span points into `text`.
    FormulaTruth check(std::string_view text, Job& job);
    /// The same, with a truth that means nothing outside `care`.
    FormulaTruth check(std::string_view text, const BitVector& care, Job& job);

    /// Where a part of a checked formula is true; the bits outside `care` mean nothing. A free
    /// variable that is not pinned stands for each event in turn.
    BitVector truthOf(const FormulaPtr& part, Pin pin, const BitVector& care, Job& job);
    BitVector truthUnder(const FormulaPtr& part, std::span<const Pin> pins, const BitVector& care,
                         Job& job);

    const EventLog& log() const { return *log_; }
    const SupplierPtr& supplier() const { return supplier_; }
    /// What was cached stays, unless their modules differ.
    void setSupplier(SupplierPtr supplier);

private:
    Evaluation evaluate(const std::function<BoundFormula(const BindingContext&)>& bind,
                        const BitVector& care, Job& job);
    Evaluation run(const BoundFormula& formula, const BitVector& care, Job& job);

    std::shared_ptr<const EventLog> log_;
    EngineOptions options_;
    SupplierPtr supplier_;
    bool holdsPropositions_ = false;            ///< Whether `fast_` may hold propositions.
    std::set<std::string> needPython_;          ///< As in BindingContext.
    std::unique_ptr<BoundFormula> lastChecked_; ///< Its parts are likely to be asked about next.
    std::unique_ptr<FastEngine> fast_;          ///< Null if the naive engine was chosen.
};

} // namespace dltl::core
