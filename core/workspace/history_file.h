// The formulas that a user has checked, as a file that several windows share.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace dltl::core {

struct HistoryEntry {
    std::string formula;
    std::string log;       ///< The file's name.
    std::string outcome;   ///< In words.
    std::int64_t time = 0; ///< Seconds since 1970 UTC.
};

/// The latest first, and each formula once.
using HistoryEntries = std::vector<HistoryEntry>;

/// The oldest go, once there are hundreds.
void noteInHistory(HistoryEntries& entries, const HistoryEntry& entry);

/// None if the file is missing or malformed.
HistoryEntries readHistory(const std::string& path);

/// It reads the file afresh, because another window may have added to it. Throws a Failure.
void changeHistory(const std::string& path, const std::function<void(HistoryEntries&)>& change);

} // namespace dltl::core
