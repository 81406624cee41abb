#include "discovery/mining/case_index.h"

#include "analysis/closing.h"
#include "formula/shapes.h"
#include "log/display.h"
#include "rules/executions.h"

namespace dltl::core {

CaseIndex::CaseIndex(const Analysis& analysis, Evaluator& evaluator, Job& job)
    : log(*analysis.log), activities(*activityColumn(log)), calendar(calendarOf(analysis.calendar)),
      attributes(minedAttributes(log, job)), closed_(log.traceCount()), lengths_(log.traceCount()),
      presencesOf_(activities.values.size()), executionCounts_(activities.values.size()) {
    constexpr std::size_t mostPairsPerEvent = 60;
    const TraceScopePtr scope = evaluator.scope(analysis, job);
    cases = scope ? scope->traces : BitVector(log.traceCount(), true);
    caseCount = cases.count();
    Checker& checker = evaluator.checker(analysis);
    const BitVector all(log.eventCount(), true);
    const FormulaPtr others = Executions::in(log).otherEvents("e");
    executions_ = others ? all - checker.truthOf(frozen('e', others), {}, all, job) : all;
    for (const std::string& name : analysis.activities.closing)
        requireClosingActivity(name, log, analysis.activities.acceptedIn(log));
    const FormulaPtr isOpen = openCases(analysis.activities.closing, log);
    const BitVector open = isOpen ? checker.truthOf(isOpen, {}, all, job) : ~all;

    events_.reserve(executions_.count());
    std::size_t pairs = 0;
    for (std::uint32_t trace = 0; trace < log.traceCount(); ++trace) {
        job.throwIfCancelled();
        if (cases[trace])
            add(trace);
        if (!open[log.eventsOf(trace).begin])
            closed_.set(trace);
        starts_.push_back(static_cast<std::uint32_t>(presences_.size()));
        pairs += presencesIn(trace).size() * presencesIn(trace).size();
    }
    for (const Presence& presence : presences_) {
        presencesOf_[presence.activity].push_back(&presence);
        executionCounts_[presence.activity] += presence.count;
    }
    stride_ = 1 + pairs / (mostPairsPerEvent * std::max<std::size_t>(events_.size(), 1'000'000));
}

void CaseIndex::add(std::uint32_t trace) {
    const std::size_t begin = events_.size();
    executions_.forEachSet(log.eventsOf(trace).begin, log.eventsOf(trace).end,
                           [&](std::size_t event) {
                               if (activities.values[activities.codes[event]].is(Value::Kind::Str))
                                   events_.push_back(static_cast<EventIndex>(event));
                           });
    lengths_[trace] = static_cast<std::uint32_t>(events_.size() - begin);
    std::ranges::sort(std::span(events_).subspan(begin), {}, [&](EventIndex it) {
        return std::uint64_t{activities.codes[it]} << 32 | it;
    });
    for (std::size_t at = begin; at < events_.size(); ++at) {
        const EventIndex event = events_[at];
        if (at == begin || activities.codes[event] != presences_.back().activity)
            presences_.push_back(
                {activities.codes[event], trace, event, event, 0, static_cast<std::uint32_t>(at)});
        presences_.back().last = event;
        ++presences_.back().count;
    }
}

std::vector<const Presence*> CaseIndex::sampleOf(std::uint32_t activity) const {
    std::vector<const Presence*> sample = presencesOf_[activity];
    if (stride_ > 1)
        std::erase_if(sample,
                      [&](const Presence* it) { return scrambled(it->trace) % stride_ != 0; });
    return sample;
}

const Presence* CaseIndex::find(std::size_t trace, std::uint32_t activity) const {
    const std::span<const Presence> all = presencesIn(trace);
    const auto found = std::ranges::lower_bound(all, activity, {}, &Presence::activity);
    return found != all.end() && found->activity == activity ? &*found : nullptr;
}

std::optional<std::uint32_t> CaseIndex::activityBeside(EventIndex event, bool isNext) const {
    const EventRange events = log.eventsOf(log.traceOf(event));
    const std::size_t found = isNext ? executions_.findFirst(event + 1, events.end)
                                     : executions_.findLast(events.begin, event);
    return found == BitVector::npos ? std::nullopt : std::optional(activities.codes[found]);
}

} // namespace dltl::core
