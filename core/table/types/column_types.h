// Gives each column one type and one format, from the evidence of the whole source. Where that
// allows two readings and nothing in it tells them apart, it asks for an option.
#pragma once

#include "table/import_options.h"
#include "table/types/evidence.h"

#include <set>

namespace dltl::core {

struct ColumnsSeen {
    std::vector<std::string> names;
    std::vector<Expected> expected;
    std::vector<Evidence> evidence;
    std::set<std::size_t> typed;    ///< Those whose source had numbers, and so no decimal mark.
    bool commasSplitFields = false; ///< Then 1.234 is not a thousand.
};

std::vector<ColumnRule> chooseColumnRules(const ColumnsSeen& seen, const ImportOptions& options,
                                          ImportReport& report);

} // namespace dltl::core
