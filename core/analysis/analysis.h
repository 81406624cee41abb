// All that a rule's result depends on, but for the rule. It is shared, and so never changes.
#pragma once

#include "analysis/activities.h"
#include "base/limits.h"
#include "engine/options.h"
#include "expr/supplied_module.h"
#include "log/event_log.h"
#include "rules/calendar_settings.h"
#include "rules/macros.h"

namespace dltl::core {

class KnowledgeGraph;
struct ProcessModel;

/// Local days, as `Moment::date` gives them. Both ends are in it.
struct CheckedPeriod {
    std::optional<double> first;
    std::optional<double> last;

    bool empty() const { return !first && !last; }
    bool operator==(const CheckedPeriod&) const = default;
};

struct Analysis {
    std::shared_ptr<const EventLog> log;
    std::shared_ptr<const KnowledgeGraph> graph; ///< What the SPARQL propositions query.
    SupplierPtr supplier;                        ///< Of propositions; null if there are none.
    std::vector<MacroDefinition> macros;
    std::string scope;                    ///< A formula without macros; empty for all traces.
    std::optional<std::size_t> onlyTrace; ///< In place of a scope.
    Activities activities;
    CalendarSettings calendar;
    EngineOptions engine;
    /// If there is one, rules are checked on its runs, and `log` is its vocabulary.
    std::shared_ptr<const ProcessModel> model;
    std::size_t mostStates = limits::searchedStates;

    CheckedPeriod period; ///< Of the triggers that count; empty for all.

    bool operator==(const Analysis&) const = default;
};

using AnalysisPtr = std::shared_ptr<const Analysis>;

inline AnalysisPtr snapshotOf(Analysis analysis) {
    return std::make_shared<const Analysis>(std::move(analysis));
}

/// A copy with another value for one member.
template <typename Member>
AnalysisPtr withChanged(const AnalysisPtr& analysis, Member Analysis::*member,
                        std::type_identity_t<Member> value) {
    Analysis changed = *analysis;
    changed.*member = std::move(value);
    return snapshotOf(std::move(changed));
}

} // namespace dltl::core
