#include "log/transitions.h"

#include "base/text.h"
#include "table/folding.h"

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

} // namespace dltl::core
