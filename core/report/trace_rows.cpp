#include "report/trace_rows.h"

#include "base/qt_text.h"
#include "base/text.h"
#include "log/display.h"

#include <QString>

#include <unordered_map>

namespace dltl::core {
namespace {

std::size_t groupOf(std::size_t trace, const LogProfile& profile, const Outcomes* outcomes) {
    return allOutcomes.size() * std::size_t{profile.variants[trace]} +
           (outcomes != nullptr ? static_cast<std::size_t>(outcomes->of(trace)) : 0);
}

/// Rows with the same key keep their order.
template <typename Key>
void sortBy(std::vector<TraceRow>& rows, bool isDescending, const Key& keyOf) {
    using Keyed = std::pair<double, TraceRow>;
    std::vector<Keyed> keyed;
    keyed.reserve(rows.size());
    for (const TraceRow row : rows)
        keyed.emplace_back(static_cast<double>(keyOf(row)) * (isDescending ? -1 : 1), row);
    std::ranges::stable_sort(keyed, {}, &Keyed::first);
    std::ranges::transform(keyed, rows.begin(), &Keyed::second);
}

void sortRows(std::vector<TraceRow>& rows, const EventLog& log, const LogProfile& profile,
              const TraceQuery& query, const Outcomes* outcomes, const BitVector* truth) {
    const bool isBySize = query.order == RowOrder::GroupSize;
    if (query.order == RowOrder::Id && query.isDescending)
        std::ranges::reverse(rows);
    if (query.order != RowOrder::Id && query.groupsByVariant)
        sortBy(rows, !isBySize || query.isDescending, [](TraceRow row) { return row.groupSize; });
    if (query.order == RowOrder::Verdict && outcomes != nullptr)
        sortBy(rows, query.isDescending, [&](TraceRow row) {
            // The worst come first. Those that are not applicable come last, as they have the least
            // to show.
            const Outcome outcome = outcomes->of(row.trace);
            return outcome == Outcome::NotApplicable ? 1 : -static_cast<int>(outcome);
        });
    if (query.order >= RowOrder::Start && !profile.times.empty())
        sortBy(rows, query.isDescending, [&](TraceRow row) {
            return query.order == RowOrder::Start ? profile.times[row.trace].first.instant
                                                  : profile.times[row.trace].seconds();
        });
    if (query.order == RowOrder::Length)
        sortBy(rows, query.isDescending,
               [&](TraceRow row) { return log.eventsOf(row.trace).size(); });
    if (query.order == RowOrder::Share && truth != nullptr)
        sortBy(rows, query.isDescending, [&](TraceRow row) {
            const EventRange events = log.eventsOf(row.trace);
            return static_cast<double>(truth->count(events.begin, events.end)) /
                   static_cast<double>(events.size());
        });
}

class TextSearch {
public:
    TextSearch(const EventLog& log, std::string_view text, const Job& job)
        : log_(log), job_(job), wanted_(qt(text)),
          mayBeNumber_(text.find_first_not_of("0123456789+-.: e") == std::string_view::npos) {}

    bool isIn(std::string_view text) const {
        job_.throwIfCancelled();
        return qt(text).contains(wanted_, Qt::CaseInsensitive);
    }

    void addTracesOf(const Column& column, BitVector& traces) const {
        if (!column.isCoded() && !mayBeNumber_)
            return;
        std::vector<bool> isMatch;
        for (const Value value : column.values)
            isMatch.push_back(isIn(valueText(column, value)));
        for (EventIndex event = 0; event < log_.eventCount(); ++event)
            if (const std::size_t trace = log_.traceOf(event);
                !traces[trace] && (column.isCoded() ? isMatch[column.codes[event]]
                                                    : isIn(valueTextAt(column, event))))
                traces.set(trace);
    }

private:
    const EventLog& log_;
    const Job& job_;
    QString wanted_;
    bool mayBeNumber_;
};

} // namespace

VerdictFilter filterOf(Outcome outcome) {
    return static_cast<VerdictFilter>(outcome);
}

bool passes(Outcome outcome, VerdictFilter filter) {
    return filter == VerdictFilter::All || filter == filterOf(outcome) ||
           filter == (satisfies(outcome) ? VerdictFilter::Satisfied : VerdictFilter::Violated);
}

TraceRows selectTraces(const EventLog& log, const LogProfile& profile, const BitVector& candidates,
                       const TraceQuery& query, const Outcomes* outcomes, const BitVector* truth) {
    TraceRows list{.traces = BitVector(log.traceCount())};
    std::unordered_map<std::size_t, std::size_t> rowOfGroup;
    for (const std::uint32_t trace : profile.naturalOrder) {
        if (!candidates[trace] || (outcomes != nullptr && !outcomes->covers(trace)))
            continue;
        ++list.candidateCount;
        if (outcomes != nullptr) {
            const Outcome outcome = outcomes->of(trace);
            list.tally.add(outcome);
            if (!passes(outcome, query.verdict))
                continue;
        }
        list.traces.set(trace);
        const std::size_t row =
            query.groupsByVariant
                ? rowOfGroup.try_emplace(groupOf(trace, profile, outcomes), list.rows.size())
                      .first->second
                : list.rows.size();
        if (row == list.rows.size())
            list.rows.push_back({trace});
        else
            ++list.rows[row].groupSize;
    }
    sortRows(list.rows, log, profile, query, outcomes, truth);
    return list;
}

BitVector tracesOfGroup(const TraceRows& list, std::size_t row, const LogProfile& profile,
                        const Outcomes* outcomes) {
    const std::size_t group = groupOf(list.rows[row].trace, profile, outcomes);
    BitVector traces(list.traces.size());
    list.traces.forEachSet(0, traces.size(), [&](std::size_t trace) {
        if (groupOf(trace, profile, outcomes) == group)
            traces.set(trace);
    });
    return traces;
}

BitVector searchTraces(const EventLog& log, std::string_view text, const Job& job) {
    BitVector traces(log.traceCount(), trimmed(text).empty());
    if (trimmed(text).empty())
        return traces;
    const TextSearch search(log, trimmed(text), job);
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace)
        if (search.isIn(log.traceId(trace)))
            traces.set(trace);
    for (const Column& column : log.columns())
        search.addTracesOf(column, traces);
    return traces;
}

std::optional<std::size_t> rowOfTrace(const TraceRows& list, std::size_t trace) {
    const auto found = std::ranges::find(list.rows, trace, &TraceRow::trace);
    return found == list.rows.end() ? std::nullopt
                                    : std::optional<std::size_t>(found - list.rows.begin());
}

std::optional<EventIndex> nextListedEvent(const TraceRows& list, const EventLog& log,
                                          const BitVector& events, EventIndex from,
                                          bool isForward) {
    const std::size_t count = list.rows.size();
    const std::optional<std::size_t> start = rowOfTrace(list, log.traceOf(from));
    for (std::size_t step = 0; count > 0 && step <= count; ++step) {
        const std::size_t row = (start.value_or(0) + (isForward ? step : count - step)) % count;
        EventRange range = log.eventsOf(list.rows[row].trace);
        if (step == 0 && start)
            (isForward ? range.begin : range.end) = from + (isForward ? 1 : 0);
        const std::size_t found = isForward ? events.findFirst(range.begin, range.end)
                                            : events.findLast(range.begin, range.end);
        if (found != BitVector::npos)
            return static_cast<EventIndex>(found);
    }
    return std::nullopt;
}

std::size_t countPassing(const Tally& tally, VerdictFilter filter) {
    std::size_t count = 0;
    for (const Outcome outcome : allOutcomes)
        count += passes(outcome, filter) ? tally.of(outcome) : 0;
    return count;
}

} // namespace dltl::core
