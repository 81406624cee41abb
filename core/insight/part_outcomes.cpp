#include "insight/part_outcomes.h"

namespace dltl::core {

Outcome EventOutcomes::worstIn(EventRange events) const {
    Outcome worst = Outcome::Passed;
    if (truth->count(events.begin, events.end) < events.size())
        for (EventIndex event = events.begin; event < events.end && worst != Outcome::Failed;
             ++event)
            worst = std::max(worst, outcomeAt(event));
    return worst;
}

std::size_t partToOpenOn(const Result& result) {
    return result.tree->op == Op::Always ? 1 : 0;
}

std::string typedTextOfPart(const Result& result, const Part& part) {
    constexpr std::size_t mostBytes = 2000;
    const Span span = part.formula->span;
    return result.text.substr(span.begin, std::min(span.end - span.begin, mostBytes));
}

EventOutcomes outcomesOfWhole(const ResultPtr& result) {
    const BitVector& truth = result->outcomes->truth();
    return {{result, &truth},
            {0, static_cast<EventIndex>(truth.size())},
            std::bind_front(&Outcomes::at, *result->outcomes)};
}

EventOutcomes outcomesOfPart(const Result& result, const Part& part, EventIndex pinned, bool isBody,
                             Checker& checker, Job& job) {
    const EventLog& log = *result.analysis->log;
    const EventRange known = part.variablesToPin != 0
                                 ? log.eventsOf(log.traceOf(pinned))
                                 : EventRange{0, static_cast<EventIndex>(log.eventCount())};
    const auto found = std::make_shared<const FormulaTruth>(
        truthOfPart(result, part.formula, {part.variablesToPin, pinned}, known, checker, job));
    const auto at = [found, triggers = isBody ? result.triggers : nullptr](EventIndex event) {
        const Outcome outcome = outcomeAt(*found, event);
        return outcome == Outcome::Passed && triggers && !triggers->all[event]
                   ? Outcome::NotApplicable
                   : outcome;
    };
    return {{found, &found->truth}, known, at};
}

PartColumns columnsOfParts(const Result& result, const std::vector<Part>& parts,
                           const std::vector<std::size_t>& wanted, EventIndex pinned,
                           Checker& checker, Job& job) {
    const EventLog& log = *result.analysis->log;
    const EventRange trace = log.eventsOf(log.traceOf(pinned));
    PartColumns columns;
    for (const std::size_t part : wanted) {
        try {
            const FormulaTruth found =
                truthOfPart(result, parts[part].formula, {parts[part].variablesToPin, pinned},
                            trace, checker, job);
            std::vector<Outcome>& column = columns[part];
            for (EventIndex event = trace.begin; event < trace.end; ++event)
                column.push_back(outcomeAt(found, event));
        } catch (const Failure&) {
            // Away from the events that the whole formula asks about, a part may need Python.
            // Its column then stays empty, and `outcomesOfPart` tells why.
        }
    }
    return columns;
}

} // namespace dltl::core
