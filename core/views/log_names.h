// What a list of a log's atoms and attributes says of each.
#pragma once

#include "report/log_profile.h"

namespace dltl::core {

/// That of the activity of this name; empty if there is none, or it is the name itself.
std::string shortCodeOf(const std::string& atom, const LogProfile& profile);

struct ListedAttribute {
    const Column* column = nullptr;
    std::string values; ///< Their type and range.
    std::string tip;
};

/// Those whose name has the text, in any letter case.
std::vector<ListedAttribute> attributesMatching(std::string_view typed, const EventLog& log,
                                                const LogProfile& profile);

} // namespace dltl::core
