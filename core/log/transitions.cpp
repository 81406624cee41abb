#include "log/transitions.h"

#include "base/ranges.h"
#include "base/text.h"
#include "log/display.h"
#include "table/folding.h"

#include <array>
#include <map>

namespace dltl::core {

Transition transitionOf(Value value) {
    static const auto transitions = [] {
        std::map<std::string_view, Transition> all;
        const auto add = [&](Transition transition, std::string_view words) {
            for (const std::string_view word : split(words, ' '))
                all.emplace(word, transition);
        };
        add(Transition::Start, "start started begin beginn debut inicio inizio");
        add(Transition::Completion,
            "complete completed end ended finish finished ende fin fine fim einde");
        add(Transition::Abort, "ate_abort pi_abort abort aborted withdraw autoskip manualskip");
        add(Transition::Other,
            "schedule scheduled assign assigned reassign suspend suspended resume resumed unknown");
        return all;
    }();
    const auto found = value.is(Value::Kind::Str)
                           ? transitions.find(plainLetters(trimmed(value.text())))
                           : transitions.end();
    return found == transitions.end() ? Transition::Unknown : found->second;
}

const Column& abortedEvents(const EventLog& log) {
    const Column& lifecycle = *log.column(Role::Lifecycle);
    return log.remembered(&lifecycle, [&] {
        const Column& activity = *activityColumn(log);
        const std::vector<Transition> kinds = transformed(lifecycle.values, transitionOf);
        Column aborted{.name = lifecycle.name,
                       .type = ColumnType::Boolean,
                       .codes = std::vector<std::uint32_t>(log.eventCount()),
                       .values = {Value::ofBool(false), Value::ofBool(true)}};
        // For each activity, the next event with each kind of transition.
        std::vector<std::array<EventIndex, 5>> next(activity.values.size());
        for (auto event = static_cast<EventIndex>(log.eventCount());
             lifecycle.isCoded() && event-- > 0;) {
            auto& ofActivity = next[activity.codes[event]];
            const EventIndex abort = ofActivity[static_cast<std::size_t>(Transition::Abort)];
            const EventIndex alike = std::exchange(
                ofActivity[static_cast<std::size_t>(kinds[lifecycle.codes[event]])], event);
            aborted.codes[event] = abort > event && log.traceOf(abort) == log.traceOf(event) &&
                                           (alike <= event || abort < alike)
                                       ? 1
                                       : 0;
        }
        return aborted;
    });
}

} // namespace dltl::core
