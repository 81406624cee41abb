// The result of checking one formula, per event and per trace.
#pragma once

#include "base/diagnostic.h"
#include "formula/formula.h"
#include "log/event_log.h"

namespace dltl::core {

/// The traces that satisfy a formula, to which checks are restricted.
struct TraceScope {
    std::string formula;
    FormulaPtr parsed;
    BitVector traces;
    BitVector events; ///< Of those traces.
    std::vector<Diagnostic> warnings;
};

/// Null stands for the whole log.
using TraceScopePtr = std::shared_ptr<const TraceScope>;

/// Of a rule with a trigger. Each has a bit for each event.
struct Activations {
    BitVector all;
    BitVector violating;
    BitVector vacuousStarts; ///< The first events of the traces in scope that have no activation.
};

enum class Verdict { Violated, Vacuous, Satisfied };

/// Counts of traces.
struct Tally {
    std::size_t satisfied = 0;
    std::size_t vacuous = 0; ///< Part of `satisfied`.
    std::size_t violated = 0;

    std::size_t total() const { return satisfied + violated; }
    /// Multiplied first, as SemanticDLTL does: the order shows in the second decimal.
    double percent() const {
        return 100 * static_cast<double>(satisfied) / static_cast<double>(total());
    }
    /// Here the three are apart.
    std::size_t of(Verdict verdict) const {
        return verdict == Verdict::Violated  ? violated
               : verdict == Verdict::Vacuous ? vacuous
                                             : satisfied - vacuous;
    }
    void add(Verdict verdict) {
        ++(verdict == Verdict::Violated ? violated : satisfied);
        vacuous += verdict == Verdict::Vacuous ? 1 : 0;
    }
};

/// Cheap to copy. What it says of a trace outside its scope means nothing.
class Verdicts {
public:
    Verdicts(std::shared_ptr<const EventLog> log, BitVector truth, TraceScopePtr scope = nullptr);

    const EventLog& log() const { return *log_; }
    const BitVector& truth() const { return *truth_; }

    const TraceScopePtr& scope() const { return scope_; }
    bool covers(std::size_t trace) const { return !scope_ || scope_->traces[trace]; }
    /// The first events of the traces in scope.
    BitVector starts() const;

    /// Null if the formula has no trigger, or they have not been counted.
    const Activations* activations() const { return activations_.get(); }
    void setActivations(Activations activations);
    /// Which takes a quarter of the memory.
    Verdicts withoutActivations() const;

    bool satisfies(std::size_t trace) const { return truth()[log_->eventsOf(trace).begin]; }
    Verdict verdictOf(std::size_t trace) const;
    /// A bit for each trace.
    BitVector satisfyingTraces() const;
    std::size_t trueEventCount(std::size_t trace) const {
        const EventRange events = log_->eventsOf(trace);
        return truth().count(events.begin, events.end);
    }

    const Tally& tally() const { return tally_; }
    std::size_t satisfiedCount() const { return tally_.satisfied; }
    std::size_t violatedCount() const { return tally_.violated; }
    double percent() const { return tally_.percent(); }

private:
    std::shared_ptr<const EventLog> log_;
    std::shared_ptr<const BitVector> truth_;
    TraceScopePtr scope_;
    std::shared_ptr<const Activations> activations_;
    Tally tally_;
};

} // namespace dltl::core
