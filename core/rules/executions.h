// In a template, an activity means its executions, and not each event of their lifecycles.
#pragma once

#include "formula/formula.h"
#include "log/event_log.h"

namespace dltl::core {

class Executions {
public:
    explicit Executions(const EventLog& log);

    /// Holds at one event of each execution. `variable` may be free, and stands for that event.
    FormulaPtr of(const std::string& activity, char variable) const;
    /// Holds at the events that are no execution of their activity. Null if there are none.
    FormulaPtr otherEvents() const;

private:
    /// Of the lifecycle's codes that occur with an activity.
    struct Transitions {
        std::vector<std::uint32_t> counted;
        std::vector<std::uint32_t> others;
        std::vector<std::uint32_t> aborts; ///< If they undo a counted event before them.
        bool hasBlanks = false; ///< Events without a transition, each of which may be a completion.
    };

    Transitions transitionsOf(std::string_view activity,
                              const std::vector<std::uint32_t>& codes) const;
    FormulaPtr hasTransition(const std::vector<std::uint32_t>& codes, char variable,
                             bool isBlankUnknown = false) const;
    FormulaPtr counts(const std::string& activity, const Transitions& transitions,
                      char variable) const;

    const EventLog& log_;
    const Column* lifecycle_;
    std::map<std::string_view, Transitions> activities_;
};

} // namespace dltl::core
