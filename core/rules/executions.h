// In a sentence or a template, an activity means its executions, and not each event of their
// lifecycles.
#pragma once

#include "formula/formula.h"
#include "log/event_log.h"

namespace dltl::core {

class Executions {
public:
    /// It lives as long as the log.
    static const Executions& in(const EventLog& log);

    // In these, `variable` may be free, and stands for the event at which the formula is evaluated.

    /// Holds at one event of each execution of any of the activities.
    FormulaPtr of(const std::vector<std::string>& activities, const std::string& variable) const;
    /// Holds at the events that are no execution of their activity. Null if there are none.
    FormulaPtr otherEvents(const std::string& variable) const;

private:
    explicit Executions(const EventLog& log);

    /// Of the lifecycle's codes that occur with an activity.
    struct Transitions {
        std::vector<std::uint32_t> counted;
        std::vector<std::uint32_t> others;
        bool hasAborts = false; ///< That undo a counted event before them.
        bool hasBlanks = false; ///< Events without a transition, each of which may be a completion.
    };

    Transitions transitionsOf(std::string_view activity,
                              const std::vector<std::uint32_t>& codes) const;
    FormulaPtr hasTransition(const std::vector<std::uint32_t>& codes, const std::string& variable,
                             bool isBlankUnknown = false) const;
    FormulaPtr counts(const Transitions& transitions, const std::string& variable) const;

    const EventLog& log_;
    const Column* lifecycle_;
    std::map<std::string_view, Transitions> activities_;
};

} // namespace dltl::core
