// Finding again what was typed before: by a console's arrow keys, or in the history.
#pragma once

#include "workspace/history_file.h"

#include <string_view>

namespace dltl::core {

class TypedStatements {
public:
    /// It is remembered, unless it is blank.
    void enter(const std::string& text);
    /// The one so many steps later. `shown` is kept if it is the one being typed.
    const std::string& recall(int step, const std::string& shown);

private:
    std::vector<std::string> typed_{""}; ///< Earlier statements, and last the one being typed.
    std::ptrdiff_t recalled_ = 0;
};

/// Whether its formula or its log has the text, in any letter case.
bool historyEntryHas(const HistoryEntry& entry, std::string_view typed);
/// Its outcome, log and local time.
std::string historyEntryNote(const HistoryEntry& entry);

} // namespace dltl::core
