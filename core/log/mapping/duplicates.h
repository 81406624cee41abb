// Rows that are the same in every column.
#pragma once

#include "log/import/event_order.h"
#include "table/table.h"

#include <compare>

namespace dltl::core {

/// An order in which identical rows are equal.
std::strong_ordering compareRows(const Table& table, EventIndex a, EventIndex b);

/// The rows that repeat an earlier one. Without a time an activity that is done again gives the
/// same row, so then a row counts only if it directly follows an identical one.
BitVector duplicateRows(const Table& table, const Column* time, const Traces& traces,
                        const std::vector<EventIndex>& rows, const TimeSurvey& survey, int threads);

void reportDuplicates(const Table& table, const BitVector& duplicates, const ImportOptions& options,
                      ImportReport& report);

/// No trace may lose all its rows.
void removeRows(const BitVector& unwanted, Traces& traces, std::vector<EventIndex>& rows);

} // namespace dltl::core
