// The truth of formulas at the events of one log: the entrance to the engines.
#pragma once

#include "base/job.h"
#include "calendar/work_calendar.h"
#include "engine/options.h"
#include "engine/pin.h"
#include "engine/reading.h"
#include "expr/expression.h"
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
    BitVector truth; ///< At each event: whether it holds, whatever is unknown.
    // Each of these has the bits of the one before, and is empty if it has no more.
    BitVector orPending;
    BitVector orUnknown;
    std::vector<Diagnostic> warnings; ///< Their spans point into the formula's text.
    /// Taken by the fast engine under a freeze: a measure of work that no clock affects.
    std::size_t searchSteps = 0;
    double seconds = 0;                     ///< Without those that loading a graph took.
    std::set<const Column*> attributesRead; ///< Those that its data expressions name.
};

/// What an analyst's rule means beyond the logic.
struct Conventions {
    bool allowsPending = false;
    bool refusesSlips = false; ///< In the names of activities, and in where attributes are read.
    std::vector<std::string> acceptedActivities; ///< They are not refused.
    std::vector<std::string> knownActivities;    ///< Nor are they warned of.
    bool allowsPython = true;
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
    FormulaTruth check(std::string_view text, const BitVector& care, Job& job,
                       const Conventions& conventions = {});

    /// Where a part of a checked formula is true; the bits outside `care` mean nothing. A free
    /// variable that is not pinned stands for each event in turn.
    BitVector truthOf(const FormulaPtr& part, Pin pin, const BitVector& care, Job& job,
                      const Reading& reading = {});
    /// The events of `among` at which the part has the value. It is false where the reading does
    /// not make it true, and true where the reading does not make its negation so.
    BitVector where(const FormulaPtr& part, bool value, std::span<const Pin> pins, BitVector among,
                    Job& job, const Reading& reading);

    /// A data expression of a checked formula, for those who evaluate it themselves.
    ExpressionPtr compiled(const Formula& data, bool isAcrossCases = false) const;
    /// Adds its totals at the events of `care`, so that those need not be added up one by one.
    void addTotals(const Expression& expression, const BitVector& care, Job& job,
                   KnownAggregates& known);

    /// Whether checking it would meet no error and no warning before any event is looked at.
    bool acceptsPlainly(const FormulaPtr& formula, const Conventions& conventions) const;
    /// Makes the atom hold at just these events, outside data expressions. Null for the atom ends
    /// that. It needs the fast engine, and formulas without PER.
    void standIn(std::optional<AtomId> atom, BitVector events = {});

    const EventLog& log() const { return *log_; }
    const SupplierPtr& supplier() const { return supplier_; }
    /// What was cached stays, unless their modules differ.
    void setSupplier(SupplierPtr supplier);
    /// A formula that holds throughout the cases that may go on; null if no activity closes one.
    void setOpenCases(FormulaPtr isOpen) { isOpen_ = std::move(isOpen); }

    void setCalendar(const WorkCalendar& calendar);
    const std::shared_ptr<const WorkCalendar>& calendar() const { return calendar_; }

private:
    BitVector truthUnder(const FormulaPtr& part, std::span<const Pin> pins, const BitVector& care,
                         Job& job, const Reading& reading);
    Evaluation evaluate(const std::function<BoundFormula(const BindingContext&)>& bind,
                        bool unknownHolds, const BitVector& care, Job& job);
    BoundFormula bindRead(const FormulaPtr& part, std::span<const Pin> pins, const Reading& reading,
                          const BindingContext& binding, const Job& job) const;
    Evaluation run(const BoundFormula& formula, bool unknownHolds, const BitVector& care, Job& job);

    std::shared_ptr<const EventLog> log_;
    EngineOptions options_;
    SupplierPtr supplier_;
    FormulaPtr isOpen_;
    std::shared_ptr<const WorkCalendar> calendar_ = std::make_shared<const WorkCalendar>();
    bool allowsPython_ = true;                  ///< False only during a check that forbids it.
    bool holdsPropositions_ = false;            ///< Whether `fast_` may hold propositions.
    std::set<std::string> needPython_;          ///< As in BindingContext.
    std::unique_ptr<BoundFormula> lastChecked_; ///< Its parts are likely to be asked about next.
    std::unique_ptr<FastEngine> fast_;          ///< Null if the naive engine was chosen.
};

} // namespace dltl::core
