// Which traces a list shows, and in what order.
#pragma once

#include "analysis/outcomes.h"
#include "report/log_profile.h"

namespace dltl::core {

enum class VerdictFilter {
    Passed,
    NotApplicable,
    Pending,
    Unknown,
    Failed,
    All,
    // The logician's two.
    Satisfied,
    Violated
};
enum class RowOrder { Id, Verdict, GroupSize, Length, Share, Start, Duration };

bool passes(Outcome outcome, VerdictFilter filter);

/// The one that lets only this outcome through.
VerdictFilter filterOf(Outcome outcome);

struct TraceQuery {
    VerdictFilter verdict = VerdictFilter::All;
    /// Traces of one variant share a row only if they have the same verdict too.
    bool groupsByVariant = false;
    RowOrder order = RowOrder::Verdict; ///< Violating traces come first.
    bool isDescending = false;

    /// The same order again reverses it.
    void sortBy(RowOrder wanted) {
        isDescending = wanted == order ? !isDescending : wanted == RowOrder::GroupSize;
        order = wanted;
    }
};

struct TraceRow {
    std::uint32_t trace = 0; ///< The first of its group.
    std::uint32_t groupSize = 1;
};

struct TraceRows {
    std::vector<TraceRow> rows;
    BitVector traces; ///< All that the rows stand for.
    /// Of the candidates, before the filter on verdicts.
    std::size_t candidateCount = 0;
    Tally tally;
};

/// `candidates` has a bit for each trace. `outcomes` is null if nothing has been checked, and
/// `truth`, whose share of true events may be the order, is too.
TraceRows selectTraces(const EventLog& log, const LogProfile& profile, const BitVector& candidates,
                       const TraceQuery& query, const Outcomes* outcomes, const BitVector* truth);

/// The traces that a row of a grouped list stands for.
BitVector tracesOfGroup(const TraceRows& list, std::size_t row, const LogProfile& profile,
                        const Outcomes* outcomes);

/// The row that shows the trace, if any does.
std::optional<std::size_t> rowOfTrace(const TraceRows& list, std::size_t trace);

/// The next or previous of these events in the traces of the rows, going round at the end. `from`
/// need not be in one of them.
std::optional<EventIndex> nextListedEvent(const TraceRows& list, const EventLog& log,
                                          const BitVector& events, EventIndex from, bool isForward);

/// How many of them the filter lets through.
std::size_t countPassing(const Tally& tally, VerdictFilter filter);

/// The traces that have the text, in any letter case, in their id or in any value.
BitVector searchTraces(const EventLog& log, std::string_view text, const Job& job);

} // namespace dltl::core
