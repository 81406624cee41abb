#include "log/mapping/duplicates.h"

#include "base/parallel.h"

namespace dltl::core {

std::strong_ordering compareRows(const Table& table, EventIndex a, EventIndex b) {
    for (const Column& column : table.columns)
        if (const auto order = column.keyAt(a) <=> column.keyAt(b); order != 0 && !column.isDerived)
            return order;
    return std::strong_ordering::equal;
}

BitVector duplicateRows(const Table& table, const Column* time, const Traces& traces,
                        const std::vector<EventIndex>& rows, const TimeSurvey& survey,
                        int threads) {
    constexpr std::size_t tracesAtOnce = 4'096;
    const std::vector<std::uint32_t>& suspects = survey.unsortedTraces;
    std::vector<std::vector<EventIndex>> found(suspects.size() / tracesAtOnce + 1);
    parallelFor(threads, found.size(), [&](std::size_t part) {
        std::vector<std::pair<std::uint64_t, EventIndex>> keyed;
        for (std::size_t i = part * tracesAtOnce;
             i < std::min(suspects.size(), (part + 1) * tracesAtOnce); ++i) {
            keyed.clear();
            for (EventIndex event = traces.starts[suspects[i]];
                 event < traces.starts[suspects[i] + 1]; ++event)
                keyed.emplace_back(time != nullptr ? time->keyAt(rows[event]) : 0, rows[event]);
            const auto compare = [&](const auto& a, const auto& b) {
                return a.first != b.first ? a.first <=> b.first
                                          : compareRows(table, a.second, b.second);
            };
            if (time != nullptr)
                std::ranges::sort(keyed, [&](const auto& a, const auto& b) {
                    const std::strong_ordering order = compare(a, b);
                    return order != 0 ? order < 0 : a.second < b.second;
                });
            for (std::size_t next = 1; next < keyed.size(); ++next)
                if (compare(keyed[next - 1], keyed[next]) == 0)
                    found[part].push_back(keyed[next].second);
        }
    });
    BitVector duplicates(table.rowCount);
    for (const std::vector<EventIndex>& part : found)
        for (const EventIndex row : part)
            duplicates.set(row);
    return duplicates;
}

void reportDuplicates(const Table& table, const BitVector& duplicates, const ImportOptions& options,
                      ImportReport& report) {
    if (!duplicates.any())
        return;
    const Occurrences rows = table.lines.where([&](std::size_t row) { return duplicates[row]; });
    const Diagnostic found =
        compose(counted(rows.count(), "row"), " identical to an earlier one: ", rows.places());
    if (options.dropsDuplicates)
        report.note(ImportReport::Topic::DroppedEvents, compose("dropped ", found), rows.count());
    else
        report.note(
            ImportReport::Topic::Layout,
            compose("kept ", found, "; to count each once, use ", optionFlag("drop-duplicates")),
            rows.count());
}

void removeRows(const BitVector& unwanted, Traces& traces, std::vector<EventIndex>& rows) {
    EventIndex kept = 0;
    for (std::size_t trace = 0, event = 0; trace < traces.ids.size(); ++trace) {
        for (; event < traces.starts[trace + 1]; ++event)
            if (!unwanted[rows[event]])
                rows[kept++] = rows[event];
        traces.starts[trace + 1] = kept;
    }
    rows.resize(kept);
}

} // namespace dltl::core
