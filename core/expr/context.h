// What one thread needs to evaluate data expressions.
#pragma once

#include "base/diagnostic.h"
#include "base/job.h"
#include "expr/evaluation_warnings.h"
#include "log/event_log.h"

#include <array>
#include <map>

namespace dltl::core {

/// Variables are numbered from `a`. One more stands for the event at which a formula is evaluated.
inline constexpr std::size_t presentVariable = 26;
using Bindings = std::array<EventIndex, presentVariable + 1>;

using Arguments = std::span<const Value>;

class KnownAggregates;

class Context {
public:
    Context(const EventLog& eventLog, const Job& runningJob, const KnownAggregates* known = nullptr)
        : log(eventLog), job(runningJob), aggregates(known) {}

    const EventLog& log;
    const Job& job;
    Bindings bindings{};
    EvaluationWarnings caveats;
    /// What the fast engine has worked out; may be null. Any other value follows from its
    /// definition.
    const KnownAggregates* aggregates;
    /// Set on reading, as None, an attribute that does not belong to the event's activity.
    bool hasReadAbsent = false;

    /// For computed values, which live until `releaseValues`.
    Arena& arena() {
        arenaIsUsed_ = true;
        return arena_;
    }

    void releaseValues() {
        if (arenaIsUsed_)
            arena_.release();
        arenaIsUsed_ = false;
    }

    Value makeStr(std::string_view text) { return Value::ofStr(copyInto(arena(), text)); }
    Value makeItems(Value::Kind kind, std::span<const Value> items) {
        return Value::ofItems(kind, copyInto(arena(), items));
    }

    /// A Python exception. It is a value, since a log can raise one at every event.
    Value raise(std::string_view message) { return Value::ofError(copyInto(arena(), message)); }

    /// What a proposition keeps for this thread between its calls; null at first.
    std::shared_ptr<void>& stateOf(const void* proposition) { return states_[proposition]; }

private:
    std::map<const void*, std::shared_ptr<void>> states_;
    std::array<std::byte, 2048> firstBlock_;
    Arena arena_{firstBlock_.data(), firstBlock_.size()};
    bool arenaIsUsed_ = false;
};

/// Call these where the native result could differ from Python's. The check starts again with
/// Python, or fails.
[[noreturn]] void throwNeedsPython(std::string_view feature);
[[noreturn]] void throwIntegerTooLarge();

/// Stops the check if a computed string or sequence would pass the size limit.
void checkComputedSize(double bytes);

} // namespace dltl::core
