#include "analysis/outcomes.h"

#include "engine/kernels.h"

namespace dltl::core {

Outcomes::Outcomes(std::shared_ptr<const EventLog> log, BitVector truth, TraceScopePtr scope)
    : log_(std::move(log)), scope_(std::move(scope)) {
    if (scope_)
        truth &= scope_->events;
    truth_ = std::make_shared<const BitVector>(std::move(truth));
    const std::size_t satisfied = (*truth_ & log_->firstEvents()).count();
    tally_.add(Outcome::Passed, satisfied);
    tally_.add(Outcome::Failed, (scope_ ? scope_->traces.count() : log_->traceCount()) - satisfied);
}

Outcomes Outcomes::withTriggers(const BitVector& triggers) const {
    BitVector vacuous =
        (*truth_ & log_->firstEvents()) - Kernels(*log_, Direction::Future).eventually(triggers);
    Outcomes told = *this;
    told.tally_ = {};
    told.tally_.add(Outcome::NotApplicable, vacuous.count());
    told.tally_.add(Outcome::Passed, tally_.satisfied() - told.tally_.vacuous());
    told.tally_.add(Outcome::Failed, tally_.violated());
    if (told.tally_.vacuous() > 0)
        told.vacuousStarts_ = std::make_shared<const BitVector>(std::move(vacuous));
    return told;
}

Outcomes Outcomes::compacted() const {
    const bool countsFit = log_->eventCount() < UINT32_MAX / allOutcomes.size();
    if (!countsFit || bytes() <= log_->traceCount() * sizeof(std::uint32_t))
        return *this;
    std::vector<std::uint32_t> perTrace(log_->traceCount());
    for (std::size_t trace = 0; trace < perTrace.size(); ++trace)
        perTrace[trace] = static_cast<std::uint32_t>(trueEventCount(trace) * allOutcomes.size() +
                                                     static_cast<std::size_t>(of(trace)));
    Outcomes compact = withoutTraces();
    compact.perTrace_ = std::make_shared<const std::vector<std::uint32_t>>(std::move(perTrace));
    return compact;
}

Outcomes Outcomes::withoutTraces() const {
    Outcomes counts = *this;
    counts.truth_ = counts.vacuousStarts_ = nullptr;
    counts.perTrace_ = nullptr;
    return counts;
}

std::size_t Outcomes::bytes() const {
    return truth_      ? truth_->words().size_bytes() * (vacuousStarts_ ? 2 : 1)
           : perTrace_ ? std::span(*perTrace_).size_bytes()
                       : 0;
}

Outcome Outcomes::of(std::size_t trace) const {
    if (perTrace_)
        return static_cast<Outcome>((*perTrace_)[trace] % allOutcomes.size());
    const EventIndex start = log_->eventsOf(trace).begin;
    return !(*truth_)[start]                            ? Outcome::Failed
           : vacuousStarts_ && (*vacuousStarts_)[start] ? Outcome::NotApplicable
                                                        : Outcome::Passed;
}

std::size_t Outcomes::trueEventCount(std::size_t trace) const {
    const EventRange events = log_->eventsOf(trace);
    return perTrace_ ? (*perTrace_)[trace] / allOutcomes.size()
                     : truth_->count(events.begin, events.end);
}

BitVector Outcomes::eventsInScope() const {
    return scope_ ? scope_->events : BitVector(log_->eventCount(), true);
}

BitVector Outcomes::starts() const {
    return scope_ ? log_->firstEvents() & scope_->events : log_->firstEvents();
}

BitVector Outcomes::violatedStarts() const {
    if (truth_)
        return starts() - *truth_;
    BitVector violated(log_->eventCount());
    for (std::size_t trace = 0; trace < log_->traceCount(); ++trace)
        if (verdictOf(trace) == false)
            violated.set(log_->eventsOf(trace).begin);
    return violated;
}

} // namespace dltl::core
