#include "analysis/outcomes.h"

#include "engine/kernels.h"

namespace dltl::core {

Outcomes::Outcomes(std::shared_ptr<const EventLog> log, BitVector truth, TraceScopePtr scope,
                   BitVector orPending, BitVector orUnknown)
    : log_(std::move(log)), scope_(std::move(scope)) {
    if (scope_ && scope_->uncertainEvents.size() > 0)
        orUnknown =
            orUnknown.size() > 0 ? orUnknown | scope_->uncertainEvents : scope_->uncertainEvents;
    const auto keep = [&](BitVector& bits, Outcome outcome) -> std::shared_ptr<const BitVector> {
        if (bits.size() == 0)
            return nullptr;
        for (const BitVector* better : {truth_.get(), pending_.get()})
            if (better != nullptr)
                bits -= *better;
        if (scope_)
            bits &= scope_->events;
        tally_.add(outcome, (bits & log_->firstEvents()).count());
        return std::make_shared<const BitVector>(std::move(bits));
    };
    truth_ = keep(truth, Outcome::Passed);
    pending_ = keep(orPending, Outcome::Pending);
    unknown_ = keep(orUnknown, Outcome::Unknown);
    tally_.add(Outcome::Failed,
               (scope_ ? scope_->traces.count() : log_->traceCount()) - tally_.total());
}

Outcomes Outcomes::withTriggers(const BitVector& triggers) const {
    BitVector vacuous =
        (*truth_ & log_->firstEvents()) - Kernels(*log_, Direction::Future).eventually(triggers);
    const std::size_t count = vacuous.count();
    Outcomes told = *this;
    told.tally_ = {};
    for (const Outcome outcome : allOutcomes)
        told.tally_.add(outcome, outcome == Outcome::Passed          ? tally_.satisfied() - count
                                 : outcome == Outcome::NotApplicable ? count
                                                                     : tally_.of(outcome));
    if (count > 0)
        told.vacuousStarts_ = std::make_shared<const BitVector>(std::move(vacuous));
    return told;
}

Outcomes Outcomes::compacted() const {
    const bool countsFit = log_->eventCount() < UINT32_MAX / allOutcomes.size();
    return perTrace_ || !countsFit || bytes() <= log_->traceCount() * sizeof(std::uint32_t)
               ? *this
               : perTrace();
}

std::uint32_t Outcomes::packed(std::size_t trace) const {
    if (!perTrace_)
        return static_cast<std::uint32_t>(trueEventCount(trace) * allOutcomes.size() +
                                          static_cast<std::size_t>(of(trace)));
    if (patches_)
        if (const auto patch = std::ranges::lower_bound(*patches_, trace, {},
                                                        [](const auto& it) { return it.first; });
            patch != patches_->end() && patch->first == trace)
            return patch->second;
    return (*perTrace_)[trace];
}

Outcomes Outcomes::perTrace() const {
    std::vector<std::uint32_t> each(log_->traceCount());
    for (std::size_t trace = 0; trace < each.size(); ++trace)
        each[trace] = packed(trace);
    Outcomes compact = withoutTraces();
    compact.perTrace_ = std::make_shared<const std::vector<std::uint32_t>>(std::move(each));
    return compact;
}

Outcomes
Outcomes::patched(const std::vector<std::pair<std::uint32_t, const Outcomes*>>& others) const {
    Outcomes changed = *this;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> patches;
    for (const auto& [trace, other] : others) {
        patches.emplace_back(trace, other->packed(trace));
        changed.tally_.remove(of(trace));
        changed.tally_.add(other->of(trace));
    }
    changed.patches_ = std::make_shared<const decltype(patches)>(std::move(patches));
    return changed;
}

Outcomes Outcomes::withoutTraces() const {
    Outcomes counts = *this;
    counts.truth_ = counts.pending_ = counts.unknown_ = counts.vacuousStarts_ = nullptr;
    counts.perTrace_ = nullptr;
    counts.patches_ = nullptr;
    return counts;
}

std::size_t Outcomes::bytes() const {
    return truth_ ? truth_->words().size_bytes() *
                        ((vacuousStarts_ ? 2 : 1) + (pending_ ? 1 : 0) + (unknown_ ? 1 : 0))
           : patches_  ? std::span(*patches_).size_bytes()
           : perTrace_ ? std::span(*perTrace_).size_bytes()
                       : 0;
}

Outcome Outcomes::of(std::size_t trace) const {
    if (perTrace_)
        return static_cast<Outcome>(packed(trace) % allOutcomes.size());
    const EventIndex start = log_->eventsOf(trace).begin;
    return vacuousStarts_ && (*vacuousStarts_)[start] ? Outcome::NotApplicable : at(start);
}

Outcome Outcomes::at(EventIndex event) const {
    return (*truth_)[event]                 ? Outcome::Passed
           : pending_ && (*pending_)[event] ? Outcome::Pending
           : unknown_ && (*unknown_)[event] ? Outcome::Unknown
                                            : Outcome::Failed;
}

std::size_t Outcomes::trueEventCount(std::size_t trace) const {
    const EventRange events = log_->eventsOf(trace);
    return perTrace_ ? packed(trace) / allOutcomes.size() : truth_->count(events.begin, events.end);
}

BitVector Outcomes::tracesWith(Outcome outcome) const {
    return hasTraces() ? tracesOfEvents(startsWith(outcome), *log_) : BitVector(log_->traceCount());
}

BitVector Outcomes::eventsInScope() const {
    return scope_ ? scope_->events : BitVector(log_->eventCount(), true);
}

BitVector Outcomes::starts() const {
    return scope_ ? log_->firstEvents() & scope_->events : log_->firstEvents();
}

BitVector Outcomes::violatedStarts() const {
    return truth_ ? starts() - *truth_
                  : starts() - startsWith(Outcome::Passed) - startsWith(Outcome::NotApplicable);
}

BitVector Outcomes::startsWith(Outcome outcome) const {
    if (truth_ && outcome == Outcome::Failed && !pending_ && !unknown_)
        return violatedStarts();
    BitVector found(log_->eventCount());
    for (std::size_t trace = 0; tally_.of(outcome) > 0 && trace < log_->traceCount(); ++trace)
        if (covers(trace) && of(trace) == outcome)
            found.set(log_->eventsOf(trace).begin);
    return found;
}

BitVector tracesOfEvents(const BitVector& events, const EventLog& log) {
    BitVector traces(log.traceCount());
    events.forEachSet(0, events.size(), [&](std::size_t event) {
        traces.set(log.traceOf(static_cast<EventIndex>(event)));
    });
    return traces;
}

} // namespace dltl::core
