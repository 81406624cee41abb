// What one formula says of each trace of a log.
#pragma once

#include "base/diagnostic.h"
#include "formula/formula.h"
#include "log/event_log.h"

#include <numeric>
#include <set>

namespace dltl::core {

/// The traces that satisfy a formula, to which checks are restricted.
struct TraceScope {
    std::string formula;
    FormulaPtr parsed;
    BitVector traces;
    BitVector events; ///< Of those traces.
    BitVector
        uncertainEvents; ///< Of those that a missing value may leave out; empty if there are none.
    std::vector<Diagnostic> warnings;
    std::set<const Column*> attributesRead;
    /// Of the analysis alone; `formula` may have a rule's own scope too.
    std::string ofAnalysis = formula;
};

/// Null stands for the whole log.
using TraceScopePtr = std::shared_ptr<const TraceScope>;

enum class Outcome {
    Passed,
    NotApplicable, ///< The trace has no trigger, and so satisfies the formula vacuously.
    Pending,       ///< It still owes an event, and there is still time for it.
    Unknown,       ///< It passes or fails according to a value that the log lacks.
    Failed,
};

/// In the order in which they are shown.
inline constexpr std::array allOutcomes = {Outcome::Passed, Outcome::NotApplicable,
                                           Outcome::Pending, Outcome::Unknown, Outcome::Failed};

constexpr bool satisfies(Outcome outcome) {
    return outcome == Outcome::Passed || outcome == Outcome::NotApplicable;
}

constexpr bool isUndecided(Outcome outcome) {
    return outcome == Outcome::Pending || outcome == Outcome::Unknown;
}

/// How many traces have each outcome.
class Tally {
public:
    void add(Outcome outcome, std::size_t count = 1) {
        counts_[static_cast<std::size_t>(outcome)] += count;
    }
    void add(const Tally& other) {
        for (const Outcome outcome : allOutcomes)
            add(outcome, other.of(outcome));
    }
    void remove(Outcome outcome) { --counts_[static_cast<std::size_t>(outcome)]; }
    std::size_t of(Outcome outcome) const { return counts_[static_cast<std::size_t>(outcome)]; }
    std::size_t total() const { return std::reduce(counts_.begin(), counts_.end()); }

    /// Those that passed or failed, of which the pass rate is a share.
    std::size_t decided() const { return of(Outcome::Passed) + of(Outcome::Failed); }
    /// From 0 to 1; nothing if the rule never applied.
    std::optional<double> passRate() const {
        return decided() == 0 ? std::nullopt
                              : std::optional(static_cast<double>(of(Outcome::Passed)) /
                                              static_cast<double>(decided()));
    }

    // The logician's counts.
    std::size_t vacuous() const { return of(Outcome::NotApplicable); }
    std::size_t satisfied() const { return of(Outcome::Passed) + vacuous(); }
    std::size_t violated() const { return total() - satisfied(); }
    /// Multiplied first, as SemanticDLTL does: the order shows in the second decimal.
    double percent() const {
        return 100 * static_cast<double>(satisfied()) / static_cast<double>(total());
    }

private:
    std::array<std::size_t, allOutcomes.size()> counts_{};
};

/// Cheap to copy. What it says of a trace outside its scope means nothing.
class Outcomes {
public:
    /// The bits are those of `FormulaTruth`.
    Outcomes(std::shared_ptr<const EventLog> log, BitVector truth, TraceScopePtr scope = nullptr,
             BitVector orPending = {}, BitVector orUnknown = {});
    /// The traces without any of these events are then not applicable.
    Outcomes withTriggers(const BitVector& triggers) const;

    /// In the smaller of two forms, one of which lacks `truth`. A sweep keeps thousands of these.
    Outcomes compacted() const;
    /// Compacted, and for each of these traces, which are sorted, as in those other outcomes. Many
    /// such copies share all the rest. This one must be `perTrace`.
    Outcomes patched(const std::vector<std::pair<std::uint32_t, const Outcomes*>>& others) const;
    /// The compact form that lacks `truth`, even where that is the larger.
    Outcomes perTrace() const;
    /// Only `tally` is left.
    Outcomes withoutTraces() const;
    bool hasTraces() const { return truth_ || perTrace_; }
    std::size_t bytes() const;

    const EventLog& log() const { return *log_; }
    const TraceScopePtr& scope() const { return scope_; }
    std::string scopeFormula() const { return scope_ ? scope_->formula : ""; }
    const Tally& tally() const { return tally_; }

    bool covers(std::size_t trace) const { return !scope_ || scope_->traces[trace]; }
    Outcome of(std::size_t trace) const;
    bool satisfies(std::size_t trace) const { return core::satisfies(of(trace)); }
    /// The same; nothing outside the scope.
    std::optional<bool> verdictOf(std::size_t trace) const {
        return covers(trace) ? std::optional(satisfies(trace)) : std::nullopt;
    }
    /// The same, and nothing for a trace that is pending or unknown. Nor for one that is not
    /// applicable, unless none has passed.
    std::optional<bool> verdictToCompare(std::size_t trace) const {
        const Outcome own = of(trace);
        const bool isLeftOut =
            isUndecided(own) || (own == Outcome::NotApplicable && tally_.of(Outcome::Passed) > 0);
        return isLeftOut ? std::nullopt : verdictOf(trace);
    }
    /// Passed wherever the formula holds. It needs `truth`.
    Outcome at(EventIndex event) const;
    std::size_t trueEventCount(std::size_t trace) const;

    /// A bit for each trace. None is set if only `tally` is left.
    BitVector tracesWith(Outcome outcome) const;

    // Each of these has a bit for each event.
    const BitVector& truth() const { return *truth_; }
    BitVector eventsInScope() const;
    /// The first events of the traces in scope.
    BitVector starts() const;
    BitVector violatedStarts() const;
    BitVector startsWith(Outcome outcome) const;

private:
    std::uint32_t packed(std::size_t trace) const;

    std::shared_ptr<const EventLog> log_;
    TraceScopePtr scope_;
    Tally tally_;
    std::shared_ptr<const BitVector> truth_;
    // Each of these is null if there are none.
    std::shared_ptr<const BitVector> pending_;
    std::shared_ptr<const BitVector> unknown_;
    std::shared_ptr<const BitVector> vacuousStarts_;
    /// In place of those: the count of true events times the number of outcomes, plus the
    /// outcome.
    std::shared_ptr<const std::vector<std::uint32_t>> perTrace_;
    /// Traces in order, each with what it has in place of its `perTrace_`; or null.
    std::shared_ptr<const std::vector<std::pair<std::uint32_t, std::uint32_t>>> patches_;
};

/// A bit for each trace, set if it has one of the events.
BitVector tracesOfEvents(const BitVector& events, const EventLog& log);

} // namespace dltl::core
