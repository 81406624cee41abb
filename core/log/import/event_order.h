// The order of events within each trace, for tables and XES alike.
#pragma once

#include "log/import/import.h"

namespace dltl::core {

/// Each may be null. Their cells are in the order of the file.
struct OrderColumns {
    const Column* time = nullptr;
    const Column* start = nullptr;   ///< For an event that has not ended.
    const Column* sorting = nullptr; ///< It breaks ties.
};

/// What one pass over the times shows.
struct TimeSurvey {
    std::vector<std::uint32_t>
        unsortedTraces; ///< All but those whose every event is later than the last.
    std::size_t rises = 0;
    std::size_t falls = 0;

    bool isNewestFirst() const { return falls >= 2 && falls >= 20 * rises; }
};

/// `rows` has the rows of each trace in turn, in the order of the file. A step from one of several
/// files to the next says nothing of how they are sorted.
TimeSurvey surveyTimes(const Traces& traces, const std::vector<EventIndex>& rows,
                       const Column* time, int threads, std::span<const std::size_t> fileEnds = {});

/// Sorts each trace's rows unless the options keep the file's order, and reports on it.
Ordering orderEvents(const Traces& traces, std::vector<EventIndex>& rows,
                     const OrderColumns& columns, const TimeSurvey& survey,
                     const LoadOptions& options, ImportReport& report);

/// For `Traces::placesInFile`, from the rows once they are in order, as `time` is too. Events of
/// one trace with the same time keep the order that they have there.
std::vector<EventIndex> placesOfRows(std::vector<EventIndex> rows, const Traces& traces,
                                     const Column* time, bool isNewestFirst, bool hasTies);

} // namespace dltl::core
