#include "engine/verdicts.h"

namespace dltl::core {

Verdicts::Verdicts(std::shared_ptr<const EventLog> log, BitVector truth, TraceScopePtr scope)
    : log_(std::move(log)), scope_(std::move(scope)) {
    if (scope_)
        truth &= scope_->events;
    truth_ = std::make_shared<const BitVector>(std::move(truth));
    tally_.satisfied = (*truth_ & log_->firstEvents()).count();
    tally_.violated = (scope_ ? scope_->traces.count() : log_->traceCount()) - tally_.satisfied;
}

BitVector Verdicts::starts() const {
    return scope_ ? log_->firstEvents() & scope_->events : log_->firstEvents();
}

void Verdicts::setActivations(Activations activations) {
    tally_.vacuous = activations.vacuousStarts.count();
    activations_ = std::make_shared<const Activations>(std::move(activations));
}

Verdicts Verdicts::withoutActivations() const {
    Verdicts plain = *this;
    plain.activations_ = nullptr;
    plain.tally_.vacuous = 0;
    return plain;
}

BitVector Verdicts::satisfyingTraces() const {
    BitVector traces(log_->traceCount());
    for (std::size_t trace = 0; trace < traces.size(); ++trace)
        if (covers(trace) && satisfies(trace))
            traces.set(trace);
    return traces;
}

Verdict Verdicts::verdictOf(std::size_t trace) const {
    if (!satisfies(trace))
        return Verdict::Violated;
    return activations_ && activations_->vacuousStarts[log_->eventsOf(trace).begin]
               ? Verdict::Vacuous
               : Verdict::Satisfied;
}

} // namespace dltl::core
