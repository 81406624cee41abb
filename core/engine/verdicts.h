// The result of checking one formula, per event and per trace.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

/// Cheap to copy.
class Verdicts {
public:
    Verdicts(std::shared_ptr<const EventLog> log, BitVector truth)
        : log_(std::move(log)), truth_(std::make_shared<const BitVector>(std::move(truth))),
          satisfied_((*truth_ & log_->firstEvents()).count()) {}

    const EventLog& log() const { return *log_; }
    const BitVector& truth() const { return *truth_; }

    bool satisfies(std::size_t trace) const { return truth()[log_->eventsOf(trace).begin]; }
    std::size_t trueEventCount(std::size_t trace) const {
        const EventRange events = log_->eventsOf(trace);
        return truth().count(events.begin, events.end);
    }

    std::size_t satisfiedCount() const { return satisfied_; }
    std::size_t violatedCount() const { return log_->traceCount() - satisfied_; }
    /// Multiplied first, as SemanticDLTL does: the order shows in the second decimal.
    double percent() const {
        return 100 * static_cast<double>(satisfied_) / static_cast<double>(log_->traceCount());
    }

private:
    std::shared_ptr<const EventLog> log_;
    std::shared_ptr<const BitVector> truth_;
    std::size_t satisfied_;
};

} // namespace dltl::core
