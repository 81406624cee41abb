// Which cases are being looked at, in a line and filter by filter.
#pragma once

#include "analysis/result.h"
#include "report/log_profile.h"

namespace dltl::core {

struct ScopeLine {
    std::string text; ///< "12 of 50 cases · as of 3 Jan 2025"
    Severity severity = Severity::Note;
};

/// `scope` is null for the whole log, and while the cases that the filters leave are not known.
ScopeLine scopeLineOf(const EventLog& log, const LogProfile& profile, const std::string& timeZone,
                      bool hasFilters, const TraceScope* scope);

struct WordedFilter {
    std::string words;              ///< They follow "the cases that".
    std::vector<FormulaPtr> others; ///< What is left without it.
};

/// Many are worded as one. There are none if the scope is malformed. The supplier may be null.
std::vector<WordedFilter> wordedFiltersOf(std::string_view scope, const EventLog& log,
                                          const PropositionSupplier* supplier);

} // namespace dltl::core
