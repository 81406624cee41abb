#include "insight/comparison.h"

#include "base/text.h"
#include "log/display.h"

namespace dltl::core {

Comparison::Comparison(const Outcomes& first, const Outcomes& second) {
    const EventLog& log = first.log();
    for (std::array<BitVector, 2>& row : cells_)
        row.fill(BitVector(log.traceCount()));
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace) {
        if (!first.covers(trace) || !second.covers(trace))
            continue;
        if (isUndecided(first.of(trace)) || isUndecided(second.of(trace)))
            ++undecidedCount_;
        else
            cells_[first.satisfies(trace)][second.satisfies(trace)].set(trace);
    }
    differing_ = shortestFirst(traces(true, false) | traces(false, true), log);
}

std::string Comparison::finding() const {
    return undecidedCount_ == 0 ? agreement()
                                : concat(agreement(), " Left out as pending or unknown: ",
                                         counted(undecidedCount_, "trace"), '.');
}

std::string Comparison::agreement() const {
    const std::size_t all =
        differing_.size() + traces(true, true).count() + traces(false, false).count();
    if (all == 0)
        return "No trace has both verdicts.";
    if (differing_.empty())
        return concat("They agree on ", all == 1 ? "the" : "all", ' ', counted(all, "trace"), '.');
    const bool isFirstStricter = !traces(true, false).any();
    return concat("They differ on ", grouped(differing_.size()), " of ", counted(all, "trace"), '.',
                  isFirstStricter              ? " Here the first is the stricter."
                  : !traces(false, true).any() ? " Here the second is the stricter."
                                               : "");
}

std::vector<std::uint32_t> shortestFirst(const BitVector& traces, const EventLog& log) {
    std::vector<std::uint32_t> sorted;
    traces.forEachSet(0, traces.size(), [&](std::size_t trace) {
        sorted.push_back(static_cast<std::uint32_t>(trace));
    });
    std::ranges::stable_sort(sorted, {},
                             [&](std::uint32_t trace) { return log.eventsOf(trace).size(); });
    return sorted;
}

std::string activitiesOf(const EventLog& log, std::size_t trace) {
    constexpr std::size_t mostEvents = 12;
    const EventRange events = log.eventsOf(trace);
    std::vector<std::string> names;
    for (EventIndex event = events.begin; event < events.end && names.size() < mostEvents; ++event)
        names.emplace_back(eventName(log, event).empty() ? "(unnamed)" : eventName(log, event));
    if (events.size() > names.size())
        names.emplace_back("…");
    return withoutControls(join(names, ", "));
}

ResultPtr soleResultOf(const RuleResults& results, std::string_view which) {
    const std::string refusal = concat("the ", which, " rule has no result: ");
    if (results.all.size() > 1)
        throw Failure(concat(refusal, "its macros make ", grouped(results.all.size()),
                             " formulas of it; pick one, and compare the editor's formula"));
    if (results.all[0]->fault)
        throw Failure(refusal + results.all[0]->fault->message);
    return results.all[0];
}

} // namespace dltl::core
