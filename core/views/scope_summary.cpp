#include "views/scope_summary.h"

#include "base/text.h"
#include "formula/shapes.h"
#include "insight/phrases.h"
#include "report/messages.h"
#include "rules/filters.h"

namespace dltl::core {

ScopeLine scopeLineOf(const EventLog& log, const LogProfile& profile, const std::string& timeZone,
                      bool hasFilters, const TraceScope* scope) {
    std::string text = counted(log.traceCount(), "case");
    if (scope != nullptr || hasFilters)
        text = concat(scope != nullptr ? grouped(scope->traces.count()) : "…", " of ", text);
    if (scope != nullptr && !scope->warnings.empty())
        return {text + " ⚠ " + asSentence(scope->warnings[0]), Severity::Warning};
    if (!profile.asOf.empty())
        text += " · as of " + profile.asOf;
    if (!timeZone.empty())
        text += " · " + timeZone;
    return {text, scope == nullptr || scope->traces.any() ? Severity::Note : Severity::Error};
}

std::vector<WordedFilter> wordedFiltersOf(std::string_view scope, const EventLog& log,
                                          const PropositionSupplier* supplier) {
    constexpr std::size_t mostFilters = 4;
    std::vector<WordedFilter> worded;
    try {
        std::vector<FormulaPtr> filters = filtersOf(scope);
        if (filters.size() > mostFilters)
            filters = {junction(Op::And, filters)};
        for (std::ptrdiff_t i = 0; i < std::ssize(filters); ++i) {
            worded.push_back(
                {Phrases(DataWords(log, supplier), false).filter(filters[i]), filters});
            worded.back().others.erase(worded.back().others.begin() + i);
        }
    } catch (const Failure&) {
        // The scope's own check reports that.
    }
    return worded;
}

} // namespace dltl::core
