#include "log/mapping/joined_files.h"

#include "base/hash_index.h"
#include "log/mapping/case_ids.h"

#include <bit>
#include <unordered_map>

namespace dltl::core {
namespace {

/// The rows that agree in these columns with a row of an earlier file. If one file has such a row
/// twice and another three times, it happened three times.
BitVector rowsInEarlierFiles(const Table& table, const std::vector<const Column*>& columns,
                             const Job& job) {
    const std::vector<std::size_t> ends = table.lines.sourceEnds();
    HashIndex index;
    std::size_t source = 0;
    BitVector found(table.rowCount);
    struct Repeats {
        std::uint32_t source = 0;
        std::uint32_t here = 0;
        std::uint32_t mostEarlier = 0;
    };
    std::vector<Repeats> repeats(ends[ends.size() - 2]); // By the first of them.
    for (std::size_t row = 0; row < table.rowCount; ++row) {
        job.throwIfCancelled();
        while (row == ends[source])
            ++source;
        std::uint64_t hash = 0;
        for (const Column* column : columns)
            hash = (std::rotl(hash, 29) ^ column->keyAt(row)) * 0x9E3779B97F4A7C15;
        const auto isSame = [&](std::size_t other) {
            return std::ranges::all_of(columns, [&](const Column* column) {
                return column->keyAt(row) == column->keyAt(other);
            });
        };
        const auto shortHash = static_cast<std::uint32_t>(hash >> 32);
        const std::size_t first = source + 1 == ends.size()
                                      ? index.find(shortHash, isSame)
                                      : index.findOrAdd(shortHash, isSame, [&] {
                                            return static_cast<HashIndex::Number>(row);
                                        });
        if (first >= repeats.size())
            continue;
        Repeats& own = repeats[first];
        if (own.source != source)
            own = {static_cast<std::uint32_t>(source), 0, std::max(own.mostEarlier, own.here)};
        if (++own.here <= own.mostEarlier)
            found.set(row);
    }
    return found;
}

/// A row's number, the day of the export and a status change from one export to the next.
bool describesExport(const Table& table, const Column& column) {
    bool isConstant = true;
    bool counts = column.type == ColumnType::Integer;
    std::size_t row = 0;
    for (const std::size_t end : table.lines.sourceEnds()) {
        for (++row; row < end && (isConstant || counts); ++row) {
            isConstant = isConstant && column.keyAt(row) == column.keyAt(row - 1);
            counts = counts && column.numbers[row] == column.numbers[row - 1] + 1;
        }
        row = end;
    }
    return isConstant || counts || NameHints(column.name).isStatus;
}

void checkOverlap(const Mapping& mapping, BitVector& kept, const Job& job) {
    const Table& table = mapping.table;
    const bool hasEvents = mapping.roles.contains(Role::Activity);
    std::vector<const Column*> ofEvent;
    std::vector<const Column*> lasting;
    for (std::size_t it = 0; it < table.columns.size(); ++it) {
        const bool isKey =
            std::ranges::any_of(mapping.roles, [&](const auto& role) { return role.second == it; });
        if (isKey)
            ofEvent.push_back(&mapping[it]);
        if (isKey || !describesExport(table, mapping[it]))
            lasting.push_back(&mapping[it]);
    }
    // Without a time, an activity that is done again gives the same row.
    const bool canTell = !hasEvents || mapping.roles.contains(Role::Time);
    const BitVector alike = rowsInEarlierFiles(table, canTell ? ofEvent : lasting, job) & kept;
    if (!alike.any())
        return;
    const BitVector same =
        canTell ? rowsInEarlierFiles(table, lasting, job) & kept : BitVector(table.rowCount);
    if (const Occurrences rows = table.lines.where([&](std::size_t row) { return same[row]; });
        rows.count() > 0) {
        const Diagnostic found =
            compose(counted(rows.count(), "row"), " that an earlier file has too: ", rows.places());
        if (!mapping.options.dropsDuplicates && !mapping.options.mergesOverlap)
            throw Failure(compose("the files overlap, with ", found, "; to count each once, use ",
                                  optionFlag("merge-overlap"), ", or ",
                                  optionFlag("drop-duplicates"),
                                  " to drop the repeats within a file too"));
        mapping.report.note(ImportReport::Topic::DroppedEvents, compose("dropped ", found),
                            rows.count());
        kept -= same;
    }
    if (const Occurrences rows =
            table.lines.where([&](std::size_t row) { return alike[row] && !same[row]; });
        rows.count() > 0)
        mapping.report.warn(
            ImportReport::Topic::Layout,
            compose(
                "the files may overlap: an earlier file has the case, activity and any time of ",
                counted(rows.count(), "row"), "; all are kept: ", rows.places()),
            rows.count());
}

/// A file that has been through a spreadsheet has 7 where the others have 007.
void refuseRespeltCases(const Mapping& mapping) {
    const std::size_t place = mapping.roles.at(Role::Case);
    if (place < mapping.givenTypes.size() && mapping.givenTypes[place])
        return;
    const Column& cases = mapping[place];
    const auto isRespelt = [](Value id) { return asPlainNumber(id.text()) != id.text(); };
    if (std::ranges::none_of(cases.values, isRespelt))
        return;
    std::unordered_map<std::string_view, std::size_t> firstRows;
    std::vector<bool> isSeen(cases.values.size());
    const RowLines& lines = mapping.table.lines;
    for (std::size_t row = 0; row < cases.codes.size(); ++row) {
        if (isSeen[cases.codes[row]])
            continue;
        isSeen[cases.codes[row]] = true;
        const std::string_view id = cases.values[cases.codes[row]].text();
        const std::size_t first = firstRows.emplace(asPlainNumber(id), row).first->second;
        if (lines.sourceOf(first) != lines.sourceOf(row))
            throw Failure(compose(
                lines.sourceOf(first), " and ", lines.sourceOf(row), " seem to write one case as ",
                cellText(citedList(std::vector{textOf(cases.values[cases.codes[first]]),
                                               std::string(id)}),
                         "two ids"),
                "; write the ids alike, or keep them apart with ", optionFlag("type"), ' ',
                cited(cases.name + "=text")));
    }
}

} // namespace

void checkJoinedFiles(const Mapping& mapping, BitVector& kept, const Job& job) {
    if (mapping.table.lines.sourceEnds().size() < 2)
        return;
    refuseRespeltCases(mapping);
    checkOverlap(mapping, kept, job);
}

} // namespace dltl::core
